package org.rankwarp.internal.workloads.goal;

import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns blocks into profiles that share whatever is equal. All threads of one reading use the same pool. */
final class ProfilePool {
    /** Shapes that no kept rank has are remembered only while there are so few. */
    private static final int FEW_SHAPES = 64;

    private final ConcurrentHashMap<Structure, CheckedShape> shapes = new ConcurrentHashMap<>();
    private final ConcurrentHashMap<PackedColumn, PackedColumn> columns = new ConcurrentHashMap<>();

    /** The block's profile, or null if it has an unknown label or a cycle. */
    @Nullable
    RankProfile profileOf(Block block, boolean isKept) {
        Structure structure = Structure.of(block);
        CheckedShape shape = structure == null ? null : shapeOf(structure, isKept);
        if (shape == null) {
            return null;
        }
        return new RankProfile(
                shape.shape(),
                shape.sendsAtOnce(),
                columnOf(block.tags, block.operationCount, isKept),
                columnOf(block.amounts, block.operationCount, isKept));
    }

    /** The profile of a block that is known to have the same shape as another. */
    RankProfile withNumbersOf(Block block, RankProfile other, boolean isKept) {
        return new RankProfile(
                other.shape,
                other.sendsAtOnce,
                columnOf(block.tags, block.operationCount, isKept),
                columnOf(block.amounts, block.operationCount, isKept));
    }

    private @Nullable CheckedShape shapeOf(Structure structure, boolean isKept) {
        CheckedShape known = shapes.get(structure);
        if (known != null) {
            return known;
        }
        CheckedShape made = CheckedShape.of(structure.toShape());
        return made == null || (!isKept && shapes.size() >= FEW_SHAPES) ? made : share(shapes, structure, made);
    }

    private PackedColumn columnOf(long[] values, int count, boolean isKept) {
        PackedColumn column = PackedColumn.of(values, count);
        PackedColumn known = isKept ? columns.get(column) : column;
        return known != null ? known : share(columns, column, column);
    }

    private static <K, V> V share(ConcurrentHashMap<K, V> pool, K key, V value) {
        V earlier = pool.putIfAbsent(key, value);
        return earlier != null ? earlier : value;
    }
}
