package org.rankwarp.internal.bench.peers;

import static org.rankwarp.internal.bench.harness.Scoreboard.against;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Scoreboard;

/** What the comparisons of whole processes share: both sides must predict the same time, or there is no ratio. */
final class Race {
    /** How many times the peer's speed rankwarp aims for, and the least that it is held to. */
    record Aim(double target, double floor) {}

    private Race() {}

    static void requireAgreement(Finished own, double peerEndPs, double relative) {
        double endPs = own.field("end_time_ps");
        if (Math.abs(endPs - peerEndPs) > relative * peerEndPs) {
            throw new IllegalStateException(
                    "rankwarp predicts " + (long) endPs + " ps, but its peer " + Math.round(peerEndPs) + " ps");
        }
    }

    static void report(Scoreboard board, String work, Finished own, double peerS, @Nullable Aim aim) {
        String measured = against(own.wallS(), peerS, "s");
        double ratio = peerS / own.wallS();
        if (aim == null) {
            board.note(work, measured, ratio);
        } else {
            board.atLeast(work, measured, ratio, aim.target());
            board.atLeast("The same, against its floor", measured, ratio, aim.floor());
        }
    }
}
