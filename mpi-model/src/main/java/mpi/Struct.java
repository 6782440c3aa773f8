package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Describes a record in a byte buffer. A subclass adds its fields, which follow each other without padding unless
 * {@link #setOffset} leaves some, and gives them names in its own {@link Data}. Each add returns the field's offset.
 * Ranks may share one instance.
 */
@SuppressWarnings("TypeParameterUnusedInFormals") // Open MPI's signatures.
public abstract class Struct {
    private final StructFields fields;

    public Struct() {
        this.fields = new StructFields(null);
    }

    Struct(Datatype pair) {
        this.fields = new StructFields(pair);
    }

    protected abstract Data newData();

    /** In bytes, with the padding at the end. */
    public final int getExtent() throws MPIException {
        return fields.extentBytes();
    }

    /** The committed datatype. */
    public final Datatype getType() throws MPIException {
        return fields.type();
    }

    public final <T extends Data> T getData(ByteBuffer buffer) throws MPIException {
        return getData(buffer, 0);
    }

    public final <T extends Data> T getData(ByteBuffer buffer, int index) throws MPIException {
        return dataAt(buffer, Math.multiplyExact(index, fields.extentBytes()));
    }

    public final <T extends Data> T getData(byte[] array) throws MPIException {
        return getData(array, 0);
    }

    public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
        return getData(ByteBuffer.wrap(array).order(ByteOrder.nativeOrder()), index);
    }

    @SuppressWarnings("unchecked")
    private <T extends Data> T dataAt(ByteBuffer buffer, int startBytes) {
        Data data = newData();
        data.buffer = buffer;
        data.startBytes = startBytes;
        return (T) data;
    }

    /** Puts the next field at an offset, which must not be inside the fields so far. */
    public final Struct setOffset(int offset) {
        fields.skipTo(offset);
        return this;
    }

    public final int addByte() {
        return addByte(1);
    }

    public final int addByte(int length) {
        return fields.add(MPI.BYTE, length);
    }

    public final int addChar() {
        return addChar(1);
    }

    public final int addChar(int length) {
        return fields.add(MPI.CHAR, length);
    }

    public final int addShort() {
        return addShort(1);
    }

    public final int addShort(int length) {
        return fields.add(MPI.SHORT, length);
    }

    public final int addInt() {
        return addInt(1);
    }

    public final int addInt(int length) {
        return fields.add(MPI.INT, length);
    }

    public final int addLong() {
        return addLong(1);
    }

    public final int addLong(int length) {
        return fields.add(MPI.LONG, length);
    }

    public final int addFloat() {
        return addFloat(1);
    }

    public final int addFloat(int length) {
        return fields.add(MPI.FLOAT, length);
    }

    public final int addDouble() {
        return addDouble(1);
    }

    public final int addDouble(int length) {
        return fields.add(MPI.DOUBLE, length);
    }

    public final int addStruct(Struct struct) throws MPIException {
        return addStruct(struct, 1);
    }

    public final int addStruct(Struct struct, int length) throws MPIException {
        return fields.add(struct.fields, length);
    }

    public final int addData(Datatype type) throws MPIException {
        return addData(type, 1);
    }

    public final int addData(Datatype type, int length) throws MPIException {
        return fields.add(type, length);
    }

    /** A view of one record. A field is named by its offset, and an index picks an element of an array field. */
    @SuppressWarnings({"ClassCanBeStatic", "NullAway.Init"}) // An inner class in Open MPI, which getData fills in.
    public abstract class Data {
        private ByteBuffer buffer;
        private int startBytes;

        /** The buffer from this record on. */
        public final ByteBuffer getBuffer() {
            return from(startBytes);
        }

        protected final ByteBuffer getBuffer(Datatype type, int field) {
            return from(startBytes + field);
        }

        protected final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
            return from(position(field, index, Math.toIntExact(type.layout().extentBytes())));
        }

        protected final <S extends Struct, D extends Data> D getData(S struct, int field) {
            return getData(struct, field, 0);
        }

        protected final <S extends Struct, D extends Data> D getData(S struct, int field, int index) {
            Struct inner = struct;
            return inner.dataAt(buffer, position(field, index, inner.fields.extentBytes()));
        }

        protected final byte getByte(int field) {
            return getByte(field, 0);
        }

        protected final byte getByte(int field, int index) {
            return buffer.get(position(field, index, Byte.BYTES));
        }

        protected final void putByte(int field, byte value) {
            putByte(field, 0, value);
        }

        protected final void putByte(int field, int index, byte value) {
            buffer.put(position(field, index, Byte.BYTES), value);
        }

        protected final char getChar(int field) {
            return getChar(field, 0);
        }

        protected final char getChar(int field, int index) {
            return buffer.getChar(position(field, index, Character.BYTES));
        }

        protected final void putChar(int field, char value) {
            putChar(field, 0, value);
        }

        protected final void putChar(int field, int index, char value) {
            buffer.putChar(position(field, index, Character.BYTES), value);
        }

        protected final short getShort(int field) {
            return getShort(field, 0);
        }

        protected final short getShort(int field, int index) {
            return buffer.getShort(position(field, index, Short.BYTES));
        }

        protected final void putShort(int field, short value) {
            putShort(field, 0, value);
        }

        protected final void putShort(int field, int index, short value) {
            buffer.putShort(position(field, index, Short.BYTES), value);
        }

        protected final int getInt(int field) {
            return getInt(field, 0);
        }

        protected final int getInt(int field, int index) {
            return buffer.getInt(position(field, index, Integer.BYTES));
        }

        protected final void putInt(int field, int value) {
            putInt(field, 0, value);
        }

        protected final void putInt(int field, int index, int value) {
            buffer.putInt(position(field, index, Integer.BYTES), value);
        }

        protected final long getLong(int field) {
            return getLong(field, 0);
        }

        protected final long getLong(int field, int index) {
            return buffer.getLong(position(field, index, Long.BYTES));
        }

        protected final void putLong(int field, long value) {
            putLong(field, 0, value);
        }

        protected final void putLong(int field, int index, long value) {
            buffer.putLong(position(field, index, Long.BYTES), value);
        }

        protected final float getFloat(int field) {
            return getFloat(field, 0);
        }

        protected final float getFloat(int field, int index) {
            return buffer.getFloat(position(field, index, Float.BYTES));
        }

        protected final void putFloat(int field, float value) {
            putFloat(field, 0, value);
        }

        protected final void putFloat(int field, int index, float value) {
            buffer.putFloat(position(field, index, Float.BYTES), value);
        }

        protected final double getDouble(int field) {
            return getDouble(field, 0);
        }

        protected final double getDouble(int field, int index) {
            return buffer.getDouble(position(field, index, Double.BYTES));
        }

        protected final void putDouble(int field, double value) {
            putDouble(field, 0, value);
        }

        protected final void putDouble(int field, int index, double value) {
            buffer.putDouble(position(field, index, Double.BYTES), value);
        }

        private int position(int field, int index, int strideBytes) {
            return startBytes + field + index * strideBytes;
        }

        private ByteBuffer from(int position) {
            return position == 0 ? buffer : MPI.slice(buffer, position);
        }
    }
}
