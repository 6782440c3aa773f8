package org.rankwarp.internal.mpi.tool.check;

import org.rankwarp.internal.mpi.tool.Side;

/** A buffer, and the call that gave it. */
record Use(Side side, Origin origin) {}
