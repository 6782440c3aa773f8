package org.rankwarp.internal.workloads.goal;

import java.util.Arrays;

/** The statements of the block that is being read. One instance serves all blocks of a thread. */
final class Block {
    /** The most operations, and the most dependencies, of one rank. */
    static final int MAX_STATEMENTS = 1 << 27;

    private static final int FIRST_CAPACITY = 256;

    final LabelTable labels = new LabelTable();
    final NumberPlaces numbers = new NumberPlaces();

    int operationCount;
    /** As {@link Structure#operationCode} gives them. */
    int[] codes = new int[FIRST_CAPACITY];

    int[] peers = new int[FIRST_CAPACITY];
    long[] tags = new long[FIRST_CAPACITY];
    long[] amounts = new long[FIRST_CAPACITY];

    int dependencyCount;
    int[] waitingLabels = new int[FIRST_CAPACITY];
    /** As {@link Structure#signal} gives them, of labels. */
    int[] awaitedSignals = new int[FIRST_CAPACITY];

    long[] dependencyLines = new long[FIRST_CAPACITY];

    void clear() {
        labels.clear();
        numbers.intCount = 0;
        operationCount = 0;
        dependencyCount = 0;
    }

    boolean isOverLimit() {
        return operationCount > MAX_STATEMENTS || dependencyCount > MAX_STATEMENTS || labels.isFull();
    }

    /** Whether all statements of one window, with short labels, would leave it within the limit. */
    boolean hasRoomForWindow() {
        return Math.max(operationCount, dependencyCount) < MAX_STATEMENTS - LineWindow.MAX_LINE_BYTES;
    }

    void addOperation(int code, int peer, long tag, long amount) {
        if (operationCount == codes.length) {
            codes = Arrays.copyOf(codes, 2 * operationCount);
            peers = Arrays.copyOf(peers, 2 * operationCount);
            tags = Arrays.copyOf(tags, 2 * operationCount);
            amounts = Arrays.copyOf(amounts, 2 * operationCount);
        }
        codes[operationCount] = code;
        peers[operationCount] = peer;
        tags[operationCount] = tag;
        amounts[operationCount++] = amount;
    }

    void addDependency(int waitingLabel, int awaitedLabel, boolean untilDone, long line) {
        if (dependencyCount == waitingLabels.length) {
            waitingLabels = Arrays.copyOf(waitingLabels, 2 * dependencyCount);
            awaitedSignals = Arrays.copyOf(awaitedSignals, 2 * dependencyCount);
            dependencyLines = Arrays.copyOf(dependencyLines, 2 * dependencyCount);
        }
        waitingLabels[dependencyCount] = waitingLabel;
        awaitedSignals[dependencyCount] = Structure.signal(awaitedLabel, untilDone);
        dependencyLines[dependencyCount++] = line;
    }

    int awaitedLabel(int dependency) {
        return awaitedSignals[dependency] >> 1;
    }
}
