package org.rankwarp.internal.kernels.reduction;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers at any offset of a byte array, in the processor's byte order. */
public final class Bytes {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.nativeOrder());
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private Bytes() {}

    /** An integer of 1, 2, 4 or 8 bytes, with its sign extended. */
    public static long getInteger(byte[] bytes, int at, int sizeBytes) {
        return switch (sizeBytes) {
            case 1 -> bytes[at];
            case 2 -> (short) SHORTS.get(bytes, at);
            case 4 -> (int) INTS.get(bytes, at);
            default -> getLong(bytes, at);
        };
    }

    public static void putInteger(byte[] bytes, int at, int sizeBytes, long value) {
        switch (sizeBytes) {
            case 1 -> bytes[at] = (byte) value;
            case 2 -> SHORTS.set(bytes, at, (short) value);
            case 4 -> INTS.set(bytes, at, (int) value);
            default -> putLong(bytes, at, value);
        }
    }

    public static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void putLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    public static float getFloat(byte[] bytes, int at) {
        return Float.intBitsToFloat((int) INTS.get(bytes, at));
    }

    public static void putFloat(byte[] bytes, int at, float value) {
        INTS.set(bytes, at, Float.floatToRawIntBits(value));
    }

    public static double getDouble(byte[] bytes, int at) {
        return Double.longBitsToDouble(getLong(bytes, at));
    }

    public static void putDouble(byte[] bytes, int at, double value) {
        putLong(bytes, at, Double.doubleToRawLongBits(value));
    }

    /** Copies 8 to 16 bytes as two words, which may overlap each other. */
    static void copyTwoWords(byte[] from, int fromAt, byte[] to, int toAt, int sizeBytes) {
        int lastAt = sizeBytes - Long.BYTES;
        putLong(to, toAt, getLong(from, fromAt));
        putLong(to, toAt + lastAt, getLong(from, fromAt + lastAt));
    }

    /** Like arraycopy, whose call costs more than moving one number does. */
    static void copy(byte[] from, int fromAt, byte[] to, int toAt, int sizeBytes) {
        switch (sizeBytes) {
            case 4 -> INTS.set(to, toAt, (int) INTS.get(from, fromAt));
            case 8 -> putLong(to, toAt, getLong(from, fromAt));
            default -> System.arraycopy(from, fromAt, to, toAt, sizeBytes);
        }
    }
}
