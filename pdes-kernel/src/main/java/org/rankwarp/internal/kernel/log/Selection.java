package org.rankwarp.internal.kernel.log;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.rankwarp.internal.kernel.time.Time;

/** The events of some actors in a span of time. Actors are given as pairs of a first and a last, in ascending order. */
public record Selection(long fromPs, long beforePs, long[] actorRanges) {
    public static final Selection ALL = new Selection(0, Time.NEVER, new long[] {Long.MIN_VALUE, Long.MAX_VALUE});

    public Selection during(long otherFromPs, long otherBeforePs) {
        return new Selection(Math.max(fromPs, otherFromPs), Math.min(beforePs, otherBeforePs), actorRanges);
    }

    /** What both select. */
    public Selection and(Selection other) {
        LongStream.Builder common = LongStream.builder();
        for (int own = 0; own < actorRanges.length; own += 2) {
            for (int its = 0; its < other.actorRanges.length; its += 2) {
                long first = Math.max(actorRanges[own], other.actorRanges[its]);
                long last = Math.min(actorRanges[own + 1], other.actorRanges[its + 1]);
                if (first <= last) {
                    common.add(first).add(last);
                }
            }
        }
        return new Selection(fromPs, beforePs, common.build().toArray()).during(other.fromPs, other.beforePs);
    }

    public boolean isEverything() {
        return fromPs <= 0 && beforePs == Time.NEVER && Arrays.equals(actorRanges, ALL.actorRanges);
    }

    public boolean isEmpty() {
        return fromPs >= beforePs || actorRanges.length == 0;
    }

    public boolean holds(long[] fields) {
        return touches(fields[Narrator.TIME], fields[Narrator.TIME], fields[Narrator.ACTOR], fields[Narrator.ACTOR]);
    }

    /** Whether any of it lies between those times and between those actors, all included. */
    boolean touches(long earliestPs, long latestPs, long lowestActor, long highestActor) {
        if (latestPs < fromPs || earliestPs >= beforePs) {
            return false;
        }
        for (int range = 0; range < actorRanges.length && actorRanges[range] <= highestActor; range += 2) {
            if (actorRanges[range + 1] >= lowestActor) {
                return true;
            }
        }
        return false;
    }
}
