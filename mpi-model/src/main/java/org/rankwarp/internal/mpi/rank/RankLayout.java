package org.rankwarp.internal.mpi.rank;

/**
 * The words of one rank: a fixed head, the driver's two words, a clock per CPU, and then the protocol's own.
 *
 * @param sendClocks whether the protocol's words begin with a clock per NIC, which the release of a send waits for
 */
public record RankLayout(int cpuCount, int nicCount, int protocolWords, boolean sendClocks) {
    public static final int DIGEST = 0;
    public static final int COMPUTE_PS = 1;
    public static final int OVERHEAD_PS = 2;

    /** The queue of posted receives (high), and that of unexpected messages (low). */
    public static final int QUEUES = 3;

    /** Half a word for the protocol (high), and the count of events that the rank has created (low). */
    public static final int PROTOCOL_AND_COUNTER = 4;

    public static final int DRIVER = 5;
    public static final int FIRST_CPU = DRIVER + 2;

    public int firstProtocolWord() {
        return FIRST_CPU + cpuCount;
    }

    public int words() {
        return firstProtocolWord() + protocolWords;
    }
}
