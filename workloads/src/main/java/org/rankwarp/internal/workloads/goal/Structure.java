package org.rankwarp.internal.workloads.goal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.program.GraphShape;

/**
 * What decides a rank's shape, in a form that is quick to compare: the number of operations, a code for each, and for
 * each dependency the awaited signal and the waiting operation.
 */
final class Structure {
    private final int[] numbers;

    private Structure(int[] numbers) {
        this.numbers = numbers;
    }

    static int operationCode(byte kind, int cpu, int nic) {
        return kind | cpu << 8 | nic << 16;
    }

    static byte kind(int operationCode) {
        return (byte) operationCode;
    }

    /** The start or the end of an operation, numbered as in a shape's edge lists. */
    static int signal(int operation, boolean done) {
        return 2 * operation + (done ? 1 : 0);
    }

    /** The block's structure, or null if a dependency names a label that has no operation. */
    static @Nullable Structure of(Block block) {
        int[] numbers = new int[1 + block.operationCount + 2 * block.dependencyCount];
        numbers[0] = block.operationCount;
        System.arraycopy(block.codes, 0, numbers, 1, block.operationCount);
        int next = 1 + block.operationCount;
        for (int i = 0; i < block.dependencyCount; i++) {
            int awaited = block.labels.operation(block.awaitedLabel(i));
            int waiting = block.labels.operation(block.waitingLabels[i]);
            if (awaited == LabelTable.UNDEFINED || waiting == LabelTable.UNDEFINED) {
                return null;
            }
            numbers[next++] = signal(awaited, (block.awaitedSignals[i] & 1) != 0);
            numbers[next++] = waiting;
        }
        return new Structure(numbers);
    }

    /** The block's first dependencies as a graph with one node for each label, defined or not. */
    static Structure ofLabels(Block block, int dependencyCount) {
        int labelCount = block.labels.count();
        int[] numbers = new int[1 + labelCount + 2 * dependencyCount];
        numbers[0] = labelCount;
        for (int i = 0; i < dependencyCount; i++) {
            numbers[1 + labelCount + 2 * i] = block.awaitedSignals[i];
            numbers[2 + labelCount + 2 * i] = block.waitingLabels[i];
        }
        return new Structure(numbers);
    }

    GraphShape toShape() {
        int count = numbers[0];
        byte[] kinds = new byte[count];
        byte[] cpus = new byte[count];
        byte[] nics = new byte[count];
        for (int operation = 0; operation < count; operation++) {
            int code = numbers[1 + operation];
            kinds[operation] = kind(code);
            cpus[operation] = (byte) (code >> 8);
            nics[operation] = (byte) (code >> 16);
        }
        // A counting sort, filled from the back, which keeps each signal's edges in the order of their lines.
        int[] starts = new int[2 * count + 1];
        for (int i = 1 + count; i < numbers.length; i += 2) {
            starts[numbers[i]]++;
        }
        for (int signal = 1; signal < starts.length; signal++) {
            starts[signal] += starts[signal - 1];
        }
        int[] dependents = new int[starts[2 * count]];
        for (int i = numbers.length - 2; i > count; i -= 2) {
            dependents[--starts[numbers[i]]] = numbers[i + 1];
        }
        return new GraphShape(kinds, cpus, Arrays.equals(cpus, nics) ? cpus : nics, starts, dependents);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Structure that && Arrays.equals(numbers, that.numbers);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(numbers);
    }
}
