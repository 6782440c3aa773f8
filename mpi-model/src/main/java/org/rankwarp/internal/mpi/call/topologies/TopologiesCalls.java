package org.rankwarp.internal.mpi.call.topologies;

import org.rankwarp.internal.mpi.call.Topologies;

public final class TopologiesCalls implements Topologies {}
