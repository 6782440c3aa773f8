package org.rankwarp.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankwarp.Result;
import org.rankwarp.Settings;
import org.rankwarp.Status;
import org.rankwarp.internal.kernel.time.Time;

/** A run that is saved and restored, on any engines, is the run that was never stopped. */
class CheckpointTest {
    private static final int CUTS_PER_RUN = 6;
    private static final String NOISE = "{rate: 200kHz, length: 700ns}";

    /** The fields of a result document that tell how it was run. */
    private static final String COSTS =
            "(?m)^ *\"(engine|threads|windows|parallel_windows|cross_thread_events|rolled_back"
                    + "|efficiency|gvt_rounds|wall_s|loop_s|peak_resident_bytes|backend|scalar|vector)\":.*\\n";

    private static final String CLUSTER = """
            <platform version="4.1">
              <config><prop id="smpi/async-small-thresh" value="%d"/><prop id="smpi/or" value="0:1e-6:0"/></config>
              <cluster id="c" prefix="n" suffix="" radical="0-7" speed="1Gf" bw="1GBps" lat="2us" %s/>
            </platform>
            """;

    private static final List<String> CLUSTER_SHAPES = List.of(
            "bb_bw='2GBps' bb_lat='0s'",
            "bb_bw='500MBps' bb_lat='1us' bb_sharing_policy='FATPIPE'",
            "topology='FAT_TREE' topo_parameters='2;4,2;1,2;1,1' limiter_link='1500MBps'");

    private int parts;
    private int cuts;
    private int cutsInMidRun;
    private int cutsWithDataUnderWay;

    @TempDir
    Path folder;

    static Stream<List<String>> machines() {
        return Networks.all()
                .flatMap(network -> Stream.of("fat-tree", "dragonfly", "torus")
                        .flatMap(topology -> Stream.of("minimal", "valiant", "adaptive")
                                .map(routing -> List.of(network, topology, routing))));
    }

    @ParameterizedTest
    @MethodSource("machines")
    void everyKindOfWorkload(List<String> choice) {
        Random random = new Random(choice.hashCode());
        Settings machine = Runs.with(machine(choice.get(1)), "network=" + choice.get(0), "routing=" + choice.get(2));
        if (choice.getFirst().equals("packet")) {
            machine = Runs.with(machine, "packet.size=16KiB", "packet.buffer=20KiB");
        }
        for (int kind = 0; kind < 4; kind++) {
            Settings placed = Runs.with(
                    random.nextInt(3) == 0 ? troubled(machine, choice.get(1), random) : machine,
                    "seed=" + random.nextInt(1000),
                    "ranks_per_node=" + (1 + random.nextInt(3)),
                    "node.nics=" + (1 + random.nextInt(2)),
                    "placement.policy=" + pick(random, "block", "cyclic", "random"));
            assertResumes(workload(kind, placed, random), random);
        }
        assertCutsWereTelling();
    }

    /** The gateways turn most packets away, so their warnings are in force and under way at every cut. */
    @Test
    void switchesRememberTheirWarnings() {
        Settings settings = Runs.with(
                machine("dragonfly"),
                "network=packet",
                "routing=adaptive",
                "workload=shift",
                "workload.distance=12",
                "workload.size=128KiB");

        assertResumes(settings, new Random(1));
    }

    /** These match at posting, and have fewer cores than ranks. */
    @ParameterizedTest
    @MethodSource(Networks.WITH_LINKS)
    void simGridPlatforms(String network) {
        Random random = new Random(network.hashCode());
        for (String shape : CLUSTER_SHAPES) {
            for (int earlyBytes : new int[] {0, 50_000}) {
                Settings platform = Settings.empty()
                        .with("machine", Runs.write(folder, ".xml", CLUSTER.formatted(earlyBytes, shape)))
                        .with("network", network);
                for (int kind = 0; kind < 4; kind++) {
                    assertResumes(workload(kind, platform, random), random);
                }
            }
        }
        assertCutsWereTelling();
    }

