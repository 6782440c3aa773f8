package org.rankwarp.internal.mpi.collective;

/** A collective on the communicator of all ranks. */
public record WorldCall(CollectivePlan plan) implements CollectiveCall {
    @Override
    public String operationName() {
        return plan.operation().label();
    }

    @Override
    public String algorithmName() {
        return plan.algorithm().label();
    }

    @Override
    public String communicatorName() {
        return "world";
    }

    @Override
    public Schedule schedule(int rank) {
        return plan.schedule();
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
