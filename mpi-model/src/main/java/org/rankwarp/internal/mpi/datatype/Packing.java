package org.rankwarp.internal.mpi.datatype;

import java.lang.foreign.MemorySegment;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

/**
 * Moves data between typed buffers and packed bytes, which are the elements in order, native and without gaps. Gaps are
 * never read or written, and memory without data is left alone.
 */
public final class Packing {
    private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

    private Packing() {}

    public static byte[] pack(Memory source, long count, Datatype type) {
        long sizeBytes = type.sizeBytes(count);
        if (!type.isContiguous() || sizeBytes > LARGEST_ARRAY / 2) {
            checkFits(source, count, type);
        }
        byte[] packed = newArray(sizeBytes);
        pack(source, count, type, MemorySegment.ofArray(packed), 0);
        return packed;
    }

    public static void pack(Memory source, long count, Datatype type, MemorySegment target, long positionBytes) {
        long sizeBytes = type.sizeBytes(count);
        if (sizeBytes == 0 || !source.holdsData()) {
            return;
        }
        if (type.isContiguous()) {
            source.read(type.trueLowerBoundBytes(), target, positionBytes, sizeBytes);
        } else {
            plan(count, type).run(new Mover(source, target, positionBytes, sizeBytes, true), 0);
        }
    }

    /** Unpacks a message, which may be shorter than the buffer. A longer one fills it and is then an error. */
    public static void unpack(byte[] packed, Memory target, long count, Datatype type) {
        unpack(MemorySegment.ofArray(packed), 0, packed.length, target, count, type);
    }

    public static void unpack(
            MemorySegment packed, long positionBytes, long lengthBytes, Memory target, long count, Datatype type) {
        long roomBytes = type.sizeBytes(count);
        long movedBytes = Math.min(lengthBytes, roomBytes);
        if (movedBytes > 0 && target.holdsData()) {
            if (type.isContiguous()) {
                target.write(type.trueLowerBoundBytes(), packed, positionBytes, movedBytes);
            } else {
                plan(count, type).run(new Mover(target, packed, positionBytes, movedBytes, false), 0);
            }
        }
        checkRoom(lengthBytes, roomBytes);
    }

    /** Has the effect of a send and its receive, and returns the bytes moved. */
    public static long copy(
            Memory source,
            long sourceCount,
            Datatype sourceType,
            Memory target,
            long targetCount,
            Datatype targetType) {
        long sizeBytes = sourceType.sizeBytes(sourceCount);
        MemorySegment storage = source.segment();
        if (sizeBytes == 0 || !source.holdsData() || !target.holdsData()) {
            checkRoom(sizeBytes, targetType.sizeBytes(targetCount));
        } else if (storage != null && sourceType.isContiguous() && targetType.isContiguous()) {
            source.checkRange(sourceType.trueLowerBoundBytes(), sizeBytes);
            long startBytes = sourceType.trueLowerBoundBytes() - source.lowestOffset();
            unpack(storage, startBytes, sizeBytes, target, targetCount, targetType);
        } else {
            unpack(pack(source, sourceCount, sourceType), target, targetCount, targetType);
        }
        return sizeBytes;
    }

    /** Raises an error unless all of {@code count} items lie inside the memory. */
    public static void checkFits(Memory memory, long count, Datatype type) {
        if (type.isContiguous()) {
            memory.checkRange(type.trueLowerBoundBytes(), type.sizeBytes(count));
        } else {
            long lowestBytes = type.lowestOffset(Checked.count(count));
            memory.checkRange(lowestBytes, Checked.subtract(type.endOffset(count), lowestBytes));
        }
    }

    public static byte[] newArray(long sizeBytes) {
        if (sizeBytes > LARGEST_ARRAY) {
            throw new MpiError(ErrorClass.NO_MEM, sizeBytes + " bytes of data are more than one message can hold");
        }
        return new byte[(int) sizeBytes];
    }

    private static CopyPlan plan(long count, Datatype type) {
        return type.map.shape().plan.repeated(count, type.extentBytes());
    }

    private static void checkRoom(long messageBytes, long roomBytes) {
        if (messageBytes > roomBytes) {
            throw new MpiError(
                    ErrorClass.TRUNCATE, "a message of " + messageBytes + " bytes does not fit in " + roomBytes);
        }
    }
}
