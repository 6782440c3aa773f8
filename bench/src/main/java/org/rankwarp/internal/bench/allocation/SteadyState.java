package org.rankwarp.internal.bench.allocation;

import java.util.List;
import java.util.function.IntFunction;
import org.rankwarp.internal.bench.harness.Filter;
import org.rankwarp.internal.bench.harness.Scoreboard;

/**
 * Checks that engines allocate nothing per event. It counts and does not time: what a run allocates beyond a shorter
 * one is divided by its extra events, so the costs of beginning and ending cancel.
 */
public final class SteadyState {
    /** The smallest object has 16 B, so this is less than one in 160 events. */
    static final double MOST_BYTES_PER_EVENT = 0.1;

    private static final int PROBE_LENGTH = 4;
    private static final long SHORT_EVENTS = 100_000;
    private static final int LONGER = 4;

    /** Pools that still grow and code that is not yet compiled fade in longer runs; a cost per event stays. */
    private static final int ATTEMPTS = 3;

    private final List<Subject> subjects;

    /**
     * What the longer of two runs added.
     *
     * @param shortLength that of the shorter one
     * @param firstBytesPerEvent the figure of the first and shortest attempt
     */
    record Growth(Tally extra, int shortLength, double firstBytesPerEvent) {
        double figure() {
            return Math.abs(extra.bytesPerEvent());
        }

        boolean isSteady() {
            return figure() <= MOST_BYTES_PER_EVENT;
        }

        /** A large array that is replaced once or twice shows in few intervals, and an object an event in all. */
        boolean cameInSteps() {
            return !isSteady() && extra.typicalBytesPerEvent() <= MOST_BYTES_PER_EVENT;
        }

        /** An array that doubles without bound comes in steps too, but costs each event as much in any run. */
        boolean fades() {
            return cameInSteps() && figure() * LONGER <= firstBytesPerEvent;
        }
    }

    private SteadyState(List<Subject> subjects) {
        this.subjects = subjects;
    }

    public static SteadyState picked(List<String> words) {
        return new SteadyState(Filter.pick(Subject.all(), Subject::label, words));
    }

    public void check(Scoreboard board) {
        for (Subject subject : subjects) {
            Growth growth = growth(length -> Tally.of(listener -> subject.run(length, listener)));
            Tally extra = growth.extra();
            String measured = extra.bytes() + " B for " + extra.events() + " more events";
            if (!growth.isSteady()) {
                measured += (growth.cameInSteps() ? ", in a few steps" : "") + (growth.fades() ? " that fade" : "")
                        + "; most of it "
                        + Sites.largestGrowth(
                                listener -> subject.run(growth.shortLength(), listener),
                                listener -> subject.run(LONGER * growth.shortLength(), listener));
            }
            String work = "Bytes an event: " + subject.label();
            if (growth.fades()) {
                board.note(work, measured, growth.figure());
            } else {
                board.atMost(work, measured, growth.figure(), MOST_BYTES_PER_EVENT);
            }
        }
    }

    static Growth growth(IntFunction<Tally> runOfLength) {
        // The probe also loads the classes, which would otherwise count against the shorter run.
        long probed = Math.max(1, runOfLength.apply(PROBE_LENGTH).events());
        int length = Math.clamp(PROBE_LENGTH * SHORT_EVENTS / probed, PROBE_LENGTH, 1000);
        Tally shorter = runOfLength.apply(length);
        double firstBytesPerEvent = 0;
        for (int attempt = 1; ; attempt++) {
            Tally longer = runOfLength.apply(LONGER * length);
            Tally extra = longer.minus(shorter);
            if (extra.bytesPerEvent() < -MOST_BYTES_PER_EVENT) {
                // The shorter run ran colder code: the Vector API allocates until it is compiled.
                extra = longer.minus(runOfLength.apply(length));
            }
            if (extra.events() <= 0) {
                throw new IllegalStateException("the longer run had no more events than the shorter");
            }
            if (attempt == 1) {
                firstBytesPerEvent = extra.bytesPerEvent();
            }
            Growth growth = new Growth(extra, length, firstBytesPerEvent);
            if (growth.isSteady() || attempt == ATTEMPTS) {
                return growth;
            }
            length *= LONGER;
            shorter = longer;
        }
    }
}
