package org.rankwarp.internal.mpi.call.groups;

import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.rankwarp.internal.mpi.call.GroupHandles;
import org.rankwarp.internal.mpi.call.Groups;
import org.rankwarp.internal.mpi.call.LocalCall;
import org.rankwarp.internal.mpi.group.Group;

/** Applies the operations of {@link Group} to a rank's handles. */
public final class GroupsCalls implements Groups {
    @Override
    public int size(int group) {
        return LocalCall.get(
                "MPI_Group_size", rank -> GroupHandles.find(rank, group).size());
    }

    @Override
    public int rank(int group) {
        return LocalCall.get(
                "MPI_Group_rank",
                rank -> GroupHandles.find(rank, group).rankOf(rank.process().number()));
    }

    @Override
    public int[] translateRanks(int group, int[] ranks, int target) {
        return LocalCall.get(
                "MPI_Group_translate_ranks",
                rank -> GroupHandles.find(rank, group).translate(ranks, GroupHandles.find(rank, target)));
    }

    @Override
    public int compare(int first, int second) {
        Group.Comparison outcome = LocalCall.get(
                "MPI_Group_compare", rank -> GroupHandles.find(rank, first).compare(GroupHandles.find(rank, second)));
        return switch (outcome) {
            case IDENT -> IDENT;
            case SIMILAR -> SIMILAR;
            case UNEQUAL -> UNEQUAL;
        };
    }

    @Override
    public int union(int first, int second) {
        return combine("MPI_Group_union", first, second, Group::union);
    }

    @Override
    public int intersection(int first, int second) {
        return combine("MPI_Group_intersection", first, second, Group::intersection);
    }

    @Override
    public int difference(int first, int second) {
        return combine("MPI_Group_difference", first, second, Group::difference);
    }

    @Override
    public int incl(int group, int[] ranks) {
        return select("MPI_Group_incl", group, whole -> whole.incl(ranks));
    }

    @Override
    public int excl(int group, int[] ranks) {
        return select("MPI_Group_excl", group, whole -> whole.excl(ranks));
    }

    @Override
    public int rangeIncl(int group, int[][] ranges) {
        return select("MPI_Group_range_incl", group, whole -> whole.rangeIncl(ranges));
    }

    @Override
    public int rangeExcl(int group, int[][] ranges) {
        return select("MPI_Group_range_excl", group, whole -> whole.rangeExcl(ranges));
    }

    @Override
    public void free(int group) {
        LocalCall.run("MPI_Group_free", rank -> {
            // Constructors return MPI_GROUP_EMPTY too, so programs free it like any other.
            if (!GroupHandles.find(rank, group).isEmpty()) {
                rank.handles().remove(group);
            }
        });
    }

    private static int combine(String function, int first, int second, BinaryOperator<Group> operation) {
        return LocalCall.get(
                function,
                rank -> GroupHandles.add(
                        rank, operation.apply(GroupHandles.find(rank, first), GroupHandles.find(rank, second))));
    }

    private static int select(String function, int group, UnaryOperator<Group> operation) {
        return LocalCall.get(function, rank -> GroupHandles.add(rank, operation.apply(GroupHandles.find(rank, group))));
    }
}
