package org.rankwarp.internal.kernels.sharing;

/** What one thread's fixed flows have taken from each link. The threads' ledgers are integers, and sum in any order. */
public final class LinkLedger {
    private final SharingProblem problem;
    private final long[] linkLevels;

    /** Per link: the capacity taken, and the load that took it. */
    private final long[] taken;

    LinkLedger(SharingProblem problem, long[] linkLevels) {
        this.problem = problem;
        this.linkLevels = linkLevels;
        this.taken = new long[2 * linkLevels.length];
    }

    /** Gives the flow the least level on its route, and books that on its links. */
    public void fix(int flow) {
        int route = problem.routeOf(flow);
        int hopCount = problem.hopCount(flow);
        long level = problem.bound(flow);
        for (int hop = 0; hop < hopCount; hop++) {
            level = Math.min(level, linkLevels[problem.link(route, hop)]);
        }
        problem.setLevel(flow, level);
        long weight = problem.weight(flow);
        for (int hop = 0; hop < hopCount; hop++) {
            int link = problem.link(route, hop);
            long load = weight * problem.hopWeight(route, hop);
            taken[2 * link] += load * level;
            taken[2 * link + 1] += load;
        }
    }

    void clear(int link) {
        taken[2 * link] = 0;
        taken[2 * link + 1] = 0;
    }

    long capacityTaken(int link) {
        return taken[2 * link];
    }

    long loadFixed(int link) {
        return taken[2 * link + 1];
    }
}
