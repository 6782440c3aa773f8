package org.rankwarp.internal.mpi.datatype;

/** The least and the greatest of a set of displacements in bytes. */
record Span(long low, long high) {
    static final Span EMPTY = new Span(Long.MAX_VALUE, Long.MIN_VALUE);

    boolean isEmpty() {
        return low > high;
    }

    Span union(Span other) {
        return other.isEmpty() ? this : new Span(Math.min(low, other.low), Math.max(high, other.high));
    }

    Span shifted(long bytes) {
        return isEmpty() ? this : new Span(Checked.add(low, bytes), Checked.add(high, bytes));
    }

    Span repeated(long count, long strideBytes) {
        return count == 0 || isEmpty() ? EMPTY : union(shifted(Checked.multiply(count - 1, strideBytes)));
    }
}
