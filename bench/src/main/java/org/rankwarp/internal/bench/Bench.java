package org.rankwarp.internal.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import joptsimple.OptionException;
import org.rankwarp.internal.bench.allocation.SteadyState;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;
import org.rankwarp.internal.bench.tracking.Tracking;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;

/** The program behind {@code scripts/bench}. */
public final class Bench {
    static final List<String> COMMANDS = List.of("peers", "allocation", "jmh", "compare", "history");

    private static final int USAGE_ERROR = 2;
    private static final int MOST_REPEATS = 1000;

    private Bench() {}

    public static void main(String[] arguments) throws IOException {
        try {
            System.exit(run(List.of(arguments), System.out) ? 0 : 1);
        } catch (InputException | OptionException e) {
            System.err.println("scripts/bench: " + e.getMessage());
            System.exit(USAGE_ERROR);
        }
    }

    private static boolean run(List<String> words, PrintStream out) throws IOException {
        Path folder = Path.of(variable("BENCH_FOLDER", ".build/bench").text());
        Tracking tracking = new Tracking(folder.resolve("results"), out);
        List<String> rest = words.stream().skip(1).toList();
        return switch (words.isEmpty() ? "" : words.getFirst()) {
            case "jmh" -> tracking.measure(rest);
            case "compare" -> tracking.compare(rest);
            case "history" ->
                tracking.plot(rest, Path.of(variable("BENCH_CALLER", ".").text()));
            case "allocation" -> {
                Scoreboard board = new Scoreboard(out);
                SteadyState.picked(rest).check(board);
                yield !board.anyMissed();
            }
            default -> {
                int repeats = (int) variable("BENCH_REPEATS", "3").count(1, MOST_REPEATS);
                yield Targets.measure(words, new Workshop(folder, repeats), out);
            }
        };
    }

    private static Setting variable(String name, String fallback) {
        return Setting.ofText("value", System.getenv().getOrDefault(name, fallback), name)
                .get("value");
    }
}
