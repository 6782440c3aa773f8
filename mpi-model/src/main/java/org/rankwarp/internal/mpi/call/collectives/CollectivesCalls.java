package org.rankwarp.internal.mpi.call.collectives;

import org.rankwarp.internal.mpi.call.Collectives;

public final class CollectivesCalls implements Collectives {}
