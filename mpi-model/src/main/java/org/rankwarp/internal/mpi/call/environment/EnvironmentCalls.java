package org.rankwarp.internal.mpi.call.environment;

import org.rankwarp.internal.mpi.call.Environment;
import org.rankwarp.internal.mpi.call.MpiRank;

public final class EnvironmentCalls implements Environment {
    @Override
    public void init() {
        MpiRank.current().initialize("MPI_Init");
    }

    @Override
    public void finish() {
        MpiRank.enter("MPI_Finalize").finish();
    }

    @Override
    public void abort(int comm, int code) {
        throw MpiRank.enter("MPI_Abort").process().abort(code, "called MPI_Abort with code " + code);
    }

    @Override
    public double wtime() {
        MpiRank rank = MpiRank.enter("MPI_Wtime");
        rank.process().catchUp();
        return (double) rank.process().clockPs() / 1e12;
    }
}
