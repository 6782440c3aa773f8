package org.rankwarp.internal.workloads.goal;

import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns blocks into profiles that share whatever is equal. All threads of one reading use the same pool. */
final class ProfilePool {
    private final ConcurrentHashMap<Structure, CheckedShape> shapes = new ConcurrentHashMap<>();
    private final ConcurrentHashMap<PackedColumn, PackedColumn> columns = new ConcurrentHashMap<>();

    /** The block's profile, or null if it has an unknown label or a cycle. */
    @Nullable
    RankProfile profileOf(Block block) {
        Structure structure = Structure.of(block);
        CheckedShape shape = structure == null ? null : shapeOf(structure);
        if (shape == null) {
            return null;
        }
        return new RankProfile(
                shape, columnOf(block.tags, block.operationCount), columnOf(block.amounts, block.operationCount));
    }

    private @Nullable CheckedShape shapeOf(Structure structure) {
        CheckedShape known = shapes.get(structure);
        if (known != null) {
            return known;
        }
        CheckedShape made = CheckedShape.of(structure.toShape());
        return made == null ? null : share(shapes, structure, made);
    }

    private PackedColumn columnOf(long[] values, int count) {
        PackedColumn column = PackedColumn.of(values, count);
        PackedColumn known = columns.get(column);
        return known != null ? known : share(columns, column, column);
    }

    private static <K, V> V share(ConcurrentHashMap<K, V> pool, K key, V value) {
        V earlier = pool.putIfAbsent(key, value);
        return earlier != null ? earlier : value;
    }
}
