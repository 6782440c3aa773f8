package org.rankwarp.internal.mpi.protocol.posting;

import java.util.Arrays;
import org.rankwarp.internal.mpi.protocol.Matching;

/** The global step's messages, from a send until it is both matched and delivered. Numbers are reused. */
final class Messages {
    static final int SIZE_BYTES = 0;

    /** The sender's creator word of the posting, which makes the keys of the answers unique. */
    static final int CREATOR = 1;

    static final int RECEIVER = 2;
    static final int SEND_OPERATION = 3;

    /** The matching receive's operation, {@link Matching#NO_RECEIVE} or {@link #DELIVERED}. */
    static final int RECEIVE_OPERATION = 4;

    /** When the step learnt of the send. */
    static final int KNOWN_PS = 5;

    /** The data came before any receive matched it. */
    static final long DELIVERED = -2;

    private static final int WORDS = 6;

    private long[] words = new long[WORDS << 10];
    private int[] spare = new int[1 << 10];
    private int spareCount;
    private int limit;

    int create(long creator, int receiver, long sizeBytes, long knownPs, long sendOperation) {
        int message = spareCount > 0 ? spare[--spareCount] : extend();
        int at = message * WORDS;
        words[at + SIZE_BYTES] = sizeBytes;
        words[at + CREATOR] = creator;
        words[at + RECEIVER] = receiver;
        words[at + SEND_OPERATION] = sendOperation;
        words[at + KNOWN_PS] = knownPs;
        return message;
    }

    long get(int message, int word) {
        return words[message * WORDS + word];
    }

    void setReceive(int message, long operation) {
        words[message * WORDS + RECEIVE_OPERATION] = operation;
    }

    void free(int message) {
        spare[spareCount++] = message;
    }

    private int extend() {
        if (limit == spare.length) {
            spare = new int[limit + limit / 2];
            words = Arrays.copyOf(words, Math.multiplyExact(spare.length, WORDS));
        }
        return limit++;
    }
}
