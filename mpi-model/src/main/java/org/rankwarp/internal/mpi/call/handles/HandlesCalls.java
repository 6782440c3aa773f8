package org.rankwarp.internal.mpi.call.handles;

import org.rankwarp.internal.mpi.call.Handles;

public final class HandlesCalls implements Handles {}
