package org.rankwarp.internal.mpi.datatype;

import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** Arithmetic on sizes and displacements, where overflow is the program's error. */
final class Checked {
    private Checked() {}

    static long add(long a, long b) {
        long sum = a + b;
        if (((a ^ sum) & (b ^ sum)) < 0) {
            throw overflow();
        }
        return sum;
    }

    static long subtract(long a, long b) {
        long difference = a - b;
        if (((a ^ b) & (a ^ difference)) < 0) {
            throw overflow();
        }
        return difference;
    }

    static long multiply(long a, long b) {
        long product = a * b;
        if (Math.multiplyHigh(a, b) != product >> 63) {
            throw overflow();
        }
        return product;
    }

    static long count(long count) {
        if (count < 0) {
            throw new MpiError(ErrorClass.COUNT, "the count " + count + " is negative");
        }
        return count;
    }

    static void argument(boolean valid, String expectation) {
        if (!valid) {
            throw new MpiError(ErrorClass.ARG, expectation);
        }
    }

    private static MpiError overflow() {
        return new MpiError(ErrorClass.COUNT, "a size or a displacement does not fit in 64 bits");
    }
}