    /** Here {@code bulk} solves only now and then, and its transfers fill several pages. */
    @ParameterizedTest
    @MethodSource(Networks.WITH_LINKS)
    void manyTransfersAtOnce(String network) {
        Random random = new Random(network.hashCode());
        Settings settings = Runs.with(
                Settings.empty(),
                "machine=frontier",
                "ranks_per_node=4",
                "network=" + network,
                "workload=permutation",
                "workload.size=256KiB",
                "workload.iterations=2",
                "workload.jitter=5us",
                "placement.policy=random");
        assertResumes(settings.with("ranks", 400), random);
        assertResumes(Runs.with(settings, "routing=minimal", "ranks=" + (network.equals("bulk") ? 6000 : 800)), random);
        assertCutsWereTelling();
    }

    @ParameterizedTest
    @MethodSource(Networks.ALL)
    void trainingLongQueuesAndValues(String network) {
        Random random = new Random(network.hashCode());
        Settings machine = Runs.with(machine("fat-tree"), "network=" + network, "ranks_per_node=2");
        assertResumes(
                Runs.with(machine, "workload=incast", "ranks=70", "workload.size=3kB", "workload.iterations=3"),
                random);
        assertResumes(
                Runs.with(machine, "workload=allreduce", "ranks=19", "workload.size=32KiB", "workload.data=true"),
                random);
        assertResumes(
                Runs.with(
                        machine,
                        "workload=training",
                        "ranks=16",
                        "workload.layers=4",
                        "workload.hidden=64",
                        "workload.sequence=32",
                        "workload.vocabulary=100",
                        "workload.micro_batches=3",
                        "workload.tensor_parallel=2",
                        "workload.pipeline_parallel=2",
                        "workload.expert_parallel=2",
                        "workload.sharding=optimizer"),
                random);
        assertCutsWereTelling();
    }

    @ParameterizedTest
    @MethodSource(Networks.ALL)
    void aDeadlockIsToldAlike(String network) {
        String trace = "0 irecv 1 5 8\n0 send 1 1 70000\n0 compute 1e6\n0 waitall\n"
                + "1 compute 1e6\n1 recv 0 1 70000\n1 send 0 6 8\n1 compute 1e6\n";
        Settings settings = Runs.with(machine("fat-tree"), "network=" + network, "compute.speed=1Gflops")
                .with("trace", Runs.write(folder, ".txt", trace));

        assertThat(assertResumes(settings, new Random(1)).status()).isEqualTo(Status.DEADLOCK);
    }

    @Test
    void aMessageThatWasTooLargeIsStillToldAtItsLine() {
        String trace =
                "0 compute 1e3\n0 irecv 1 5 8\n0 compute 1e3\n0 waitall\n1 send 0 5 9\n" + "1 compute 1e6\n".repeat(20);
        Settings settings = Runs.with(machine("fat-tree"), "compute.speed=1Gflops")
                .with("trace", Runs.write(folder, ".txt", trace));
        BrokenRun run = new BrokenRun();

        BrokenRun.Cut cut = run.runTo(15, settings.with("network", "loggops"), 1, folder.resolve("part"));

        assertThat(cut.timePs()).isBetween(Time.PS_PER_S / 1000, Time.PS_PER_S);
        assertThatThrownBy(() -> run.finish(settings.with("network", "loggops")))
                .hasMessageContainingAll(".txt:2", "message has 9");
    }

    @Test
    void theStateOfAnotherNetworkIsRefused() {
        Settings settings = Runs.with(machine("torus"), "workload=alltoall", "ranks=12", "workload.size=20kB");
        BrokenRun run = new BrokenRun();
        run.runTo(200, settings.with("network", "packet"), 1, folder.resolve("packets"));

        assertThatThrownBy(() -> run.finish(settings.with("network", "loggops")))
                .hasMessageContaining("packets");
    }

