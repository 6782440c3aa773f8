package org.rankwarp.internal.mpi.tool.profile;

import org.jspecify.annotations.Nullable;

/** The two ends of one message. Either may finish first in the host's time, and the second does the sum. */
final class Passage {
    private final long sentPs;
    private long postedPs;
    private long matchedPs = Long.MAX_VALUE;
    private @Nullable Wait sender;
    private long sendDonePs;

    Passage(long sentPs) {
        this.sentPs = sentPs;
    }

    void explainToReceiver(Wait wait) {
        wait.peerBeganAt(sentPs);
    }

    synchronized void explainToSender(Wait wait, long donePs) {
        sender = wait;
        sendDonePs = donePs;
        settle();
    }

    synchronized void match(long receivePostedPs, long timePs) {
        postedPs = receivePostedPs;
        matchedPs = timePs;
        settle();
    }

    /** A send that was done before its match did not wait for the receiver. */
    private void settle() {
        if (sender != null && matchedPs < sendDonePs) {
            sender.peerBeganAt(postedPs);
        }
    }
}
