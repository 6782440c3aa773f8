package org.rankwarp.internal.simulator.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankwarp.internal.kernel.random.CounterRandom;

/**
 * What one rank is doing at one instant in each of a fixed number of slots, which double in length as the run goes on.
 * A slot keeps only maxima over the events up to its instant, so neither their order nor their thread matters.
 */
final class SampledRank {
    static final int SLOTS = 2048;

    private static final long NEVER = -1;

    private final long[] computeEndPs = unset();
    private final long[] sleepEndPs = unset();
    private final long[] postedPs = unset();
    private final int[] postedActivity = new int[SLOTS];
    private final int rank;
    private final long[] instantsPs = new long[SLOTS];
    private int slotShift;
    private int openCall = Activities.NONE;

    SampledRank(int rank) {
        this.rank = rank;
        Arrays.setAll(instantsPs, slot -> slot);
    }

    /** The base-2 logarithm of the shortest slot with which that time still has one. */
    static int shiftFor(long timePs) {
        int shift = 0;
        while (timePs >> shift >= SLOTS - 1) {
            shift++;
        }
        return shift;
    }

    synchronized void occupy(int activity, long startPs, long durationPs) {
        int slot = slotOf(startPs);
        long[] endsPs = activity == Activities.COMPUTE ? computeEndPs : sleepEndPs;
        endsPs[slot] = Math.max(endsPs[slot], startPs + durationPs);
    }

    synchronized void post(int activity, long timePs) {
        keepLatest(slotOf(timePs), timePs, activity);
    }

    /** For a program, in place of {@link #post}. The last call of an instant counts. Returns the outer call. */
    synchronized int enter(int activity, long timePs) {
        int slot = slotOf(timePs);
        postedPs[slot] = Math.max(postedPs[slot], timePs);
        postedActivity[slot] = activity;
        int outer = openCall;
        openCall = activity;
        return outer;
    }

    /** After a callback's call, the rank is in the call that called back. */
    synchronized void leave(int outer, long timePs) {
        if (outer != Activities.NONE) {
            enter(outer, timePs);
        }
        openCall = outer;
    }

    /** Pairs of an activity and a number of slots, up to the rank's end. */
    synchronized List<Integer> spans(int shift, long endPs) {
        while (slotShift < shift) {
            widen();
        }
        List<Integer> spans = new ArrayList<>();
        long computingUntilPs = NEVER;
        long sleepingUntilPs = NEVER;
        int lastPosted = Activities.NONE;
        for (int slot = 0; slot < Math.ceilDiv(endPs, 1L << shift) && slot < SLOTS; slot++) {
            long nowPs = Math.min(instantsPs[slot], endPs - 1);
            computingUntilPs = Math.max(computingUntilPs, computeEndPs[slot]);
            sleepingUntilPs = Math.max(sleepingUntilPs, sleepEndPs[slot]);
            lastPosted = postedPs[slot] == NEVER ? lastPosted : postedActivity[slot];
            int activity = nowPs < sleepingUntilPs ? Activities.SLEEP : lastPosted;
            // Before its first message, a rank whose computation outlasts its nominal time has nothing to wait for.
            if (nowPs < computingUntilPs || (activity == Activities.NONE && computingUntilPs != NEVER)) {
                activity = Activities.COMPUTE;
            }
            if (spans.isEmpty() || spans.get(spans.size() - 2) != activity) {
                spans.addAll(List.of(activity, 0));
            }
            spans.set(spans.size() - 1, spans.getLast() + 1);
        }
        return spans;
    }

    synchronized int slotShift() {
        return slotShift;
    }

    /**
     * Evenly spaced instants would beat with a loop's period, and show bursts that never were. So each is drawn, as
     * that of one of its slot's halves, which lets slots merge.
     */
    long instantPs(int shift, long slot) {
        long part = slot;
        for (int level = shift; level > 0; level--) {
            part = 2 * part + (CounterRandom.bits(CounterRandom.bits(rank, level), part) & 1);
        }
        return part;
    }

    /** The first whose instant is not before that time. */
    private int slotOf(long timePs) {
        while (timePs >> slotShift >= SLOTS - 1) {
            widen();
        }
        int slot = (int) (timePs >> slotShift);
        return timePs <= instantsPs[slot] ? slot : slot + 1;
    }

    private void keepLatest(int slot, long timePs, int activity) {
        if (timePs > postedPs[slot] || (timePs == postedPs[slot] && activity > postedActivity[slot])) {
            postedPs[slot] = timePs;
            postedActivity[slot] = activity;
        }
    }

    private void widen() {
        long[] earlierPs = instantsPs.clone();
        slotShift++;
        // The last slots of the longest runs lie beyond all time.
        Arrays.setAll(
                instantsPs, slot -> slot > Long.MAX_VALUE >> slotShift ? Long.MAX_VALUE : instantPs(slotShift, slot));
        for (int from = 0; from < SLOTS; from++) {
            int to = earlierPs[from] <= instantsPs[from / 2] ? from / 2 : from / 2 + 1;
            if (to != from) {
                computeEndPs[to] = Math.max(computeEndPs[to], computeEndPs[from]);
                sleepEndPs[to] = Math.max(sleepEndPs[to], sleepEndPs[from]);
                keepLatest(to, postedPs[from], postedActivity[from]);
                computeEndPs[from] = NEVER;
                sleepEndPs[from] = NEVER;
                postedPs[from] = NEVER;
            }
        }
    }

    private static long[] unset() {
        long[] times = new long[SLOTS];
        Arrays.fill(times, NEVER);
        return times;
    }
}
