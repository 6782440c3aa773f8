package org.rankwarp.internal.mpi.call.types;

import java.lang.foreign.MemorySegment;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.External32;
import org.rankwarp.internal.mpi.datatype.Packing;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

/** Moves typed data to and from a position in a program's buffer of packed bytes, and returns the next position. */
final class PackedData {
    private PackedData() {}

    static void checkRepresentation(String representation) {
        if (!representation.equals("external32")) {
            throw new MpiError(
                    ErrorClass.UNSUPPORTED_DATAREP,
                    "the data representation must be \"external32\", not \"" + representation + "\"");
        }
    }

    static long pack(Memory source, int count, Datatype type, Memory packed, long positionBytes) {
        long endBytes = end(packed, positionBytes, type.sizeBytes(count));
        MemorySegment storage = packed.segment();
        if (storage != null) {
            packed.checkWritable();
            Packing.pack(source, count, type, storage, positionBytes - packed.lowestOffset());
        } else if (packed.holdsData()) {
            write(Packing.pack(source, count, type), packed, positionBytes);
        }
        return endBytes;
    }

    static long unpack(Memory packed, long positionBytes, Memory target, int count, Datatype type) {
        long sizeBytes = type.sizeBytes(count);
        long endBytes = end(packed, positionBytes, sizeBytes);
        MemorySegment storage = packed.segment();
        if (storage != null) {
            Packing.unpack(storage, positionBytes - packed.lowestOffset(), sizeBytes, target, count, type);
        } else if (packed.holdsData()) {
            Packing.unpack(read(packed, positionBytes, sizeBytes), target, count, type);
        }
        return endBytes;
    }

    static long packExternal(Memory source, int count, Datatype type, Memory packed, long positionBytes) {
        long endBytes = end(packed, positionBytes, External32.sizeBytes(count, type));
        if (source.holdsData() && packed.holdsData()) {
            write(External32.pack(source, count, type), packed, positionBytes);
        }
        return endBytes;
    }

    static long unpackExternal(Memory packed, long positionBytes, Memory target, int count, Datatype type) {
        long sizeBytes = External32.sizeBytes(count, type);
        long endBytes = end(packed, positionBytes, sizeBytes);
        if (packed.holdsData() && target.holdsData()) {
            External32.unpack(read(packed, positionBytes, sizeBytes), target, count, type);
        }
        return endBytes;
    }

    private static long end(Memory packed, long positionBytes, long sizeBytes) {
        if (positionBytes < 0) {
            throw new MpiError(ErrorClass.ARG, "the position " + positionBytes + " is negative");
        }
        if (sizeBytes > packed.sizeBytes() - positionBytes) {
            throw new MpiError(
                    ErrorClass.TRUNCATE,
                    sizeBytes + " bytes at position " + positionBytes + " pass the end of a packed buffer of "
                            + packed.sizeBytes());
        }
        return positionBytes + sizeBytes;
    }

    private static void write(byte[] bytes, Memory packed, long positionBytes) {
        packed.write(positionBytes, MemorySegment.ofArray(bytes), 0, bytes.length);
    }

    private static byte[] read(Memory packed, long positionBytes, long sizeBytes) {
        byte[] bytes = Packing.newArray(sizeBytes);
        packed.read(positionBytes, MemorySegment.ofArray(bytes), 0, sizeBytes);
        return bytes;
    }
}
