package org.rankwarp.internal.bench.allocation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankwarp.ProgressListener;
import org.rankwarp.internal.bench.harness.EngineSetup;
import org.rankwarp.internal.bench.harness.Scratch;
import org.rankwarp.internal.bench.inputs.Schedules;
import org.rankwarp.internal.bench.inputs.Traces;
import org.rankwarp.internal.simulator.result.RunCost;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** A simulation that can be made as long as is wanted, without needing more state. */
record Subject(String workload, String network, String engine) {
    private static final String PHOLD = "phold";
    private static final int RANKS = 256;
    private static final List<String> WORKLOADS =
            List.of("halo3d", "allreduce", "permutation", "goal", "trace", "skeleton");
    private static final List<String> NETWORKS = List.of("loggops", "flow", "bulk", "packet");
    private static final List<String> ENGINES =
            List.of("sequential", "conservative-1", "conservative-2", "optimistic-1", "optimistic-2", "distributed-2");

    private static final String SKELETON = """
            format: 1
            grids:
              box: {axes: [x, y, z], periodic: true}
            program:
              - repeat: ITERATIONS
                do:
                  - halo: {faces: 4KiB}
                  - allreduce: 8B
            """;

    static List<Subject> all() {
        List<Subject> all = new ArrayList<>();
        ENGINES.forEach(engine -> all.add(new Subject(PHOLD, "", engine)));
        for (String network : NETWORKS) {
            for (String workload : WORKLOADS) {
                ENGINES.forEach(engine -> all.add(new Subject(workload, network, engine)));
            }
        }
        all.removeIf(subject -> subject.network.equals("flow") && subject.engine.startsWith("distributed"));
        return all;
    }

    String label() {
        return workload + (network.isEmpty() ? "" : " on " + network) + ", " + engine;
    }

    /** Runs that many iterations, or units of PHOLD's time. Every window is shared among the threads. */
    RunCost run(int length, ProgressListener listener) {
        EngineSetup setup = EngineSetup.named(engine);
        if (workload.equals(PHOLD)) {
            return setup.runPhold(EngineSetup.settings("lps=4096 engine.parallel_threshold=0 end=" + length), listener);
        }
        try (Scratch scratch = new Scratch()) {
            RunSettings site =
                    EngineSetup.settings("machine=frontier ranks_per_node=2 engine.parallel_threshold=0 ranks=" + RANKS
                            + " network=" + network);
            return setup.runMpi(site.overriddenBy(work(length, scratch)), listener);
        }
    }

    private RunSettings work(int iterations, Scratch scratch) {
        Path file = scratch.file(workload);
        switch (workload) {
            case "goal" -> Schedules.halo3d(file, RANKS, iterations);
            case "trace" -> Traces.write(file, "halo3d", RANKS, iterations, 1);
            case "skeleton" -> scratch.write(workload, SKELETON.replace("ITERATIONS", Integer.toString(iterations)));
            default -> {
                return EngineSetup.settings(
                        "workload.name=" + workload + " workload.jitter=2us workload.iterations=" + iterations);
            }
        }
        return RunSettings.empty().withText(workload, file.toString(), "benchmark");
    }
}
