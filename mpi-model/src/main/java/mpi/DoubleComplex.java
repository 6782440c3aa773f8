package mpi;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** A view of one {@link MPI#DOUBLE_COMPLEX} in an array or a buffer. An index counts complex numbers. */
public final class DoubleComplex {
    private final DoubleBuffer parts;
    private final int realIndex;

    private DoubleComplex(DoubleBuffer parts, int realIndex) {
        this.parts = parts;
        this.realIndex = realIndex;
    }

    public static DoubleComplex get(DoubleBuffer buffer) {
        return get(buffer, 0);
    }

    public static DoubleComplex get(DoubleBuffer buffer, int index) {
        return new DoubleComplex(buffer, Math.multiplyExact(2, index));
    }

    public static DoubleComplex get(double[] array) {
        return get(array, 0);
    }

    public static DoubleComplex get(double[] array, int index) {
        return get(DoubleBuffer.wrap(array), index);
    }

    public static DoubleComplex get(ByteBuffer buffer) {
        return get(buffer, 0);
    }

    public static DoubleComplex get(ByteBuffer buffer, int index) {
        return get(buffer.asDoubleBuffer(), index);
    }

    public double getReal() {
        return parts.get(realIndex);
    }

    public double getImag() {
        return parts.get(realIndex + 1);
    }

    public void putReal(double real) {
        parts.put(realIndex, real);
    }

    public void putImag(double imag) {
        parts.put(realIndex + 1, imag);
    }

    /** The storage from this number on. */
    public DoubleBuffer getBuffer() {
        return realIndex == 0 ? parts : MPI.slice(parts, realIndex);
    }
}
