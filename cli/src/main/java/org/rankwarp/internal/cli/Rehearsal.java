package org.rankwarp.internal.cli;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.rankwarp.internal.cli.command.Commands;
import org.rankwarp.internal.cli.command.ExitCode;
import org.rankwarp.internal.cli.terminal.Terminal;

/**
 * Small runs of each kind, from the project's root. The launcher runs them once for each build and JDK, and the JVM
 * keeps the classes that they load, ready linked, in its ahead-of-time cache. Every start loads all of those, so only
 * what small runs often need belongs here.
 */
public final class Rehearsal {
    private static final String SIMGRID = "configs/examples/simgrid-";
    private static final String RESULT = "result.json";
    private static final String LOG = "events";

    /** None loads the Vector API: the cache cannot hold a module that is loaded at run time. */
    private static final List<String> COMMANDS = List.of(
            "run --workload pingpong --json " + RESULT,
            "run --workload halo3d --ranks 2^6 --machine frontier --set workload.size=1KiB --json -",
            "run configs/examples/simgrid-halo.yaml",
            "run configs/examples/aurora-halo.yaml --ranks 192 --backend scalar",
            "run configs/examples/goal-relay.yaml --json - --per-rank",
            "run --workload allreduce --ranks 64 --set workload.size=8B --loggops L=2500 --json - --quiet",
            "run --workload permutation --ranks 64 --machine fugaku --network flow --engine sequential",
            "run --machine " + SIMGRID + "fat-tree.xml --hostfile " + SIMGRID + "hosts.txt --trace " + SIMGRID
                    + "ring.trace --cfg=network/crosstraffic:1 --json -",
            "run --workload alltoall --ranks 16 --machine summit --ranks-per-node 1",
            "run --skeleton configs/skeletons/dense-lu.yaml --ranks 4",
            "check --workload alltoall --machine summit --backend scalar",
            "phold --lps 4096 --end 4 --json -");

    private static final Map<String, List<String>> FURTHER_COMMANDS = Map.of(
            "log", List.of("run --workload allreduce --ranks 16 --log " + LOG, "log show " + LOG),
            "java", List.of("run --java configs/examples/Pi.java --ranks 4"));

    private Rehearsal() {}

    /** The arguments are a folder for what the runs write, and the kind of cache: plain, log or java. */
    public static void main(String[] args) {
        List<String> commands = new ArrayList<>(COMMANDS);
        commands.addAll(FURTHER_COMMANDS.getOrDefault(args[1], List.of()));
        Main.main(new String[] {"--version"});
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
        for (String command : commands) {
            String[] words = command.split(" ", -1);
            if (command.endsWith(RESULT) || command.endsWith(LOG)) {
                words[words.length - 1] =
                        Path.of(args[0], words[words.length - 1]).toString();
            }
            int exitCode = Commands.execute(words, new Terminal(nowhere, System.err, true, System.nanoTime()));
            if (exitCode != ExitCode.FINISHED) {
                System.exit(exitCode);
            }
        }
    }
}
