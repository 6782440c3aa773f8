package org.rankwarp.internal.mpi.group;

import java.util.Arrays;

/** A group without a pattern: its members, and a hash table of their ranks. At most 20 bytes a member. */
final class TableGroup extends Group {
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private final int[] members;

    /** Open addressing by member. An entry is a rank plus 1, or 0 if it is free. */
    private final int[] ranks;

    private final int shift;
    private final int hash;

    /** An array found to equal {@link #members}, so that ranks that compare the same two groups scan them once. */
    private volatile int[] knownEqual;

    /** Keeps the array. */
    TableGroup(int[] members) {
        this.members = members;
        this.knownEqual = members;
        this.hash = Arrays.hashCode(members);
        this.ranks = new int[Math.multiplyExact(Integer.highestOneBit(members.length - 1), 4)];
        this.shift = Integer.numberOfLeadingZeros(ranks.length - 1);
        for (int rank = 0; rank < members.length; rank++) {
            int slot = slotOf(members[rank]);
            if (ranks[slot] != 0) {
                throw GroupBuilder.repeatedRank();
            }
            ranks[slot] = rank + 1;
        }
    }

    @Override
    public int size() {
        return members.length;
    }

    @Override
    public int member(int rank) {
        return members[rank];
    }

    @Override
    public int rankOf(int process) {
        int entry = ranks[slotOf(process)];
        return entry == 0 ? UNDEFINED : entry - 1;
    }

    @Override
    void select(int firstRank, int rankStride, int count, GroupBuilder into) {
        for (int i = 0; i < count; i++) {
            into.add(members[firstRank + i * rankStride]);
        }
    }

    private int slotOf(int process) {
        int slot = (process * GOLDEN_RATIO) >>> shift;
        while (ranks[slot] != 0 && members[ranks[slot] - 1] != process) {
            slot = (slot + 1) & (ranks.length - 1);
        }
        return slot;
    }

    @Override
    @SuppressWarnings({"ReferenceEquality", "EqualsWrongThing"})
    public boolean equals(Object other) {
        if (!(other instanceof TableGroup group) || hash != group.hash) {
            return false;
        }
        if (members == group.members || knownEqual == group.members) {
            return true;
        }
        boolean equal = Arrays.equals(members, group.members);
        if (equal) {
            knownEqual = group.members;
        }
        return equal;
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
