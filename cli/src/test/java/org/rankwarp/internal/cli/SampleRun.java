package org.rankwarp.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.simulator.log.LogChoice;
import org.rankwarp.internal.simulator.result.RunDescription;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.EngineChoice;
import org.rankwarp.internal.simulator.settings.RunSettings;
import org.rankwarp.internal.simulator.settings.ToolChoice;
import org.rankwarp.internal.workloads.builtin.BuiltinWorkloads;
import org.rankwarp.internal.workloads.builtin.WorkloadInfo;

/**
 * A small run, through which a test asks the readers about settings.
 *
 * @param focus a pattern of the keys that it is made to show
 */
record SampleRun(String focus, Map<String, String> given) {
    private static final Path EXAMPLES = Path.of("..", "configs", "examples");
    private static final String LINK = "topology.links.endpoint.bandwidth=1GB/s topology.links.endpoint.latency=1us";

    /** The keys that mean nothing to the plainest run. */
    private static final String SPECIAL = "nodes?|mpi|topology|routing|scale_up|faults|bulk|packet|noise|log|otf2|cfg"
            + "|compute|java|tools|spare_ranks|record|native|workload|collectives";

    /** For each key, the first that has it in focus is the one with its plain default. */
    static List<SampleRun> all(Path folder) throws IOException {
        Path bare = Files.writeString(folder.resolve("bare.yaml"), "description: all by default\n");
        String machine = "workload.name=allreduce ranks=8 machine=" + bare + " " + LINK + " topology.kind=";
        String dragonfly = machine + "dragonfly topology.groups=2 topology.switches_per_group=2"
                + " topology.endpoints_per_switch=4";
        String tree = machine + "fat-tree topology.children=[2,2] topology.endpoints_per_switch=4";
        String shape = "(topology|routing)\\b.*";
        List<SampleRun> runs = new ArrayList<>();
        runs.add(of("(?!(" + SPECIAL + ")\\b).*", "workload.name=allreduce ranks=8"));
        runs.add(of("engine.redo_every_event", "workload.name=allreduce ranks=8 engine.name=optimistic"));
        runs.add(of("(nodes?|mpi|network|bulk|ranks_per_node)\\b.*|routing", dragonfly));
        runs.add(of(shape, dragonfly + " node.nics=2"));
        runs.add(of(shape, tree));
        runs.add(of("topology.parallel_links", tree + " topology.parents=1 workload.size=1MiB"));
        runs.add(of("topology.between_rails", tree + " node.nics=2 node.ranks=2 topology.rails=2"));
        runs.add(of(shape, machine + "torus topology.dimensions=[8]"));
        runs.add(of(shape, machine + "mesh topology.dimensions=[8]"));
        runs.add(of(shape, machine + "flat nodes=8"));
        runs.add(of("packet\\b.*", dragonfly + " network=packet"));
        runs.add(of("scale_up\\b.*", dragonfly + " scale_up.nodes=2 scale_up.bandwidth=9GB/s scale_up.latency=1ns"));
        SampleRun slow = of("faults(\\.slow.*|\\.seed)?", dragonfly + " faults.slow.count=3")
                .with("faults.slow.name", "all endpoint links");
        runs.add(slow.with("faults.slow.latency", "1us"));
        runs.add(slow.with("faults.slow.bandwidth", "1%"));
        runs.add(of("faults\\.failed.*", dragonfly + " faults.failed.count=1").with("faults.failed.name", "node 3"));
        runs.add(of("noise\\b.*", "workload.name=allreduce ranks=8 noise.rate=1Hz noise.length=1us"));
        runs.add(of("log\\b.*", "workload.name=allreduce ranks=8 log.folder=" + folder.resolve("log")));
        runs.add(of("otf2\\b.*", "workload.name=allreduce ranks=8 otf2.folder=" + folder.resolve("otf2")));
        runs.add(of(
                "cfg\\b.*|network|placement.policy",
                "workload.name=allreduce ranks=8 machine=" + EXAMPLES.resolve("simgrid-fat-tree.xml")));
        runs.add(of("compute(.speed)?", "trace=" + EXAMPLES.resolve("simgrid-ring.trace")));
        runs.add(of(
                "(java|tools|spare_ranks|record)\\b.*|compute(.mode)?",
                "ranks=2 java.main=" + EXAMPLES.resolve("Pi.java")));
        runs.add(of("(native|compute)\\b.*|engine.parallel_threshold", "ranks=2 native.command=[env]"));
        for (WorkloadInfo info : BuiltinWorkloads.all()) {
            runs.add(of("workload\\b.*|collectives(\\." + info.name() + ")?", "ranks=8 workload.name=" + info.name()));
        }
        return runs;
    }

    private static SampleRun of(String focus, String settings) {
        Map<String, String> given = new LinkedHashMap<>();
        for (String setting : settings.split(" ", -1)) {
            given.put(setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
        }
        return new SampleRun(focus, given);
    }

    SampleRun with(String key, String value) {
        Map<String, String> more = new LinkedHashMap<>(given);
        more.put(key, value);
        return new SampleRun(focus, more);
    }

    SampleRun without(String key) {
        Map<String, String> fewer = new LinkedHashMap<>(given);
        fewer.remove(key);
        return new SampleRun(focus, fewer);
    }

    boolean isNative() {
        return given.containsKey("native.command");
    }

    /** Empty if the run is valid. */
    String refusal() {
        try {
            PreparedRun.of(settings());
            return "";
        } catch (InputException e) {
            return String.valueOf(e.getMessage());
        }
    }

    /** The value that the run says is in force; empty if it does not say. */
    String recorded(String key) {
        RunDescription run = PreparedRun.of(settings()).description();
        Setting node = run.machine() == null
                ? run.settings()
                : run.settings().overriddenBy(run.machine().values());
        for (String part : key.split("\\.", -1)) {
            node = node.get(part);
        }
        return node.isPresent() ? node.text() : "";
    }

    /** What the readers made of the settings, and for a run that writes nothing, its digest. */
    List<Object> effect() {
        Setting tree = settings().tree();
        PreparedRun run = PreparedRun.of(settings());
        RunDescription description = run.description();
        List<Object> effect = new ArrayList<>(List.of(
                description.placement(),
                description.networkDetails(),
                description.collectives(),
                description.machine() == null ? "" : description.machine().topology(),
                EngineChoice.read(tree),
                ToolChoice.read(tree)));
        LogChoice log = LogChoice.read(tree);
        if (log != null) {
            effect.add(Arrays.asList(
                    log.checkpointEveryNs(), log.keepsEvents(), log.selection().fromPs()));
        } else if (!description.isProgram()) {
            effect.add(run.run((_, _, _) -> true, false, System.nanoTime()).digest());
        }
        return effect;
    }

    private RunSettings settings() {
        RunSettings settings = RunSettings.empty();
        for (Map.Entry<String, String> entry : given.entrySet()) {
            settings = settings.with(entry.getKey(), entry.getValue(), "sample");
        }
        return settings;
    }
}
