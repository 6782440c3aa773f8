package org.rankwarp.internal.kernel.record;

import java.util.Arrays;

/** Appends numbers to a growing array: seven bits a byte, the lowest first, with the sign as the lowest bit. */
public final class NumberWriter {
    /** The most bytes that one number takes. */
    private static final int LONGEST_BYTES = 10;

    private byte[] bytes = new byte[1 << 12];
    private int size;

    public void number(long value) {
        unsigned(zigzag(value));
    }

    public void unsigned(long value) {
        if (size + LONGEST_BYTES > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.multiplyExact(2, bytes.length));
        }
        size = putUnsigned(value, bytes, size);
    }

    /** As {@link #number}, into an array that has room. Returns the offset after it. */
    public static int putNumber(long value, byte[] out, int at) {
        return putUnsigned(zigzag(value), out, at);
    }

    private static long zigzag(long value) {
        return (value << 1) ^ (value >> (Long.SIZE - 1));
    }

    private static int putUnsigned(long value, byte[] out, int first) {
        int at = first;
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            out[at++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        out[at] = (byte) rest;
        return at + 1;
    }

    /** Every bit of it. The bytes are turned round, so that a round number is short. */
    public void real(double value) {
        unsigned(Long.reverseBytes(Double.doubleToRawLongBits(value)));
    }

    public void flag(boolean value) {
        unsigned(value ? 1 : 0);
    }

    /** Another writer's bytes after their length, so that a reader can pass over them. */
    public void nested(NumberWriter inner) {
        unsigned(inner.size);
        if (size + inner.size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.multiplyExact(2, Math.addExact(size, inner.size)));
        }
        System.arraycopy(inner.bytes, 0, bytes, size, inner.size);
        size += inner.size;
    }

    public int size() {
        return size;
    }

    /** The array, of which the first {@link #size} bytes count. */
    public byte[] bytes() {
        return bytes;
    }

    public void clear() {
        size = 0;
    }
}
