package org.rankwarp.internal.mpi.call;

import org.rankwarp.internal.mpi.process.Request;

/** What a request's handle stands for. Its errors go to the handler of {@code comm}. */
public record RequestHandle(Request request, int comm) {}
