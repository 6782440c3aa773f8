package org.rankwarp.internal.mpi.call.environment;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

/** Gives one rank's arrays and buffers addresses that, unlike the real ones, are the same in every run. */
final class Addresses {
    /** Far more than the largest array, on either side of the first address that is asked for. */
    private static final long SPACING_BYTES = 1L << 36;

    private final List<MemorySegment> known = new ArrayList<>();

    long addressOf(Memory memory) {
        MemorySegment segment = memory.segment();
        if (segment == null) {
            throw new MpiError(ErrorClass.BUFFER, "this kind of buffer has no address");
        }
        int index = 0;
        while (index < known.size() && !sharesStorage(known.get(index), segment)) {
            index++;
        }
        if (index == known.size()) {
            known.add(segment);
        }
        return (index + 1) * SPACING_BYTES
                + segment.address()
                - memory.lowestOffset()
                - known.get(index).address();
    }

    private static boolean sharesStorage(MemorySegment first, MemorySegment second) {
        if (!first.isNative() || !second.isNative()) {
            return first.heapBase().equals(second.heapBase()) && first.isNative() == second.isNative();
        }
        // An empty slice at the end of a buffer belongs to it.
        return first.address() <= second.address() + second.byteSize()
                && second.address() <= first.address() + first.byteSize();
    }
}
