package mpi;

/** Reaches the value and the index of an {@link MPI#INT2} in a byte buffer. */
public final class Int2 extends Struct {
    private static final int INDEX_OFFSET_BYTES = 4;

    Int2() {
        super(MPI.INT2);
    }

    @Override
    protected Data newData() {
        return new Data();
    }

    /** A view of one pair. */
    @SuppressWarnings("SameNameButDifferent") // Open MPI's name.
    public final class Data extends Struct.Data {
        public int getValue() {
            return getInt(0);
        }

        public int getIndex() {
            return getInt(INDEX_OFFSET_BYTES);
        }

        public void putValue(int value) {
            putInt(0, value);
        }

        public void putIndex(int index) {
            putInt(INDEX_OFFSET_BYTES, index);
        }
    }
}
