package org.rankwarp.internal.cli;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.rankwarp.internal.cli.command.Commands;
import org.rankwarp.internal.cli.command.ExitCode;
import org.rankwarp.internal.cli.terminal.Terminal;

/**
 * Small runs of each kind, from the project's root. The launcher runs them once after a build, and the JVM keeps the
 * classes that they load, ready linked, in its ahead-of-time cache. That takes most of the time off every start.
 */
public final class Rehearsal {
    private static final String SIMGRID = "configs/examples/simgrid-";

    /** None loads the Vector API: the cache cannot hold a module that is loaded at run time. */
    private static final List<String> COMMANDS = List.of(
            "run configs/examples/aurora-halo.yaml --ranks 192 --backend scalar",
            "run configs/examples/goal-relay.yaml --json - --per-rank",
            "run --workload allreduce --ranks 64 --set workload.size=8B --loggops L=2500 --json - --quiet",
            "run --workload permutation --ranks 64 --machine fugaku --network flow --engine sequential",
            "run --machine " + SIMGRID + "fat-tree.xml --hostfile " + SIMGRID + "hosts.txt --trace " + SIMGRID
                    + "ring.trace --cfg=network/crosstraffic:1 --json -",
            "check --workload alltoall --machine summit --backend scalar",
            "phold --lps 4096 --end 4 --json -");

    private Rehearsal() {}

    public static void main(String[] args) {
        Main.prepareLibraries();
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
        for (String command : COMMANDS) {
            int exitCode = Commands.execute(
                    command.split(" ", -1), new Terminal(nowhere, System.err, false, System.nanoTime()));
            if (exitCode != ExitCode.FINISHED) {
                System.exit(exitCode);
            }
        }
    }
}
