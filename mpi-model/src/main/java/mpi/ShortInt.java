package mpi;

/** Reaches the value and the index of an {@link MPI#SHORT_INT} in a byte buffer. */
public final class ShortInt extends Struct {
    private static final int INDEX_OFFSET_BYTES = 4;

    ShortInt() {
        super(MPI.SHORT_INT);
    }

    @Override
    protected Data newData() {
        return new Data();
    }

    /** A view of one pair. */
    @SuppressWarnings("SameNameButDifferent") // Open MPI's name.
    public final class Data extends Struct.Data {
        public short getValue() {
            return getShort(0);
        }

        public int getIndex() {
            return getInt(INDEX_OFFSET_BYTES);
        }

        public void putValue(short value) {
            putShort(0, value);
        }

        public void putIndex(int index) {
            putInt(INDEX_OFFSET_BYTES, index);
        }
    }
}
