package org.rankwarp.internal.mpi.call.processes;

import org.rankwarp.internal.mpi.call.Processes;

public final class ProcessesCalls implements Processes {}
