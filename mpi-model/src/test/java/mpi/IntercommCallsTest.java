package mpi;

import static mpi.Ranks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;

class IntercommCallsTest {
    private static final Intracomm WORLD = MPI.COMM_WORLD;
    private static final int[] SMALL = {1, 4};
    private static final int[] LARGE = {0, 2, 3, 5, 6};

    @Test
    @Covers({"MPI_Intercomm_create", "MPI_Comm_test_inter", "MPI_Comm_remote_size", "MPI_Comm_remote_group"})
    void linksTwoGroups() {
        Ranks.run(7, () -> {
            Intercomm bridge = bridge();
            int[] remote = isSmall() ? LARGE : SMALL;
            assertThat(bridge.isInter()).isTrue();
            assertThat(WORLD.isInter()).isFalse();
            assertThat(bridge.getRemoteSize()).isEqualTo(remote.length);
            assertThat(Memberships.of(bridge.getRemoteGroup())).containsExactly(remote);
            assertThat(Memberships.of(bridge.getGroup())).containsExactly(isSmall() ? SMALL : LARGE);
            assertThat((isSmall() ? SMALL : LARGE)[bridge.getRank()]).isEqualTo(WORLD.getRank());
            assertThat(Memberships.heardIn(bridge)).containsExactly(remote);
        });
    }

    @Test
    @Covers({"MPI_Intercomm_merge"})
    void mergesWithTheLowGroupFirst() {
        Ranks.run(7, () -> {
            Intercomm bridge = bridge();
            assertThat(Memberships.heardIn(bridge.merge(isSmall()))).containsExactly(0, 2, 3, 5, 6, 1, 4);
            assertThat(Memberships.heardIn(bridge.merge(!isSmall()))).containsExactly(1, 4, 0, 2, 3, 5, 6);
            Intracomm tied = bridge.merge(true);
            assertThat(Memberships.heardIn(tied))
                    .containsExactly(Memberships.of(tied.getGroup()))
                    .hasSize(7);
        });
    }

    @Test
    @Covers({"MPI_Comm_dup", "MPI_Comm_split", "MPI_Comm_create", "MPI_Comm_compare"})
    void duplicatesSplitsAndCreates() {
        Ranks.run(7, () -> {
            int rank = WORLD.getRank();
            Intercomm bridge = bridge();
            Intercomm copy = bridge.dup();
            assertThat(Memberships.heardIn(copy)).containsExactly(isSmall() ? LARGE : SMALL);
            assertThat(Comm.compare(bridge, copy)).isEqualTo(MPI.CONGRUENT);
            assertThat(Comm.compare(bridge, bridge.split(0, isSmall() ? -rank : rank)))
                    .isEqualTo(MPI.SIMILAR);
            assertThat(Comm.compare(bridge, WORLD.split(isSmall() ? 1 : 0, 0))).isEqualTo(MPI.UNEQUAL);

            Intercomm part = bridge.split(rank == 6 ? 9 : rank % 2, -rank);
            int[][] partners = {{4}, {5, 3}, {4}, {1}, {2, 0}, {1}, null};
            assertThat(part.isNull() ? null : Memberships.heardIn(part)).isEqualTo(partners[rank]);

            Intercomm chosen = bridge.create(bridge.getGroup().incl(isSmall() ? new int[] {1} : new int[] {4, 0}));
            int[][] chosenPartners = {{4}, null, null, null, {6, 0}, null, {4}};
            assertThat(chosen.isNull() ? null : Memberships.heardIn(chosen)).isEqualTo(chosenPartners[rank]);
            assertThat(bridge.create(isSmall() ? MPI.GROUP_EMPTY : bridge.getGroup())
                            .isNull())
                    .isTrue();
        });
    }

    @Test
    void aWildReceiveDoesNotTakeTheLeadersMessages() {
        Ranks.run(2, () -> {
            int other = 1 - WORLD.getRank();
            Request wild = WORLD.iRecv(MPI.newIntBuffer(1), 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
            assertThat(Memberships.heardIn(WORLD.createIntercomm(MPI.COMM_SELF, 0, other, 3)))
                    .containsExactly(other);
            WORLD.send(new int[1], 1, MPI.INT, other, 8);
            assertThat(wild.waitStatus().getTag()).isEqualTo(8);
        });
    }

    @Test
    void refusesBadArguments() {
        Ranks.run(7, () -> {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);

            Intracomm local = WORLD.split(isSmall() ? 1 : 0, 0);
            assertFails(MPI.ERR_RANK, () -> WORLD.createIntercomm(local, 5, 0, 0));
            assertFails(MPI.ERR_RANK, () -> WORLD.createIntercomm(local, 0, 7, 0));
            assertFails(MPI.ERR_RANK, () -> WORLD.createIntercomm(WORLD, 0, 1, 0));
            assertFails(MPI.ERR_TAG, () -> WORLD.createIntercomm(local, 0, isSmall() ? 0 : 1, MPI.ANY_TAG));
            assertFails(MPI.ERR_COMM, () -> new Intercomm(WORLD.handle).getRemoteSize());
            assertFails(MPI.ERR_COMM, () -> new Intercomm(WORLD.handle).merge(true));
            Intercomm bridge = bridge();
            assertFails(MPI.ERR_NOT_SAME, () -> bridge.merge(WORLD.getRank() == 3));
            assertFails(
                    MPI.ERR_COMM, () -> new Intracomm(bridge.handle).createCart(new int[] {1}, new boolean[1], false));
        });
    }

    /** Its leaders are the world's ranks 4 and 3. */
    private static Intercomm bridge() throws MPIException {
        return WORLD.createIntercomm(WORLD.split(isSmall() ? 1 : 0, 0), isSmall() ? 1 : 2, isSmall() ? 3 : 4, 11);
    }

    private static boolean isSmall() throws MPIException {
        return WORLD.getRank() % 3 == 1;
    }
}
