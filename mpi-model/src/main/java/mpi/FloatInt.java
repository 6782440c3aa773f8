package mpi;

/** Reaches the value and the index of an {@link MPI#FLOAT_INT} in a byte buffer. */
public final class FloatInt extends Struct {
    private static final int INDEX_OFFSET_BYTES = 4;

    FloatInt() {
        super(MPI.FLOAT_INT);
    }

    @Override
    protected Data newData() {
        return new Data();
    }

    /** A view of one pair. */
    @SuppressWarnings("SameNameButDifferent") // Open MPI's name.
    public final class Data extends Struct.Data {
        public float getValue() {
            return getFloat(0);
        }

        public int getIndex() {
            return getInt(INDEX_OFFSET_BYTES);
        }

        public void putValue(float value) {
            putFloat(0, value);
        }

        public void putIndex(int index) {
            putInt(INDEX_OFFSET_BYTES, index);
        }
    }
}
