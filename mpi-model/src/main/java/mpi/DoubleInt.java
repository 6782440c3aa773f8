package mpi;

/** Reaches the value and the index of an {@link MPI#DOUBLE_INT} in a byte buffer. */
public final class DoubleInt extends Struct {
    private static final int INDEX_OFFSET_BYTES = 8;

    DoubleInt() {
        super(MPI.DOUBLE_INT);
    }

    @Override
    protected Data newData() {
        return new Data();
    }

    /** A view of one pair. */
    @SuppressWarnings("SameNameButDifferent") // Open MPI's name.
    public final class Data extends Struct.Data {
        public double getValue() {
            return getDouble(0);
        }

        public int getIndex() {
            return getInt(INDEX_OFFSET_BYTES);
        }

        public void putValue(double value) {
            putDouble(0, value);
        }

        public void putIndex(int index) {
            putInt(INDEX_OFFSET_BYTES, index);
        }
    }
}
