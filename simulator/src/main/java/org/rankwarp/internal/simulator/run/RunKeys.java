package org.rankwarp.internal.simulator.run;

import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.simulator.reference.Reference;
import org.rankwarp.internal.simulator.settings.ToolChoice;

/** The top-level keys of a run. Whoever reads a key checks what is under it. */
final class RunKeys {
    private static final List<String> RUN_KEYS = List.of(
            "format",
            "workload",
            "goal",
            "trace",
            "record",
            "otf2",
            "skeleton",
            "parameters",
            "java",
            "native",
            "spare_ranks",
            "tools",
            "compute",
            "ranks",
            "machine",
            "cfg",
            "ranks_per_node",
            "placement",
            "collectives",
            "network",
            "loggops",
            "bulk",
            "packet",
            "noise",
            "log",
            "seed",
            "engine",
            "threads",
            "device",
            "backend");

    private RunKeys() {}

    /** The format comes first, since it explains why a newer file's keys are unknown. */
    static void requireKnown(Setting run) {
        Setting format = run.get("format").orElse("1");
        if (format.count(1, Long.MAX_VALUE) != 1) {
            throw format.error("this version of rankwarp reads format 1, not " + format.text());
        }
        if (run.get("sweep").isPresent()) {
            throw run.get("sweep")
                    .error("this is a sweep; run it with 'rankwarp sweep', or validate it with its --check");
        }
        if (run.get("extends").isPresent()) {
            throw run.get("extends").error("this belongs in a machine file; give such a file with --machine");
        }
        Setting compute = run.get(TraceJob.COMPUTE);
        boolean ofProgram =
                run.get(JavaJob.JAVA).isPresent() || run.get(NativeJob.NATIVE).isPresent();
        if (!ofProgram && run.get(JavaJob.SPARE_RANKS).isPresent()) {
            throw run.get(JavaJob.SPARE_RANKS)
                    .error("this is a setting of a program; give one with --java or after '--'");
        }
        if (!ofProgram && run.get(ToolChoice.TOOLS).isPresent()) {
            throw run.get(ToolChoice.TOOLS)
                    .error("tools see the MPI calls of a program; give one with --java or after '--'");
        }
        boolean ofSkeleton = run.get(SkeletonJob.SKELETON).isPresent();
        if (!ofSkeleton && run.get(SkeletonJob.PARAMETERS).isPresent()) {
            throw run.get(SkeletonJob.PARAMETERS).error("these belong to a skeleton; give one with --skeleton");
        }
        if (compute.isPresent()
                && !ofSkeleton
                && !ofProgram
                && !run.get(TraceJob.TRACE).isPresent()) {
            throw compute.error("this is a setting of a trace or a program (did you mean 'workload.compute'?)");
        }
        List<String> keys = new ArrayList<>(RUN_KEYS);
        keys.addAll(List.of(Site.machineKeys()));
        String[] known = keys.toArray(new String[0]);
        Setting unknown = run.without(known);
        if (!unknown.keys().isEmpty()) {
            refuseMisplaced(unknown);
        }
        run.requireKnownKeys(known);
    }

    /** A key that belongs in a section is no misspelling, so the nearest name would mislead. */
    private static void refuseMisplaced(Setting unknown) {
        for (String nested : Reference.runKeys()) {
            Setting misplaced = unknown.get(nested.substring(nested.lastIndexOf('.') + 1));
            if (misplaced.isPresent()) {
                throw misplaced.error("unknown setting (did you mean '" + nested + "'?)");
            }
        }
    }
}
