package org.rankwarp.internal.mpi.datatype;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** The datatype constructors. Where the standard passes a count of blocks, it is the length of the arrays. */
public final class Datatypes {
    private static final long[] NO_ADDRESSES = {};

    private Datatypes() {}

    public static Datatype dup(Datatype old) {
        return derived(old.map, Combiner.DUP, old, NO_ADDRESSES);
    }

    public static Datatype contiguous(int count, Datatype old) {
        return derived(old.map.contiguous(Checked.count(count)), Combiner.CONTIGUOUS, old, NO_ADDRESSES, ints(count));
    }

    public static Datatype vector(int count, int blockLength, int stride, Datatype old) {
        TypeMap map =
                block(blockLength, old).repeated(Checked.count(count), Checked.multiply(stride, old.extentBytes()));
        return derived(map, Combiner.VECTOR, old, NO_ADDRESSES, ints(count, blockLength, stride));
    }

    public static Datatype hvector(int count, int blockLength, long strideBytes, Datatype old) {
        TypeMap map = block(blockLength, old).repeated(Checked.count(count), strideBytes);
        return derived(map, Combiner.HVECTOR, old, new long[] {strideBytes}, ints(count, blockLength));
    }

    public static Datatype indexed(int[] blockLengths, int[] displacements, Datatype old) {
        TypeMap map = blocks(blockLengths, inBytes(displacements, old), Collections.nCopies(blockLengths.length, old));
        return derived(
                map, Combiner.INDEXED, old, NO_ADDRESSES, ints(blockLengths.length), blockLengths, displacements);
    }

    public static Datatype hindexed(int[] blockLengths, long[] displacementsBytes, Datatype old) {
        TypeMap map = blocks(blockLengths, displacementsBytes, Collections.nCopies(blockLengths.length, old));
        return derived(map, Combiner.HINDEXED, old, displacementsBytes, ints(blockLengths.length), blockLengths);
    }

    public static Datatype indexedBlock(int blockLength, int[] displacements, Datatype old) {
        TypeMap map = equalBlocks(blockLength, inBytes(displacements, old), old);
        int[] leading = ints(displacements.length, blockLength);
        return derived(map, Combiner.INDEXED_BLOCK, old, NO_ADDRESSES, leading, displacements);
    }

    public static Datatype hindexedBlock(int blockLength, long[] displacementsBytes, Datatype old) {
        TypeMap map = equalBlocks(blockLength, displacementsBytes, old);
        int[] integers = ints(displacementsBytes.length, blockLength);
        return derived(map, Combiner.HINDEXED_BLOCK, old, displacementsBytes, integers);
    }

    public static Datatype struct(int[] blockLengths, long[] displacementsBytes, List<Datatype> types) {
        TypeMap map = blocks(blockLengths, displacementsBytes, types);
        Contents contents = new Contents(Combiner.STRUCT, types, displacementsBytes, ints(types.size()), blockLengths);
        return new Datatype(map, contents, commonBase(blockLengths, types));
    }

    public static Datatype resized(Datatype old, long lowerBoundBytes, long extentBytes) {
        TypeMap map = old.map.resized(lowerBoundBytes, extentBytes);
        return derived(map, Combiner.RESIZED, old, new long[] {lowerBoundBytes, extentBytes});
    }

    static Datatype derived(TypeMap map, Combiner combiner, Datatype old, long[] addresses, int[]... integers) {
        return new Datatype(map, new Contents(combiner, List.of(old), addresses, integers), old.base());
    }

    static int[] ints(int... values) {
        return values;
    }

    private static TypeMap block(int length, Datatype old) {
        if (length < 0) {
            throw new MpiError(ErrorClass.ARG, "the block length " + length + " is negative");
        }
        return old.map.contiguous(length);
    }

    private static TypeMap blocks(int[] lengths, long[] displacementsBytes, List<Datatype> types) {
        Checked.argument(
                lengths.length == displacementsBytes.length && lengths.length == types.size(),
                "every block needs one length, one displacement and one type");
        TypeMap[] parts = new TypeMap[lengths.length];
        for (int i = 0; i < parts.length; i++) {
            boolean likeLast =
                    i > 0 && lengths[i] == lengths[i - 1] && types.get(i).equals(types.get(i - 1));
            parts[i] = likeLast ? parts[i - 1] : block(lengths[i], types.get(i));
        }
        return TypeMap.sequence(displacementsBytes.clone(), parts);
    }

    private static TypeMap equalBlocks(int length, long[] displacementsBytes, Datatype old) {
        TypeMap[] parts = new TypeMap[displacementsBytes.length];
        Arrays.fill(parts, block(length, old));
        return TypeMap.sequence(displacementsBytes.clone(), parts);
    }

    private static long[] inBytes(int[] displacements, Datatype old) {
        long[] bytes = new long[displacements.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = Checked.multiply(displacements[i], old.extentBytes());
        }
        return bytes;
    }

    private static @Nullable Predefined commonBase(int[] lengths, List<Datatype> types) {
        Predefined common = null;
        for (int i = 0; i < lengths.length; i++) {
            Datatype type = types.get(i);
            if (lengths[i] > 0 && type.sizeBytes() > 0) {
                if (type.base() == null || (common != null && common != type.base())) {
                    return null;
                }
                common = type.base();
            }
        }
        return common;
    }
}
