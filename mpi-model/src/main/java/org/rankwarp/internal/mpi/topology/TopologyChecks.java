package org.rankwarp.internal.mpi.topology;

import java.util.Arrays;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** Argument checks that the topologies share. */
final class TopologyChecks {
    private TopologyChecks() {}

    static void rank(int rank, int size) {
        if (rank < 0 || rank >= size) {
            throw new MpiError(ErrorClass.RANK, "rank " + rank + " is not in a topology of " + size);
        }
    }

    static int[] copyOfRanks(int[] ranks, int count, int size) {
        int[] copy = copyOf(ranks, count, "ranks");
        for (int rank : copy) {
            rank(rank, size);
        }
        return copy;
    }

    static int[] copyOfNonNegative(int[] numbers, int count, String what) {
        int[] copy = copyOf(numbers, count, what);
        for (int number : copy) {
            if (number < 0) {
                throw new MpiError(ErrorClass.ARG, what + " cannot be negative, as " + number + " is");
            }
        }
        return copy;
    }

    private static int[] copyOf(int[] numbers, int count, String what) {
        if (numbers.length < count) {
            throw new MpiError(ErrorClass.ARG, count + " " + what + " are needed, but there are " + numbers.length);
        }
        return Arrays.copyOf(numbers, count);
    }
}
