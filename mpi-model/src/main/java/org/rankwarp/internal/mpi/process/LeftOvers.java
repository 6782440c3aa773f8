package org.rankwarp.internal.mpi.process;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.mpi.outcome.Abort;
import org.rankwarp.internal.mpi.outcome.MpiOutcome;

/** Tells where programs stand still, and which messages nobody received. */
final class LeftOvers {
    private static final int MOST_LINES = 12;

    private final List<String> lines = new ArrayList<>();
    private long count;
    private long unlisted;
    private String last = "";
    private int firstRank;
    private int lastRank;

    private LeftOvers() {}

    static MpiOutcome amend(MpiOutcome outcome, RankProcess[] processes, @Nullable Abort abort) {
        LeftOvers blocked = new LeftOvers();
        LeftOvers unreceived = new LeftOvers();
        for (RankProcess process : processes) {
            if (process.isRunning()) {
                blocked.add(process.number(), "waiting in " + process.describeWait());
            }
            process.driver().ranks().look(process.universe().placement().slotOf(process.number()));
            process.mailbox()
                    .forEachUnreceived(envelope -> unreceived.add(
                            process.number(),
                            "a message from rank " + envelope.sender() + " with tag " + envelope.tag()));
        }
        return new MpiOutcome(
                outcome.endTimePs(),
                outcome.messages(),
                outcome.bytes(),
                outcome.digest(),
                outcome.meanSplit(),
                outcome.slowestRank(),
                outcome.slowestSplit(),
                outcome.unfinishedRanks(),
                blocked.lines(),
                unreceived.count,
                unreceived.lines(),
                abort);
    }

    /** Neighbouring ranks with the same text share a line. */
    private void add(int rank, String text) {
        count++;
        if (text.equals(last) && rank <= lastRank + 1) {
            lastRank = rank;
            lines.set(
                    lines.size() - 1, (rank == firstRank ? "rank " : "ranks " + firstRank + "-") + rank + ": " + text);
        } else if (lines.size() < MOST_LINES) {
            lines.add("rank " + rank + ": " + text);
            last = text;
            firstRank = rank;
            lastRank = rank;
        } else {
            unlisted++;
        }
    }

    private List<String> lines() {
        if (unlisted > 0) {
            lines.add("and " + Quantities.formatCount(unlisted) + " more");
        }
        return List.copyOf(lines);
    }
}
