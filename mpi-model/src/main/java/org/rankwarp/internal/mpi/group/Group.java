package org.rankwarp.internal.mpi.group;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/**
 * An ordered set of process numbers, none negative. Immutable and thread-safe; equal groups have the same members in
 * the same order. A few arithmetic progressions are held and combined as such. Whatever needs a pass over the members
 * is remembered, so that when every rank makes the same call, one does the work and all share the result.
 */
public abstract sealed class Group permits RunGroup, TableGroup {
    /** MPI_UNDEFINED: the rank of a process that is no member, and the colour that joins no group. */
    public static final int UNDEFINED = -32766;

    /** MPI_PROC_NULL. */
    public static final int PROC_NULL = -1;

    /** Below this size, working a result out again is as quick as finding it. */
    private static final int LEAST_SIZE_TO_REMEMBER = 64;

    /** The outcomes of MPI_Group_compare. */
    public enum Comparison {
        IDENT,
        SIMILAR,
        UNEQUAL
    }

    private enum Operation {
        INCL,
        RANGE_INCL,
        UNION,
        INTERSECTION,
        DIFFERENCE,
        PLACEMENT
    }

    private volatile @Nullable RecentResults recent;

    Group() {}

    public static Group empty() {
        return RunGroup.NO_MEMBERS;
    }

    /** The processes from {@code first} on. */
    public static Group range(int first, int size) {
        return strided(first, 1, size);
    }

    public static Group strided(int first, int stride, int size) {
        long last = first + (size - 1L) * stride;
        if (size < 0
                || (size > 0 && (first < 0 || last < 0 || last > Integer.MAX_VALUE || (stride == 0 && size > 1)))) {
            throw new IllegalArgumentException(size + " processes from " + first + " in steps of " + stride);
        }
        GroupBuilder builder = new GroupBuilder();
        builder.add(first, stride, size);
        return builder.build();
    }

    /** These processes in this order. The array is not kept. */
    public static Group of(int... processes) {
        GroupBuilder builder = new GroupBuilder();
        for (int process : processes) {
            if (process < 0) {
                throw new IllegalArgumentException("negative process number " + process);
            }
            builder.add(process);
        }
        return builder.buildDistinct();
    }

    public abstract int size();

    /** The process that has this rank, which the caller has checked. */
    public abstract int member(int rank);

    /** The process's rank, or {@link #UNDEFINED}. */
    public abstract int rankOf(int process);

    /** Appends the members of {@code count} ranks. */
    abstract void select(int firstRank, int rankStride, int count, GroupBuilder into);

    public final boolean isEmpty() {
        return size() == 0;
    }

    public final boolean contains(int process) {
        return rankOf(process) != UNDEFINED;
    }

    public final boolean containsAll(Group other) {
        return other.size() <= size()
                && (equals(other) || other.difference(this).isEmpty());
    }

    public final int[] members() {
        int[] members = new int[size()];
        Arrays.setAll(members, this::member);
        return members;
    }

    public final Group incl(int[] ranks) {
        Supplier<Group> work = () -> {
            GroupBuilder builder = new GroupBuilder();
            for (int rank : ranks) {
                builder.add(member(checkedRank(rank)));
            }
            return builder.buildDistinct();
        };
        return ranks.length < LEAST_SIZE_TO_REMEMBER ? work.get() : remembered(Operation.INCL, ranks, work);
    }

    public final Group excl(int[] ranks) {
        return difference(incl(ranks));
    }

    /** Each range is a first rank, a last rank and a stride. */
    public final Group rangeIncl(int[][] ranges) {
        return remembered(Operation.RANGE_INCL, ranges, () -> {
            GroupBuilder builder = new GroupBuilder();
            long total = 0;
            for (int[] range : ranges) {
                int count = checkedCount(range);
                total += count;
                if (total > size()) {
                    throw new MpiError(ErrorClass.RANK, "the ranges name a rank twice");
                }
                select(range[0], range[2], count, builder);
            }
            return builder.buildDistinct();
        });
    }

    public final Group rangeExcl(int[][] ranges) {
        return difference(rangeIncl(ranges));
    }

    /** This group's members, then the other's that are new. */
    public final Group union(Group other) {
        return combined(Operation.UNION, other, () -> {
            Group added = other.difference(this);
            if (added.isEmpty()) {
                return this;
            }
            GroupBuilder builder = new GroupBuilder();
            select(0, 1, size(), builder);
            added.select(0, 1, added.size(), builder);
            return builder.build();
        });
    }

    /** The common members, in this group's order. */
    public final Group intersection(Group other) {
        return combined(Operation.INTERSECTION, other, () -> MemberFilter.apply(this, other, true));
    }

    public final Group difference(Group other) {
        return combined(Operation.DIFFERENCE, other, () -> MemberFilter.apply(this, other, false));
    }

    /** The ranks in {@code target} of this group's {@code ranks}; {@link #PROC_NULL} stays as it is. */
    public final int[] translate(int[] ranks, Group target) {
        int[] translated = new int[ranks.length];
        for (int i = 0; i < ranks.length; i++) {
            translated[i] = ranks[i] == PROC_NULL ? PROC_NULL : target.rankOf(member(checkedRank(ranks[i])));
        }
        return translated;
    }

    public final Comparison compare(Group other) {
        if (equals(other)) {
            return Comparison.IDENT;
        }
        return size() == other.size() && containsAll(other) ? Comparison.SIMILAR : Comparison.UNEQUAL;
    }

    /** Where this group's ranks run, given where the processes do. The group must have a member. */
    public final Placement placement(Placement processes) {
        if (size() == processes.rankCount() && equals(range(0, size()))) {
            return processes;
        }
        return remembered(Operation.PLACEMENT, processes, () -> new GroupPlacement(this, processes));
    }

    private Group combined(Operation operation, Group other, Supplier<Group> work) {
        // The larger group remembers, since the smaller may be one rank's own.
        return other.size() > size()
                ? other.remembered(new Reversed(operation), this, work)
                : remembered(operation, other, work);
    }

    private <T> T remembered(Object operation, Object argument, Supplier<T> work) {
        if (size() < LEAST_SIZE_TO_REMEMBER) {
            return work.get();
        }
        RecentResults results = recent;
        if (results == null) {
            // A race loses nothing but one remembered result.
            results = new RecentResults();
            recent = results;
        }
        return results.find(operation, argument, work);
    }

    private int checkedRank(int rank) {
        if (rank < 0 || rank >= size()) {
            throw new MpiError(ErrorClass.RANK, "rank " + rank + " is not in a group of " + size());
        }
        return rank;
    }

    /** The bound itself may lie outside the group, if no step reaches it. */
    private int checkedCount(int[] range) {
        if (range.length != 3) {
            throw new MpiError(ErrorClass.ARG, "a range is first, last and stride, not " + Arrays.toString(range));
        }
        long distance = (long) range[1] - range[0];
        int stride = range[2];
        if (stride == 0 || (distance != 0 && (distance < 0) != (stride < 0))) {
            throw new MpiError(
                    ErrorClass.ARG, "a stride of " + stride + " does not lead from " + range[0] + " to " + range[1]);
        }
        checkedRank(range[0]);
        long steps = distance / stride;
        checkedRank((int) (range[0] + steps * stride));
        return (int) steps + 1;
    }

    @Override
    public final String toString() {
        int[] shown = new int[Math.min(size(), 16)];
        Arrays.setAll(shown, this::member);
        return "group of " + size() + (shown.length < size() ? " that starts " : ": ") + Arrays.toString(shown);
    }

    /** An operation whose second operand is the group that remembers it. */
    private record Reversed(Operation operation) {}
}
