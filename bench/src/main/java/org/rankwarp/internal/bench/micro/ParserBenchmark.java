package org.rankwarp.internal.bench.micro;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.rankwarp.internal.bench.harness.Scratch;
import org.rankwarp.internal.bench.inputs.Platforms;
import org.rankwarp.internal.bench.inputs.Schedules;
import org.rankwarp.internal.bench.inputs.Traces;
import org.rankwarp.internal.hardware.placement.Placements;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.workloads.goal.GoalFile;
import org.rankwarp.internal.workloads.trace.TraceFile;

/** Reads and checks about 4 MB of text on one thread, from the page cache. An operation is a byte. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class ParserBenchmark extends Micro {
    private static final int BYTES = 4_000_000;

    /** The rank counts at which the files have that size. */
    private static final int GOAL_RANKS = 510;

    private static final int TRACE_RANKS = 784;
    private static final int HOSTFILE_RANKS = 513_889;
    private static final int YAML_ENTRIES = 52_100;

    @Param({"goal", "trace", "hostfile", "yaml"})
    public String format;

    private Scratch scratch;
    private WorkerTeam team;
    private Supplier<Object> reader;

    @Setup
    public void write() throws IOException {
        scratch = new Scratch();
        team = new WorkerTeam(1);
        Path file = scratch.file(format);
        reader = switch (format) {
            case "goal" -> {
                Schedules.halo3d(file, scaled(GOAL_RANKS), Schedules.HALO_ITERATIONS);
                yield () -> GoalFile.read(file, team);
            }
            case "trace" -> {
                Traces.write(file, "halo3d", scaled(TRACE_RANKS), Traces.ROUNDS, 1);
                yield () -> TraceFile.read(file, team);
            }
            case "hostfile" -> {
                Platforms.hostfile(file, scaled(HOSTFILE_RANKS));
                Setting placement = Setting.ofText("hostfile", file.toString(), "benchmark");
                yield () -> Placements.read(placement, scaled(HOSTFILE_RANKS), 1, null, 1);
            }
            default -> {
                scratch.write(format, yaml());
                yield () -> Setting.readYaml(file);
            }
        };
        requireAbout(Files.size(file), BYTES);
    }

    @TearDown
    public void remove() {
        team.close();
        scratch.close();
    }

    @Benchmark
    @OperationsPerInvocation(BYTES)
    public Object read() {
        return reader.get();
    }

    private static String yaml() {
        return IntStream.range(0, scaled(YAML_ENTRIES))
                .mapToObj(entry ->
                        "- name: cable-" + entry + "\n  ends: [3, 4]\n  link: {bandwidth: 25GB/s, latency: 1us}\n")
                .collect(Collectors.joining());
    }
}
