package org.rankwarp.internal.bench.tracking;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankwarp.internal.bench.harness.Filter;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.input.InputException;

/** The commands that run the JMH benchmarks and keep their results. Each returns whether all is well. */
public final class Tracking {
    private static final long QUICK_ITERATION_MS = 400;
    private static final long ITERATION_MS = 1000;
    private static final int MOST_FORKS = 1000;
    private static final long PS_PER_MS = 1_000_000_000;
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

    private final Path results;
    private final PrintStream out;

    public Tracking(Path results, PrintStream out) {
        this.results = results;
        this.out = out;
    }

    /** The first argument is the folder of a {@link Build}. */
    public boolean measure(List<String> arguments) throws IOException {
        Options options = new Options(arguments.subList(1, arguments.size()), List.of("forks", "iteration"), "list");
        boolean quick = options.words().isEmpty();
        int forks = (int) options.get("forks", quick ? "1" : "3").count(1, MOST_FORKS);
        long iterationMs = iterationMs(options, quick ? QUICK_ITERATION_MS : ITERATION_MS);
        List<Case> cases = Catalogue.picked(options.words());
        if (options.has("list")) {
            cases.forEach(each -> out.println(each.label()));
            return true;
        }
        Build build = Build.in(Path.of(arguments.getFirst()));
        Path file = newFile(build.commit());
        List<Score> scores = new ArrayList<>();
        boolean allRan = true;
        out.println("| Benchmark | ns an operation | B an operation |\n|---|--:|--:|");
        for (Case each : cases) {
            Optional<String> obstacle = each.obstacle();
            if (obstacle.isPresent()) {
                out.println(
                        "| " + each.label() + " | skipped: " + obstacle.get().replace('\n', ' ') + " | |");
                continue;
            }
            try {
                Score score = build.measure(each, forks, iterationMs);
                out.println("| " + each.label() + " | " + Scoreboard.rounded(score.ns()) + " | "
                        + Scoreboard.rounded(score.bytes()) + " |");
                scores.add(score);
                Score.write(scores, file);
            } catch (IllegalStateException e) {
                out.println("| " + each.label() + " | FAILED | |");
                System.err.println(e.getMessage());
                allRan = false;
            }
        }
        if (!scores.isEmpty()) {
            out.println("\nResults: " + file);
        }
        return allRan;
    }

    /** The first two arguments are the folders of the old {@link Build} and the new. */
    public boolean compare(List<String> arguments) throws IOException {
        Options options = new Options(arguments.subList(2, arguments.size()), List.of("forks", "iteration", "least"));
        int pairs = (int) options.get("forks", "8").count(2, MOST_FORKS);
        if (pairs % 2 != 0) {
            throw options.get("forks", "8").error("expected an even number, so that each commit goes first as often");
        }
        long iterationMs = iterationMs(options, QUICK_ITERATION_MS);
        double leastEffect = options.get("least", "3").count(0, 100) / 100.0;
        Build old = Build.in(Path.of(arguments.get(0)));
        Build changed = Build.in(Path.of(arguments.get(1)));
        List<Case> cases = inBoth(Catalogue.picked(options.words()), old, changed);
        Path file = newFile(old.commit() + "-" + changed.commit());
        List<Duel> duels = new ArrayList<>();
        List<Score> scores = new ArrayList<>();
        boolean allRan = true;
        for (Case each : cases) {
            System.err.println((cases.indexOf(each) + 1) + " of " + cases.size() + ": " + each.label());
            try {
                duels.add(Duel.run(
                        () -> old.measure(each, 1, iterationMs), () -> changed.measure(each, 1, iterationMs), pairs));
                scores.addAll(duels.getLast().before());
                scores.addAll(duels.getLast().after());
                Score.write(scores, file);
            } catch (IllegalStateException e) {
                out.println("FAILED: " + each.label());
                System.err.println(e.getMessage());
                allRan = false;
            }
        }
        out.println("\nOld: " + old.commit() + ". New: " + changed.commit() + ". Results: " + file + "\n");
        return Duel.judge(duels, leastEffect, out) && allRan;
    }

    /** A relative {@code --out} counts from {@code workingFolder}. */
    public boolean plot(List<String> arguments, Path workingFolder) throws IOException {
        Options options = new Options(arguments, List.of("out"), "allocation");
        Path file = workingFolder.resolve(options.get(
                        "out", results.resolve("history.svg").toAbsolutePath().toString())
                .text());
        List<Score> scores =
                Filter.pick(History.read(results), score -> score.measured().label(), options.words());
        History.draw(scores, options.has("allocation"), file);
        out.println("Wrote " + file);
        return true;
    }

    private List<Case> inBoth(List<Case> wanted, Build old, Build changed) throws IOException {
        List<Case> oldCases = old.cases();
        List<Case> newCases = changed.cases();
        List<Case> common = new ArrayList<>();
        for (Case each : wanted) {
            Optional<String> obstacle = oldCases.contains(each) && newCases.contains(each)
                    ? each.obstacle()
                    : Optional.of("not in " + (oldCases.contains(each) ? changed : old).commit());
            obstacle.ifPresentOrElse(
                    reason -> out.println("Skipped " + each.label() + ": " + reason), () -> common.add(each));
        }
        if (common.isEmpty()) {
            throw new InputException("none of these benchmarks can run on both commits");
        }
        return common;
    }

    private static long iterationMs(Options options, long defaultMs) {
        return Math.max(1, options.get("iteration", defaultMs + "ms").timePs() / PS_PER_MS);
    }

    private Path newFile(String commits) throws IOException {
        return Files.createDirectories(results).resolve(STAMP.format(Instant.now()) + "-" + commits + ".json");
    }
}
