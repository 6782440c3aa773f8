package org.rankwarp.internal.mpi.call.operators;

import org.rankwarp.internal.mpi.call.Operators;

public final class OperatorsCalls implements Operators {}
