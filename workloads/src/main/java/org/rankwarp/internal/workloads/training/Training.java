package org.rankwarp.internal.workloads.training;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.rankwarp.internal.hardware.node.EqualProcessors;
import org.rankwarp.internal.hardware.node.Processors;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.outcome.Breakdown;
import org.rankwarp.internal.workloads.skeleton.Skeleton;
import org.rankwarp.internal.workloads.skeleton.Surroundings;

/** The built-in workload that trains a large language model. It is a skeleton, whose text lies beside this class. */
public final class Training {
    public static final String NAME = "training";

    /** A ring takes a step for each member, which is too many in a larger group. */
    private static final int LARGEST_RING = 64;

    private Training() {}

    /** The {@code workload} map has all its defaults filled in. */
    public static Skeleton compile(Setting workload, Surroundings machine) {
        TrainingSettings settings =
                new TrainingSettings(workload, machine.placement().rankCount());
        String text = withAlgorithms(outline(), "tensor_group", settings.count("tensor"));
        text = withAlgorithms(text, "replicas", settings.count("data") * settings.count("expert"));
        text = withAlgorithms(text, "expert_replicas", settings.count("data"));
        Surroundings surroundings = new Surroundings(
                machine.placement(),
                processors(workload.get("accelerator_speed"), machine),
                machine.choices(),
                machine.seed());
        return Skeleton.compile(Setting.parseYaml(text, NAME), settings.parameters(), surroundings);
    }

    /** The figures of a run that has finished, with the same map. */
    public static TrainingFigures figures(Setting workload, int rankCount, Breakdown breakdown, long endTimePs) {
        TrainingSettings settings = new TrainingSettings(workload, rankCount);
        long iterations = settings.count("iterations");
        double tokensPerStep = (double) settings.count("batch") * (double) settings.count("sequence");
        List<TrainingFigures.Communication> communication = new ArrayList<>();
        long computePs = 0;
        for (Breakdown.Part phase : breakdown.phases()) {
            computePs += phase.meanComputePs() > 0 ? phase.meanPs() : 0;
        }
        long busyPs = computePs;
        for (String kind : List.of("data", "tensor", "pipeline", "expert")) {
            long exposedPs = 0;
            long bytes = 0;
            for (Breakdown.Part phase : breakdown.phases()) {
                exposedPs += phase.name().equals(kind) ? phase.meanPs() : 0;
                bytes += phase.name().equals(kind) ? phase.bytes() : 0;
            }
            busyPs += exposedPs;
            communication.add(new TrainingFigures.Communication(kind, exposedPs / iterations, bytes / iterations));
        }
        long idlePs = Math.max(0, endTimePs - busyPs);
        return new TrainingFigures(
                endTimePs / iterations,
                tokensPerStep * (double) iterations * Time.PS_PER_S / (double) Math.max(1, endTimePs),
                computePs / iterations,
                List.copyOf(communication),
                idlePs / iterations,
                (double) idlePs / (double) Math.max(1, busyPs));
    }

    private static Processors processors(Setting flops, Surroundings machine) {
        if (flops.text().equalsIgnoreCase("machine")) {
            return machine.processors();
        }
        if (!(flops.flopsPerS() > 0)) {
            throw flops.error("expected 'machine' or a speed above 0, such as 400Tflops");
        }
        return new EqualProcessors(1, flops.flopsPerS());
    }

    /** Halving and doubling move a ring's bytes in few steps, but only if the group is a power of two. */
    private static String withAlgorithms(String text, String communicator, long memberCount) {
        boolean isPowerOfTwo = Long.bitCount(memberCount) == 1;
        boolean ring = !isPowerOfTwo && memberCount <= LARGEST_RING;
        String gather = isPowerOfTwo ? "recursive-doubling" : "bruck";
        return text.replace("allreduce@" + communicator, ring ? "ring" : "rabenseifner")
                .replace("reduce_scatter@" + communicator, ring ? "ring" : "recursive-halving")
                .replace("allgather@" + communicator, ring ? "ring" : gather);
    }

    private static String outline() {
        try (InputStream in = Objects.requireNonNull(Training.class.getResourceAsStream("training.yaml"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