    private Result assertResumes(Settings settings, Random random) {
        BrokenRun whole = new BrokenRun();
        Result expected = whole.finish(executed(settings, Runs.EXECUTIONS.getFirst(), "scalar"));
        long events = Runs.number(expected, "events");
        int hosts = (int) Runs.number(expected, "nodes");
        boolean isFirst = true;
        BrokenRun broken = new BrokenRun();
        for (long limit : random.longs(CUTS_PER_RUN, 1, events).sorted().toArray()) {
            Runs.Execution execution = pick(random, Runs.EXECUTIONS);
            // The optimistic engine's pauses may vary, and the others' do not.
            execution = isFirst ? pick(random, Runs.EXECUTIONS.subList(0, 4)) : execution;
            isFirst = false;
            int mostProcesses = execution.engine().equals("sequential") ? 1 : Math.min(3, hosts);
            BrokenRun.Cut cut = broken.runTo(
                    limit,
                    executed(settings, execution, pick(random, "scalar", "auto")),
                    1 + random.nextInt(mostProcesses),
                    folder.resolve("part-" + parts++));
            cuts++;
            cutsInMidRun += cut.events() >= limit && cut.timePs() != Time.NEVER ? 1 : 0;
        }
        cutsWithDataUnderWay += broken.cutsWithDataUnderWay();
        Result resumed = broken.finish(executed(settings, pick(random, Runs.EXECUTIONS), "auto"));

        String document = Runs.document(expected);
        assertThat(withoutCosts(Runs.document(resumed)).lines().toList())
                .as("%s", settingsOf(document))
                .containsExactlyElementsOf(withoutCosts(document).lines().toList());
        assertThat(Runs.rankEndsPs(resumed)).as("%s", settingsOf(document)).isEqualTo(Runs.rankEndsPs(expected));
        assertThat(broken.eventHash()).as("%s", settingsOf(document)).isEqualTo(whole.eventHash());
        return resumed;
    }

    private void assertCutsWereTelling() {
        assertThat(cutsInMidRun).as("cuts in mid-run, of %d", cuts).isGreaterThan(cuts / 3);
        assertThat(cutsWithDataUnderWay)
                .as("cuts with data under way, of %d", cuts)
                .isGreaterThan(cuts / 10);
    }

    private static String withoutCosts(String document) {
        return document.substring(0, document.indexOf("\"settings\""))
                .replaceAll(COSTS, "")
                .replaceAll("\\w+ back end", "");
    }

    private static String settingsOf(String document) {
        return document.substring(document.indexOf("\"settings\"")).replaceAll("\\s+", " ");
    }

    private static Settings executed(Settings settings, Runs.Execution execution, String backend) {
        return Runs.with(
                settings,
                "engine.name=" + execution.engine(),
                "engine.parallel_threshold=0",
                "engine.redo_every_event=" + execution.redoesEveryEvent(),
                "threads=" + execution.threads(),
                "backend=" + backend);
    }

    private Settings workload(int kind, Settings machine, Random random) {
        int ranks = 12 + 2 * random.nextInt(7);
        return switch (kind) {
            case 0 -> RandomGoal.of(random, ranks).settings(machine, folder);
            case 1 ->
                machine.with("trace", Runs.write(folder, ".txt", RandomTrace.of(random, ranks)))
                        .with("compute.speed", "1Gflops");
            case 2 ->
                machine.with("skeleton", CheckpointFormatTest.copyOf("skeleton.yaml", folder))
                        .with("ranks", ranks);
            default ->
                Runs.with(
                        machine,
                        "ranks=" + ranks,
                        "workload="
                                + pick(random, "halo3d", "wavefront", "permutation", "allreduce", "alltoall", "gather"),
                        "workload.size=" + pick(random, "8B", "3000B", "20kB", "100kB"),
                        "workload.iterations=3",
                        "workload.jitter=" + pick(random, "0s", "3us"));
        };
    }

    private Settings machine(String topology) {
        return switch (topology) {
            case "fat-tree" -> Machines.fatTree(folder, "endpoints_per_switch: 4, children: [3, 6], taper: 2");
            case "dragonfly" -> Machines.dragonfly(folder, "groups: 6, switches_per_group: 3, endpoints_per_switch: 4");
            default -> Machines.torus(folder, "dimensions: [3, 4, 3], wrap: true");
        };
    }

    /** Adds noise, slow nodes, scale-up domains at times, and failed cables that cannot cut the machine. */
    private static Settings troubled(Settings machine, String topology, Random random) {
        String failed = switch (topology) {
            case "fat-tree" -> "{name: all leaf links, count: 1}";
            case "dragonfly" -> "{name: all global links, count: 3}";
            default -> "{name: all router links, count: 2}";
        };
        return Runs.with(
                machine,
                "noise=" + NOISE,
                "faults={seed: " + random.nextInt(1000) + ", failed: " + failed
                        + ", slow: {name: all nodes, share: 30%, speed: 0.7}}",
                "scale_up={nodes: " + (1 + random.nextInt(3)) + ", bandwidth: 100GB/s, latency: 300ns}");
    }

    private static String pick(Random random, String... choices) {
        return pick(random, List.of(choices));
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
