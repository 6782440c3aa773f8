package org.rankwarp.internal.bench;

import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.rankwarp.internal.bench.allocation.SteadyState;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;
import org.rankwarp.internal.bench.peers.PeerRows;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Suggestions;

/** Measures the figures that rankwarp is held to, and prints a table. */
final class Targets {
    private Targets() {}

    /** Runs the named checks and rows, or all, and returns whether every target was met. */
    static boolean measure(List<String> asked, Workshop shop, PrintStream out) {
        Scoreboard board = new Scoreboard(out);
        Map<String, Runnable> checks = checks(shop, board);
        for (String name : expand(asked, checks.keySet())) {
            try {
                checks.getOrDefault(name, () -> PeerRows.run(name, shop, board)).run();
            } catch (Workshop.Unavailable e) {
                board.skipped(name, String.valueOf(e.getMessage()));
            } catch (IllegalStateException | UncheckedIOException e) {
                board.failed(name, String.valueOf(e.getMessage()));
                System.err.println(e.getMessage());
            }
        }
        return !board.anyMissed();
    }

    private static List<String> expand(List<String> asked, Set<String> checks) {
        List<String> all =
                Stream.concat(PeerRows.USUAL.stream(), checks.stream()).toList();
        // In "peers goal", the second word narrows the first.
        List<String> words =
                asked.size() > 1 && asked.getFirst().equals("peers") ? asked.subList(1, asked.size()) : asked;
        List<String> names = new ArrayList<>();
        for (String word : words) {
            List<String> meant = checks.contains(word) ? List.of(word) : PeerRows.named(word);
            if (meant.isEmpty()) {
                List<String> known = Stream.of(Bench.COMMANDS, PeerRows.PEERS, all)
                        .flatMap(List::stream)
                        .distinct()
                        .toList();
                throw new InputException("nothing is called '" + word + "'" + Suggestions.didYouMean(word, known)
                        + "; the names are " + String.join(", ", known));
            }
            names.addAll(meant);
        }
        return asked.isEmpty() ? all : names.stream().distinct().toList();
    }

    private static Map<String, Runnable> checks(Workshop shop, Scoreboard board) {
        ScalingChecks scaling = new ScalingChecks(shop, board);
        BulkAccuracy accuracy = new BulkAccuracy(shop, board);
        Map<String, Runnable> checks = new LinkedHashMap<>();
        checks.put("optimistic", new OptimisticChecks(shop, board)::run);
        checks.put("threads", scaling::threads);
        checks.put("solver", scaling::solver);
        checks.put("reductions", new ReductionSpeed(board)::run);
        checks.put("packing", scaling::packing);
        checks.put("incast", scaling::incast);
        checks.put("memory", scaling::memory);
        checks.put("java", scaling::javaProgram);
        checks.put("native", new NativeChecks(shop, board)::run);
        SkeletonChecks skeletons = new SkeletonChecks(shop, board);
        checks.put("multigrid", skeletons::multigrid);
        checks.put("skeletons", skeletons::againstBuiltins);
        checks.put("log", new LogChecks(shop, board)::run);
        checks.put("distributed", new DistributedChecks(shop, board)::run);
        checks.put("aurora", scaling::aurora);
        checks.put("flow", scaling::flow);
        PacketChecks packets = new PacketChecks(shop, board);
        checks.put("packet", packets::speed);
        checks.put("packet-routing", packets::routing);
        checks.put("sweep", new SweepSpeed(shop, board)::run);
        checks.put("bulk-traces", accuracy::traces);
        checks.put("bulk-builtins", accuracy::builtins);
        checks.put("allocation", () -> SteadyState.picked(List.of()).check(board));
        return checks;
    }
}
