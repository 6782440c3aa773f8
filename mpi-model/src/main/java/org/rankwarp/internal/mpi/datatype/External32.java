package org.rankwarp.internal.mpi.datatype;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

/** The standard's portable representation: big-endian, with fixed sizes, and long doubles as IEEE quadruples. */
public final class External32 {
    private static final int EXPONENT_MASK = 0x7fff;

    /** A quadruple's fraction has this many more bits than the x87's. */
    private static final int EXTRA_BITS = 49;

    private External32() {}

    public static long sizeBytes(long count, Datatype type) {
        return Checked.multiply(Checked.count(count), type.map.shape().totals.externalBytes());
    }

    /** An integer that is narrower in external32 keeps its low bytes. */
    public static byte[] pack(Memory source, long count, Datatype type) {
        ByteBuffer in = ByteBuffer.wrap(Packing.pack(source, count, type)).order(ByteOrder.nativeOrder());
        ByteBuffer out = ByteBuffer.wrap(Packing.newArray(sizeBytes(count, type)));
        type.walk(count, (element, displacementBytes, run) -> {
            for (long i = run * element.scalarCount(); i > 0; i--) {
                encode(element, in, out);
            }
            return true;
        });
        return out.array();
    }

    public static void unpack(byte[] external, Memory target, long count, Datatype type) {
        if (external.length < sizeBytes(count, type)) {
            throw new MpiError(ErrorClass.TRUNCATE, "the packed data ends before " + count + " items");
        }
        ByteBuffer in = ByteBuffer.wrap(external);
        ByteBuffer out =
                ByteBuffer.wrap(Packing.newArray(type.sizeBytes(count))).order(ByteOrder.nativeOrder());
        type.walk(count, (element, displacementBytes, run) -> {
            for (long i = run * element.scalarCount(); i > 0; i--) {
                decode(element, in, out);
            }
            return true;
        });
        Packing.unpack(out.array(), target, count, type);
    }

    private static void encode(Predefined element, ByteBuffer in, ByteBuffer out) {
        Scalar scalar = element.scalar();
        if (scalar.sizeBytes() <= Long.BYTES) {
            put(out, element.externalScalarBytes(), get(in, scalar.sizeBytes(), false));
            return;
        }
        long low = in.getLong();
        long high = in.getLong();
        if (scalar == Scalar.FLOAT80) {
            out.putLong((high << 48) | ((low << 1) >>> 16)).putLong(low << EXTRA_BITS);
        } else {
            out.putLong(high).putLong(low);
        }
    }

    private static void decode(Predefined element, ByteBuffer in, ByteBuffer out) {
        Scalar scalar = element.scalar();
        if (scalar.sizeBytes() <= Long.BYTES) {
            put(out, scalar.sizeBytes(), get(in, element.externalScalarBytes(), scalar.isSignedInteger()));
            return;
        }
        long high = in.getLong();
        long low = in.getLong();
        if (scalar == Scalar.FLOAT80) {
            putExtended(high, low, out);
        } else {
            out.putLong(low).putLong(high);
        }
    }

    /** Rounds a quadruple to the nearest extended number, with ties to even. */
    private static void putExtended(long high, long low, ByteBuffer out) {
        long signAndExponent = high >>> 48;
        long fraction = ((high << 16) >>> 1) | (low >>> EXTRA_BITS);
        long dropped = low & ((1L << EXTRA_BITS) - 1);
        if ((signAndExponent & EXPONENT_MASK) == EXPONENT_MASK) {
            // A NaN must not turn into infinity.
            fraction |= fraction == 0 && dropped != 0 ? 1 : 0;
        } else if (dropped + (fraction & 1) > 1L << (EXTRA_BITS - 1) && ++fraction < 0) {
            fraction = 0;
            signAndExponent++;
        }
        long integerBit = (signAndExponent & EXPONENT_MASK) == 0 ? 0 : Long.MIN_VALUE;
        out.putLong(integerBit | fraction).putLong(signAndExponent);
    }

    private static long get(ByteBuffer in, int sizeBytes, boolean signed) {
        return switch (sizeBytes) {
            case 1 -> in.get();
            case 2 -> signed ? in.getShort() : in.getChar();
            case 4 -> signed ? in.getInt() : Integer.toUnsignedLong(in.getInt());
            default -> in.getLong();
        };
    }

    private static void put(ByteBuffer out, int sizeBytes, long value) {
        switch (sizeBytes) {
            case 1 -> out.put((byte) value);
            case 2 -> out.putShort((short) value);
            case 4 -> out.putInt((int) value);
            default -> out.putLong(value);
        }
    }
}
