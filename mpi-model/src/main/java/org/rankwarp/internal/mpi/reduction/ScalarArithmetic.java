package org.rankwarp.internal.mpi.reduction;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.rankwarp.internal.mpi.datatype.Family;
import org.rankwarp.internal.mpi.datatype.Predefined;
import org.rankwarp.internal.mpi.datatype.Scalar;

/** The reference arithmetic. Integers wrap around, and of values that tie or are unordered the left one stays. */
public enum ScalarArithmetic implements Arithmetic {
    INSTANCE;

    @Override
    public void combine(PredefinedOperator operator, Predefined type, byte[] leftBytes, byte[] rightBytes) {
        ByteBuffer left = ByteBuffer.wrap(leftBytes).order(ByteOrder.nativeOrder());
        ByteBuffer right = ByteBuffer.wrap(rightBytes).order(ByteOrder.nativeOrder());
        Scalar scalar = type.scalar();
        if (type.family() == Family.PAIR) {
            pairs(operator == PredefinedOperator.MAXLOC, type, left, right);
        } else if (type.family() == Family.COMPLEX && operator == PredefinedOperator.PROD) {
            complexProducts(scalar, left, right);
        } else {
            switch (scalar) {
                case FLOAT32 -> floats(operator, left, right);
                case FLOAT64 -> doubles(operator, left, right);
                case FLOAT80, FLOAT128 -> wideFloats(operator, scalar, left, right);
                default -> integers(operator, scalar, left, right);
            }
        }
    }

    private static void doubles(PredefinedOperator operator, ByteBuffer left, ByteBuffer right) {
        for (int at = 0; at < right.capacity(); at += Double.BYTES) {
            double a = left.getDouble(at);
            double v = right.getDouble(at);
            double result = switch (operator) {
                case MAX -> v > a ? v : a;
                case MIN -> v < a ? v : a;
                case SUM -> canonical(a + v);
                default -> canonical(a * v);
            };
            right.putDouble(at, result);
        }
    }

    private static void floats(PredefinedOperator operator, ByteBuffer left, ByteBuffer right) {
        for (int at = 0; at < right.capacity(); at += Float.BYTES) {
            float a = left.getFloat(at);
            float v = right.getFloat(at);
            float result = switch (operator) {
                case MAX -> v > a ? v : a;
                case MIN -> v < a ? v : a;
                case SUM -> canonical(a + v);
                default -> canonical(a * v);
            };
            right.putFloat(at, result);
        }
    }

    /** Which NaN an operation yields depends on the processor and on how the compiler orders the operands. */
    private static double canonical(double value) {
        return Double.isNaN(value) ? Double.NaN : value;
    }

    private static float canonical(float value) {
        return Float.isNaN(value) ? Float.NaN : value;
    }

    private static void wideFloats(PredefinedOperator operator, Scalar scalar, ByteBuffer left, ByteBuffer right) {
        for (int at = 0; at < right.capacity(); at += scalar.sizeBytes()) {
            WideFloat a = WideFloat.read(scalar, left, at);
            WideFloat v = WideFloat.read(scalar, right, at);
            WideFloat result = switch (operator) {
                case MAX -> v.exceeds(a) ? v : a;
                case MIN -> a.exceeds(v) ? v : a;
                case SUM -> a.plus(v);
                default -> a.times(v);
            };
            result.write(right, at);
        }
    }

    private static void integers(PredefinedOperator operator, Scalar scalar, ByteBuffer left, ByteBuffer right) {
        int sizeBytes = scalar.sizeBytes();
        // Flipping the top bit turns the unsigned order into the signed one, also after sign extension.
        long flip = scalar.isSignedInteger() ? 0 : Long.MIN_VALUE;
        for (int at = 0; at < right.capacity(); at += sizeBytes) {
            long a = integer(left, at, sizeBytes);
            long v = integer(right, at, sizeBytes);
            long result = switch (operator) {
                case MAX -> (v ^ flip) > (a ^ flip) ? v : a;
                case MIN -> (v ^ flip) < (a ^ flip) ? v : a;
                case SUM -> a + v;
                case PROD -> a * v;
                case LAND -> a != 0 && v != 0 ? 1 : 0;
                case LOR -> a != 0 || v != 0 ? 1 : 0;
                case LXOR -> (a != 0) != (v != 0) ? 1 : 0;
                case BAND -> a & v;
                case BOR -> a | v;
                default -> a ^ v;
            };
            switch (sizeBytes) {
                case 1 -> right.put(at, (byte) result);
                case 2 -> right.putShort(at, (short) result);
                case 4 -> right.putInt(at, (int) result);
                default -> right.putLong(at, result);
            }
        }
    }

    private static long integer(ByteBuffer bytes, int at, int sizeBytes) {
        return switch (sizeBytes) {
            case 1 -> bytes.get(at);
            case 2 -> bytes.getShort(at);
            case 4 -> bytes.getInt(at);
            default -> bytes.getLong(at);
        };
    }

    private static void complexProducts(Scalar scalar, ByteBuffer left, ByteBuffer right) {
        for (int real = 0; real < right.capacity(); real += 2 * scalar.sizeBytes()) {
            int imaginary = real + scalar.sizeBytes();
            if (scalar == Scalar.FLOAT32) {
                float a = left.getFloat(real);
                float b = left.getFloat(imaginary);
                float c = right.getFloat(real);
                float d = right.getFloat(imaginary);
                right.putFloat(real, canonical(a * c - b * d)).putFloat(imaginary, canonical(a * d + b * c));
            } else if (scalar == Scalar.FLOAT64) {
                double a = left.getDouble(real);
                double b = left.getDouble(imaginary);
                double c = right.getDouble(real);
                double d = right.getDouble(imaginary);
                right.putDouble(real, canonical(a * c - b * d)).putDouble(imaginary, canonical(a * d + b * c));
            } else {
                WideFloat a = WideFloat.read(scalar, left, real);
                WideFloat b = WideFloat.read(scalar, left, imaginary);
                WideFloat c = WideFloat.read(scalar, right, real);
                WideFloat d = WideFloat.read(scalar, right, imaginary);
                a.times(c).plus(b.times(d).negated()).write(right, real);
                a.times(d).plus(b.times(c)).write(right, imaginary);
            }
        }
    }

    private static void pairs(boolean greatest, Predefined type, ByteBuffer left, ByteBuffer right) {
        int sizeBytes = type.sizeBytes();
        int valueBytes = type.value().sizeBytes();
        for (int at = 0; at < right.capacity(); at += sizeBytes) {
            boolean leftGreater = exceeds(type.scalar(), left, right, at);
            boolean rightGreater = exceeds(type.scalar(), right, left, at);
            boolean rightWins = leftGreater == rightGreater
                    ? exceeds(type.index().scalar(), left, right, at + valueBytes)
                    : rightGreater == greatest;
            if (!rightWins) {
                right.put(at, left, at, sizeBytes);
            }
        }
    }

    private static boolean exceeds(Scalar scalar, ByteBuffer one, ByteBuffer other, int at) {
        return switch (scalar) {
            case FLOAT32 -> one.getFloat(at) > other.getFloat(at);
            case FLOAT64 -> one.getDouble(at) > other.getDouble(at);
            case FLOAT80 -> WideFloat.read(scalar, one, at).exceeds(WideFloat.read(scalar, other, at));
            default -> integer(one, at, scalar.sizeBytes()) > integer(other, at, scalar.sizeBytes());
        };
    }
}
