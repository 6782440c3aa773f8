package org.rankwarp.internal.mpi.call.collectives;

import java.util.Arrays;
import org.rankwarp.internal.mpi.call.DatatypeHandle;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Predefined;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

/** Where the blocks of a buffer lie, as a call's arguments say. Nothing is checked before the member needs it. */
@FunctionalInterface
interface Layout {
    /** Checks the arguments for so many blocks. */
    BlockBuffer resolve(MpiRank rank, Memory memory, int blocks);

    /** Equal blocks, one after another. */
    static Layout even(int count, int type) {
        return (rank, memory, blocks) ->
                BlockBuffer.even(memory, blocks, count, DatatypeHandle.committed(rank, count, type));
    }

    /** Displacements count in extents of the type. */
    static Layout uneven(int[] counts, int[] displacements, int type) {
        return (rank, memory, blocks) -> {
            Datatype layout = DatatypeHandle.committed(rank, type);
            requireLength("displacements", displacements.length, blocks);
            long[] offsetsBytes = new long[blocks];
            Arrays.setAll(offsetsBytes, block -> BlockBuffer.product(displacements[block], layout.extentBytes()));
            return BlockBuffer.listed(memory, checked(counts, blocks), offsetsBytes, _ -> layout);
        };
    }

    /** A type for each block. That of an empty block is not looked at. */
    static Layout mixed(int[] counts, long[] offsetsBytes, int[] types) {
        return (rank, memory, blocks) -> {
            int[] own = checked(counts, blocks);
            requireLength("displacements", offsetsBytes.length, blocks);
            requireLength("datatypes", types.length, blocks);
            Datatype[] layouts = new Datatype[blocks];
            Arrays.setAll(
                    layouts,
                    block -> own[block] == 0 ? Predefined.BYTE.type() : DatatypeHandle.committed(rank, types[block]));
            return BlockBuffer.listed(memory, own, Arrays.copyOf(offsetsBytes, blocks), block -> layouts[block]);
        };
    }

    /** A copy of the first counts. */
    static int[] checked(int[] counts, int blocks) {
        requireLength("counts", counts.length, blocks);
        for (int block = 0; block < blocks; block++) {
            if (counts[block] < 0) {
                throw new MpiError(
                        ErrorClass.COUNT, "the count " + counts[block] + " of block " + block + " is negative");
            }
        }
        return Arrays.copyOf(counts, blocks);
    }

    private static void requireLength(String what, int length, int blocks) {
        if (length < blocks) {
            throw new MpiError(ErrorClass.ARG, blocks + " " + what + " are needed, but the array has " + length);
        }
    }
}
