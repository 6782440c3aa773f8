package org.rankwarp.internal.bench.harness;

/** Command lines that several checks share. */
public final class Runs {
    private Runs() {}

    public static String allreduce(int log2Ranks) {
        return allreduceOn(1 << log2Ranks);
    }

    public static String allreduceOn(int ranks) {
        return "run --workload allreduce --ranks " + ranks
                + " --set workload.size=8B --set collectives.allreduce=recursive-doubling";
    }

    public static String replay(String folder) {
        return "run --machine " + folder + "/platform.xml --hostfile " + folder + "/hostfile --trace " + folder
                + "/trace.txt";
    }
}
