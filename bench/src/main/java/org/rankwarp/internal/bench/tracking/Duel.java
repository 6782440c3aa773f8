package org.rankwarp.internal.bench.tracking;

import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.rankwarp.internal.bench.harness.Scoreboard;

/** One case on two commits: the scores of pairs of forks. */
record Duel(List<Score> before, List<Score> after) {
    /** Added to both sides, so that 0.001 B becoming 0.002 B is not a doubling. */
    private static final double NEGLIGIBLE_BYTES = 1;

    interface Side {
        Score fork() throws IOException;
    }

    /** Runs old, new, new, old and so on, in which a steady drift favours neither. */
    static Duel run(Side old, Side changed, int pairs) throws IOException {
        Duel duel = new Duel(new ArrayList<>(), new ArrayList<>());
        for (int pair = 0; pair < pairs; pair++) {
            if (pair % 2 == 0) {
                duel.before.add(old.fork());
                duel.after.add(changed.fork());
            } else {
                duel.after.add(changed.fork());
                duel.before.add(old.fork());
            }
        }
        return duel;
    }

    /** Prints a table, and returns whether nothing has become worse. */
    static boolean judge(List<Duel> duels, double leastEffect, PrintStream out) {
        List<Change> changes = new ArrayList<>();
        for (Duel duel : duels) {
            changes.add(duel.change(Score::ns));
            changes.add(duel.change(score -> score.bytes() + NEGLIGIBLE_BYTES));
        }
        boolean[] flagged = Change.beyondNoise(changes, leastEffect);
        out.println(
                "| Benchmark | Old ns | New ns | Change | p | Old B | New B | |\n|---|--:|--:|--:|--:|--:|--:|---|");
        for (int index = 0; index < duels.size(); index++) {
            Change time = changes.get(2 * index);
            List<String> verdicts = new ArrayList<>();
            if (flagged[2 * index]) {
                verdicts.add(time.ratio() > 1 ? "SLOWER" : "faster");
            }
            if (flagged[2 * index + 1]) {
                verdicts.add(changes.get(2 * index + 1).ratio() > 1 ? "ALLOCATES MORE" : "allocates less");
            }
            out.println(duels.get(index).row(time) + " | " + String.join(", ", verdicts) + " |");
        }
        return IntStream.range(0, flagged.length)
                .noneMatch(index -> flagged[index] && changes.get(index).ratio() > 1);
    }

    private Change change(ToDoubleFunction<Score> measure) {
        return Change.between(values(before, measure), values(after, measure));
    }

    private String row(Change time) {
        return "| "
                + String.join(
                        " | ",
                        before.getFirst().measured().label(),
                        Scoreboard.rounded(StatUtils.geometricMean(values(before, Score::ns))),
                        Scoreboard.rounded(StatUtils.geometricMean(values(after, Score::ns))),
                        String.format(Locale.ROOT, "%+.1f%% | %.2g", 100 * (time.ratio() - 1), time.chance()),
                        Scoreboard.rounded(StatUtils.mean(values(before, Score::bytes))),
                        Scoreboard.rounded(StatUtils.mean(values(after, Score::bytes))));
    }

    private static double[] values(List<Score> scores, ToDoubleFunction<Score> measure) {
        return scores.stream().mapToDouble(measure).toArray();
    }
}
