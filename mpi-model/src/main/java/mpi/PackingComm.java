package mpi;

import org.rankwarp.internal.mpi.call.Operators;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

/** The calls on data that stay within one rank. Packing and unpacking return the position after the data. */
abstract class PackingComm extends CommBase {
    PackingComm(int handle) {
        super(handle);
    }

    public final int pack(Object source, int count, Datatype type, byte[] packed, int position) throws MPIException {
        try {
            return (int)
                    Datatype.types().pack(type.memory(source), count, type.handle, Memory.of(packed), position, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final int unpack(byte[] packed, int position, Object target, int count, Datatype type) throws MPIException {
        try {
            return (int) Datatype.types()
                    .unpack(Memory.of(packed), position, type.memory(target), count, type.handle, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final int packSize(int count, Datatype type) throws MPIException {
        try {
            return narrowed(Datatype.types().packSizeBytes(count, type.handle, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** The one representation is "external32". */
    public static int packExternal(
            String representation, Object source, int count, Datatype type, byte[] packed, int position)
            throws MPIException {
        try {
            Memory from = type.memory(source);
            return (int) Datatype.types()
                    .packExternal(representation, from, count, type.handle, Memory.of(packed), position);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static int unpackExternal(
            String representation, byte[] packed, int position, Object target, int count, Datatype type)
            throws MPIException {
        try {
            Memory to = type.memory(target);
            return (int) Datatype.types()
                    .unpackExternal(representation, Memory.of(packed), position, to, count, type.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static int packExternalSize(String representation, int count, Datatype type) throws MPIException {
        try {
            return narrowed(Datatype.types().packExternalSizeBytes(representation, count, type.handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Sets {@code inOut} to {@code in op inOut}. */
    public static void reduceLocal(Object in, Object inOut, int count, Datatype type, Op op) throws MPIException {
        try {
            Binding.chapter(Operators.class)
                    .reduceLocal(type.memory(in), type.memory(inOut), count, type.handle, op.handle());
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    private static int narrowed(long sizeBytes) {
        return sizeBytes > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) sizeBytes;
    }
}
