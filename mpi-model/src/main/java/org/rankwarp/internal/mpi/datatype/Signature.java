package org.rankwarp.internal.mpi.datatype;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The sequence of basic types in some items of a datatype. Comparisons go by fingerprints, so they never expand it; the
 * price is a chance of the order of 2^-61 times the length that a difference is missed.
 */
public final class Signature {
    private final Shape shape;

    Signature(Shape shape) {
        this.shape = shape;
    }

    public long length() {
        return shape.totals.elements();
    }

    public Predefined elementAt(long index) {
        return shape.elementAt(Objects.checkIndex(index, length()));
    }

    /** Whether a receive of the other signature fits a send of this one. */
    public boolean isPrefixOf(Signature other) {
        return length() <= other.length() && agreeOn(other, length());
    }

    /** The index of the first elements that differ, or -1 if one signature begins with the other. */
    public long firstDifference(Signature other) {
        long differing = Math.min(length(), other.length());
        if (agreeOn(other, differing)) {
            return -1;
        }
        long agreeing = 0;
        while (differing - agreeing > 1) {
            long middle = (agreeing + differing) >>> 1;
            if (agreeOn(other, middle)) {
                agreeing = middle;
            } else {
                differing = middle;
            }
        }
        return agreeing;
    }

    private boolean agreeOn(Signature other, long elements) {
        return shape.leading(elements, false).fingerprint().hash()
                == other.shape.leading(elements, false).fingerprint().hash();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Signature signature && length() == signature.length() && isPrefixOf(signature);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(shape.totals.fingerprint().hash());
    }
}
