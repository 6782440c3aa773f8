package mpi;

import static mpi.Ranks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;

class GroupCallsTest {
    private static final Intracomm WORLD = MPI.COMM_WORLD;

    @Test
    @Covers({
        "MPI_Comm_group",
        "MPI_Group_incl",
        "MPI_Group_excl",
        "MPI_Group_range_incl",
        "MPI_Group_range_excl",
        "MPI_Group_size",
        "MPI_Group_rank"
    })
    void selectsMembers() {
        Ranks.run(6, () -> {
            Group all = WORLD.getGroup();
            Group some = all.incl(new int[] {4, 0, 3});
            assertThat(Memberships.of(some)).containsExactly(4, 0, 3);
            assertThat(some.getSize()).isEqualTo(3);
            int none = MPI.UNDEFINED;
            assertThat(some.getRank()).isEqualTo(new int[] {1, none, none, 2, 0, none}[WORLD.getRank()]);
            assertThat(Memberships.of(all.excl(new int[] {5, 1}))).containsExactly(0, 2, 3, 4);
            assertThat(Memberships.of(all.rangeIncl(new int[][] {{5, 0, -2}, {0, 0, 1}})))
                    .containsExactly(5, 3, 1, 0);
            assertThat(Memberships.of(all.rangeExcl(new int[][] {{0, 4, 3}}))).containsExactly(1, 2, 4, 5);
        });
    }

    @Test
    @Covers({
        "MPI_Group_union",
        "MPI_Group_intersection",
        "MPI_Group_difference",
        "MPI_Group_compare",
        "MPI_Group_translate_ranks"
    })
    void combinesAndCompares() {
        Ranks.run(5, () -> {
            Group a = WORLD.getGroup().incl(new int[] {4, 0, 3});
            Group b = WORLD.getGroup().incl(new int[] {3, 1, 4});
            assertThat(Memberships.of(Group.union(a, b))).containsExactly(4, 0, 3, 1);
            assertThat(Memberships.of(Group.intersection(a, b))).containsExactly(4, 3);
            assertThat(Memberships.of(Group.difference(b, a))).containsExactly(1);
            assertThat(Group.translateRanks(a, new int[] {0, 1, MPI.PROC_NULL}, b))
                    .containsExactly(2, MPI.UNDEFINED, MPI.PROC_NULL);
            assertThat(Group.compare(a, b)).isEqualTo(MPI.UNEQUAL);
            assertThat(Group.compare(Group.union(a, b), Group.union(b, a))).isEqualTo(MPI.SIMILAR);
            assertThat(Group.compare(Group.difference(a, a), MPI.GROUP_EMPTY)).isEqualTo(MPI.IDENT);
        });
    }

    @Test
    @Covers({"MPI_Group_free"})
    void refusesFreedGroupsAndBadRanks() {
        Ranks.run(2, () -> {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);

            Group all = WORLD.getGroup();
            assertFails(MPI.ERR_RANK, () -> all.incl(new int[] {2}));
            assertFails(MPI.ERR_RANK, () -> all.excl(new int[] {1, 1}));
            assertFails(MPI.ERR_ARG, () -> all.rangeIncl(new int[][] {{0, 1, 0}}));
            Group empty = all.incl(new int[0]);
            empty.free();
            assertThat(empty.isNull()).isTrue();
            assertThat(MPI.GROUP_EMPTY.getSize()).isZero();
            Group alias = new Group(all.handle);
            all.free();
            assertThat(all.isNull()).isTrue();
            assertFails(MPI.ERR_GROUP, all::getSize);
            assertFails(MPI.ERR_GROUP, alias::free);
        });
    }
}
