package mpi;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/** A view of one {@link MPI#FLOAT_COMPLEX} in an array or a buffer. An index counts complex numbers. */
public final class FloatComplex {
    private final FloatBuffer parts;
    private final int realIndex;

    private FloatComplex(FloatBuffer parts, int realIndex) {
        this.parts = parts;
        this.realIndex = realIndex;
    }

    public static FloatComplex get(FloatBuffer buffer) {
        return get(buffer, 0);
    }

    public static FloatComplex get(FloatBuffer buffer, int index) {
        return new FloatComplex(buffer, Math.multiplyExact(2, index));
    }

    public static FloatComplex get(float[] array) {
        return get(array, 0);
    }

    public static FloatComplex get(float[] array, int index) {
        return get(FloatBuffer.wrap(array), index);
    }

    public static FloatComplex get(ByteBuffer buffer) {
        return get(buffer, 0);
    }

    public static FloatComplex get(ByteBuffer buffer, int index) {
        return get(buffer.asFloatBuffer(), index);
    }

    public float getReal() {
        return parts.get(realIndex);
    }

    public float getImag() {
        return parts.get(realIndex + 1);
    }

    public void putReal(float real) {
        parts.put(realIndex, real);
    }

    public void putImag(float imag) {
        parts.put(realIndex + 1, imag);
    }

    /** The storage from this number on. */
    public FloatBuffer getBuffer() {
        return realIndex == 0 ? parts : MPI.slice(parts, realIndex);
    }
}
