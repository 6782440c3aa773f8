package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds edges by their two ends without allocating. */
final class EdgeTable {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final List<Edge> edges = new ArrayList<>();

    /** Open addressing; a slot holds an edge's place in {@link #edges} plus one. */
    private int[] slots = new int[8];

    /** Returns false, and changes nothing, if there is an edge with these ends. */
    boolean add(Edge edge) {
        if (find(edge.from(), edge.to()) != null) {
            return false;
        }
        edges.add(edge);
        int unplaced = edges.size() - 1;
        if (2 * edges.size() > slots.length) {
            slots = new int[2 * slots.length];
            unplaced = 0;
        }
        for (int index = unplaced; index < edges.size(); index++) {
            slots[slotOf(edges.get(index).from(), edges.get(index).to())] = index + 1;
        }
        return true;
    }

    @Nullable
    Edge find(int from, int to) {
        int held = slots[slotOf(from, to)];
        return held == 0 ? null : edges.get(held - 1);
    }

    /** In the order of declaration. */
    List<Edge> all() {
        return edges;
    }

    private int slotOf(int from, int to) {
        int mask = slots.length - 1;
        int slot = (int) ((((long) from << 32 | to) * SPREAD) >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0) {
            Edge held = edges.get(slots[slot] - 1);
            if (held.from() == from && held.to() == to) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
