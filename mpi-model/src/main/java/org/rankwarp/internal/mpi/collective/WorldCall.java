package org.rankwarp.internal.mpi.collective;

/** A collective on the communicator of all ranks. */
public record WorldCall(String operationName, String algorithmName, Schedule schedule) implements CollectiveCall {
    @Override
    public String communicatorName() {
        return "world";
    }

    @Override
    public Schedule schedule(int rank) {
        return schedule;
    }

    @Override
    public int memberOf(int rank) {
        return rank;
    }

    @Override
    public int rankOf(int rank, int member) {
        return member;
    }
}
