package org.rankwarp.internal.bench.tracking;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.inference.TTest;

/**
 * How a measure differs between two commits, from pairs of forks that ran next to each other. A paired t-test on the
 * logarithms of their ratios lets the machine's drift cancel, and treats doubling and halving alike.
 *
 * @param ratio the geometric mean of new by old
 * @param chance the two-sided p-value
 */
record Change(double ratio, double chance) {
    /** The chance that a comparison flags anything at all where nothing has changed. */
    static final double FALSE_ALARM = 0.05;

    static Change between(double[] before, double[] after) {
        double[] logs = new double[before.length];
        Arrays.setAll(logs, pair -> Math.log(after[pair] / before[pair]));
        double chance = new TTest().tTest(0, logs);
        // Pairs that are all equal give 0 / 0.
        return new Change(Math.exp(Arrays.stream(logs).average().orElseThrow()), Double.isNaN(chance) ? 1 : chance);
    }

    /** Which changes are significant by Holm's method, and are also at least that fraction. */
    static boolean[] beyondNoise(List<Change> changes, double leastEffect) {
        int[] surestFirst = IntStream.range(0, changes.size())
                .boxed()
                .sorted(Comparator.comparingDouble(index -> changes.get(index).chance()))
                .mapToInt(index -> index)
                .toArray();
        boolean[] flagged = new boolean[changes.size()];
        for (int place = 0; place < surestFirst.length; place++) {
            Change change = changes.get(surestFirst[place]);
            if (change.chance() > FALSE_ALARM / (changes.size() - place)) {
                break;
            }
            flagged[surestFirst[place]] = Math.abs(Math.log(change.ratio())) >= Math.log1p(leastEffect);
        }
        return flagged;
    }
}
