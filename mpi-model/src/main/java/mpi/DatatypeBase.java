package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.DatatypeHandle;
import org.rankwarp.internal.mpi.call.Types;
import org.rankwarp.internal.mpi.datatype.Combiner;
import org.rankwarp.internal.mpi.datatype.Family;
import org.rankwarp.internal.mpi.datatype.Predefined;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.ElementKind;
import org.rankwarp.internal.mpi.memory.Memory;

/** A datatype's handle and its bounds, which count base elements: bytes for structs and pairs. */
abstract class DatatypeBase {
    int handle;
    final ElementKind base;
    private final org.rankwarp.internal.mpi.datatype.@Nullable Datatype layout;

    DatatypeBase(int handle, org.rankwarp.internal.mpi.datatype.@Nullable Datatype layout) {
        this.handle = handle;
        this.layout = layout;
        this.base = layout == null ? ElementKind.BYTE : baseOf(layout);
    }

    public final int getLb() throws MPIException {
        return elements(bounds().lowerBytes());
    }

    public final int getExtent() throws MPIException {
        return elements(bounds().extentBytes());
    }

    public final int getUb() throws MPIException {
        Types.Bounds bounds = bounds();
        return elements(bounds.lowerBytes() + bounds.extentBytes());
    }

    public final int getTrueLb() throws MPIException {
        return elements(trueBounds().lowerBytes());
    }

    public final int getTrueExtent() throws MPIException {
        return elements(trueBounds().extentBytes());
    }

    public final int getSize() throws MPIException {
        try {
            return elements(UserFunction.isRunning() ? layout().sizeBytes() : types().sizeBytes(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final boolean isNull() {
        return handle == DatatypeHandle.NULL;
    }

    static Types types() {
        return Binding.chapter(Types.class);
    }

    final org.rankwarp.internal.mpi.datatype.Datatype layout() {
        if (layout == null) {
            throw new IllegalArgumentException("MPI.DATATYPE_NULL has no layout");
        }
        return layout;
    }

    /** A buffer parameter of type Object. Open MPI takes a pair's bytes for elements of the array, and overruns it. */
    final Memory memory(@Nullable Object buffer) {
        Memory memory = Binding.memory(buffer);
        if (base == ElementKind.BYTE && memory.elementKind().sizeBytes() > 1 && !(buffer instanceof Buffer)) {
            Predefined named = layout == null ? null : layout.predefined();
            if (memory.sizeBytes() > 0 && named != null && named.family() == Family.PAIR) {
                throw new ArrayIndexOutOfBoundsException(
                        named.mpiName() + " counts bytes, so it needs a direct buffer or a byte array");
            }
        }
        return memory;
    }

    private Types.Bounds bounds() throws MPIException {
        try {
            return UserFunction.isRunning() ? Types.Bounds.of(layout()) : types().bounds(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    private Types.Bounds trueBounds() throws MPIException {
        try {
            return UserFunction.isRunning() ? Types.Bounds.ofData(layout()) : types().trueBounds(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    private int elements(long bytes) {
        long count = bytes / base.sizeBytes();
        return count == (int) count ? (int) count : MPI.UNDEFINED;
    }

    private static ElementKind baseOf(org.rankwarp.internal.mpi.datatype.Datatype layout) {
        var inner = layout;
        while (inner.predefined() == null && inner.contents().combiner() != Combiner.STRUCT) {
            inner = inner.contents().types().getFirst();
        }
        Predefined named = inner.predefined();
        if (named == null || named.family() == Family.PAIR) {
            return ElementKind.BYTE;
        }
        return switch (named.scalar()) {
            case UINT8 -> named == Predefined.UNSIGNED_CHAR ? ElementKind.BOOLEAN : ElementKind.BYTE;
            case UINT16 -> ElementKind.CHAR;
            case INT16 -> ElementKind.SHORT;
            case INT32, UINT32 -> ElementKind.INT;
            case INT64, UINT64 -> ElementKind.LONG;
            case FLOAT32 -> ElementKind.FLOAT;
            case FLOAT64 -> ElementKind.DOUBLE;
            case INT8, FLOAT80, FLOAT128, NONE -> ElementKind.BYTE;
        };
    }
}
