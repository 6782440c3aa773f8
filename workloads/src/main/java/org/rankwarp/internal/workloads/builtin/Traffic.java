package org.rankwarp.internal.workloads.builtin;

/** The messages of one iteration: how many, about the most at one time, and the largest. */
record Traffic(long messageCount, long peakMessageCount, long largestMessageBytes) {
    /** Messages of one size that may all be under way at once. */
    static Traffic atOnce(long messageCount, long sizeBytes) {
        return new Traffic(messageCount, messageCount, messageCount == 0 ? 0 : sizeBytes);
    }
}
