package org.rankwarp.internal.mpi.call.types;

import org.rankwarp.internal.mpi.call.Types;

public final class TypesCalls implements Types {}
