package org.rankwarp.internal.mpi.call.collectives;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.rankwarp.internal.mpi.collective.BlockSizes;
import org.rankwarp.internal.mpi.collective.ListedBlocks;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Packing;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

/** A program's buffer, cut into blocks that are known to lie inside it. */
abstract class BlockBuffer {
    private final Memory memory;
    private final int blocks;

    private BlockBuffer(Memory memory, int blocks) {
        this.memory = memory;
        this.blocks = blocks;
    }

    static BlockBuffer even(Memory memory, int blocks, int count, Datatype type) {
        requireFit(memory, (long) blocks * count, type);
        return new Even(memory, blocks, count, type);
    }

    static BlockBuffer listed(Memory memory, int[] counts, long[] offsetsBytes, IntFunction<Datatype> types) {
        for (int block = 0; block < counts.length; block++) {
            if (counts[block] > 0) {
                requireFit(memory.shifted(offsetsBytes[block]), counts[block], types.apply(block));
            }
        }
        return new Listed(memory, counts, offsetsBytes, types);
    }

    static void requireFit(Memory memory, long count, Datatype type) {
        if (type.sizeBytes(count) > 0 && memory.holdsData()) {
            Packing.checkFits(memory, count, type);
        }
    }

    static long product(long items, long itemBytes) {
        try {
            return Math.multiplyExact(items, itemBytes);
        } catch (ArithmeticException _) {
            throw new MpiError(ErrorClass.COUNT, items + " items of " + itemBytes + " bytes exceed any address space");
        }
    }

    abstract int count(int block);

    abstract Datatype type(int block);

    abstract long offsetBytes(int block);

    /** Copies all blocks. */
    abstract Parts pack();

    final int blocks() {
        return blocks;
    }

    final Memory memory() {
        return memory;
    }

    final long sizeBytes(int block) {
        return type(block).sizeBytes(count(block));
    }

    final BlockSizes sizes() {
        long[] sizesBytes = new long[blocks];
        Arrays.setAll(sizesBytes, this::sizeBytes);
        return new ListedBlocks(sizesBytes);
    }

    /** Checks that the buffer can receive. */
    final BlockBuffer writable() {
        memory.checkWritable();
        return this;
    }

    /** Copies one block, as the only one of its contribution. */
    final Parts pack(int block) {
        return packRun(block, count(block));
    }

    /**
     * Fills a block from a part of a member's contribution. An empty block reads nothing, since no message need have
     * told of that member.
     */
    final void fill(int block, Contributions from, int member, int part) {
        if (sizeBytes(block) > 0) {
            from.parts(member).unpack(part, memory.shifted(offsetBytes(block)), count(block), type(block));
        }
    }

    /** Fills each block but the one to keep from the same part of consecutive members' contributions. */
    final void fillEach(Contributions from, int firstMember, int part, int keptBlock) {
        if (memory.holdsData()) {
            for (int block = 0; block < blocks; block++) {
                if (block != keptBlock) {
                    fill(block, from, firstMember + block, part);
                }
            }
        }
    }

    final Parts packRun(int firstBlock, long items) {
        MemorySegment data = memory.holdsData()
                ? MemorySegment.ofArray(Packing.pack(memory.shifted(offsetBytes(firstBlock)), items, type(firstBlock)))
                : null;
        return new Parts(data, sizeBytes(firstBlock), null);
    }

    private static final class Even extends BlockBuffer {
        private final int count;
        private final Datatype type;

        Even(Memory memory, int blocks, int count, Datatype type) {
            super(memory, blocks);
            this.count = count;
            this.type = type;
        }

        @Override
        int count(int block) {
            return count;
        }

        @Override
        Datatype type(int block) {
            return type;
        }

        @Override
        long offsetBytes(int block) {
            return product((long) block * count, type.extentBytes());
        }

        @Override
        Parts pack() {
            return packRun(0, (long) blocks() * count);
        }
    }

    private static final class Listed extends BlockBuffer {
        private final int[] counts;
        private final long[] offsetsBytes;
        private final IntFunction<Datatype> types;

        Listed(Memory memory, int[] counts, long[] offsetsBytes, IntFunction<Datatype> types) {
            super(memory, counts.length);
            this.counts = counts;
            this.offsetsBytes = offsetsBytes;
            this.types = types;
        }

        @Override
        int count(int block) {
            return counts[block];
        }

        @Override
        Datatype type(int block) {
            return types.apply(block);
        }

        @Override
        long offsetBytes(int block) {
            return offsetsBytes[block];
        }

        @Override
        Parts pack() {
            long[] bytesBefore = new long[counts.length + 1];
            for (int block = 0; block < counts.length; block++) {
                bytesBefore[block + 1] = Math.addExact(bytesBefore[block], sizeBytes(block));
            }
            if (!memory().holdsData()) {
                return new Parts(null, 0, bytesBefore);
            }
            MemorySegment data = MemorySegment.ofArray(Packing.newArray(bytesBefore[counts.length]));
            for (int block = 0; block < counts.length; block++) {
                Packing.pack(
                        memory().shifted(offsetsBytes[block]), counts[block], type(block), data, bytesBefore[block]);
            }
            return new Parts(data, 0, bytesBefore);
        }
    }
}
