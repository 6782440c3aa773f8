package org.rankwarp.internal.mpi.call.onesided;

import org.rankwarp.internal.mpi.call.OneSided;

public final class OneSidedCalls implements OneSided {}
