package org.rankwarp.internal.mpi.call.communicators;

import org.rankwarp.internal.mpi.call.Communicators;

public final class CommunicatorsCalls implements Communicators {}
