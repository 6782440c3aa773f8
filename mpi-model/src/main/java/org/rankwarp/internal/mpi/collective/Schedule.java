package org.rankwarp.internal.mpi.collective;

/**
 * A collective algorithm for a given member count and size, as a pure function from (member, step) to messages. A
 * member's step begins when its previous one is complete. Messages between two members match in the order of sending.
 */
public interface Schedule extends Steps {
    /** A short cut for where reducing takes no time: that index, or the next if its step is known to be a reduction. */
    default int skipReduction(int member, int index) {
        return index;
    }

    /** The messages of all members together. */
    long messageCount();

    /** About the most messages that are under way or waiting at one time. */
    long peakMessageCount();

    /** No message is larger. */
    long largestMessageBytes();
}
