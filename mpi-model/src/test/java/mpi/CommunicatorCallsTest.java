package mpi;

import static mpi.Ranks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.hardware.placement.Placements;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.mpi.call.Covers;
import org.rankwarp.internal.mpi.call.Library;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.launch.Chapters;
import org.rankwarp.internal.mpi.outcome.MpiOutcome;
import org.rankwarp.internal.mpi.process.Programs;

class CommunicatorCallsTest {
    private static final Intracomm WORLD = MPI.COMM_WORLD;

    @Property(seed = "41", tries = 12)
    @Covers({"MPI_Comm_split", "MPI_Comm_rank", "MPI_Comm_size"})
    void splitsByColourThenKeyThenRank(@ForAll @IntRange(min = 1, max = 23) int size, @ForAll long seed) {
        Random random = new Random(seed);
        int[] colours = random.ints(size, -1, 3)
                .map(colour -> colour < 0 ? MPI.UNDEFINED : colour)
                .toArray();
        int[] keys = random.ints(size, -2, 2).toArray();
        Ranks.run(size, () -> {
            int rank = WORLD.getRank();
            Intracomm part = WORLD.split(colours[rank], keys[rank]);
            assertThat(part.isNull()).isEqualTo(colours[rank] == MPI.UNDEFINED);
            if (!part.isNull()) {
                List<Integer> expected = IntStream.range(0, size)
                        .filter(other -> colours[other] == colours[rank])
                        .boxed()
                        .sorted(Comparator.comparingInt(other -> keys[other]))
                        .toList();
                assertThat(Arrays.stream(Memberships.heardIn(part)).boxed()).isEqualTo(expected);
                assertThat(part.getRank()).isEqualTo(expected.indexOf(rank));
                assertThat(part.getSize()).isEqualTo(expected.size());
            }
        });
    }

    @Test
    void constructorsSendALogarithmicNumberOfMessages() {
        int size = 1024;
        long roundMessages = size * 10L;
        MpiOutcome idle = Ranks.of(size).succeed(() -> {}).outcome();
        MpiOutcome dup = Ranks.of(size).succeed(WORLD::dup).outcome();
        MpiOutcome split = Ranks.of(size).succeed(() -> WORLD.split(0, 0)).outcome();
        assertThat(dup.messages() - idle.messages()).isEqualTo(roundMessages);
        assertThat(split.messages() - dup.messages()).isEqualTo(roundMessages);
        // Each rank receives two ints of every other.
        assertThat(split.bytes() - dup.bytes()).isEqualTo(8L * size * (size - 1));
        assertThat(dup.endTimePs()).isGreaterThan(idle.endTimePs()).isLessThan(split.endTimePs());
    }

    @Test
    @Covers({"MPI_Comm_split_type"})
    void splitsByNode() {
        Placement fourToANode =
                Placements.read(Setting.empty().get("placement"), 7, 4, null, 1).placement();
        Library library = new Library(
                Chapters::implement,
                List.of(),
                CollectiveChoices.read(Setting.empty().get("collectives")));
        Runnable main = Ranks.initialized(() -> {
            int rank = WORLD.getRank();
            Intracomm node = WORLD.splitType(rank == 1 ? MPI.UNDEFINED : Comm.TYPE_SHARED, -rank, MPI.INFO_NULL);
            assertThat(node.isNull()).isEqualTo(rank == 1);
            if (rank != 1) {
                assertThat(Memberships.heardIn(node)).isEqualTo(rank < 4 ? new int[] {3, 2, 0} : new int[] {6, 5, 4});
            }
        });
        SharedCommunicator world = library.newCommunicator(org.rankwarp.internal.mpi.group.Group.range(0, 7), null);
        MpiOutcome outcome = Programs.run(fourToANode, 7, 2, MpiRank.program(library, world, main))
                .outcome();
        assertThat(outcome.abort()).isNull();
        assertThat(outcome.blocked()).isEmpty();
    }

    @Test
    @Covers({"MPI_Comm_dup", "MPI_Comm_compare"})
    void aDuplicateHasItsOwnContext() {
        Ranks.run(4, () -> {
            Intracomm copy = WORLD.dup();
            int partner = WORLD.getRank() ^ 1;
            WORLD.send(new int[] {1}, 1, MPI.INT, partner, 0);
            copy.send(new int[] {2}, 1, MPI.INT, partner, 0);
            int[] got = new int[2];
            copy.recv(got, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
            WORLD.recv(MPI.slice(got, 1), 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
            assertThat(got).containsExactly(2, 1);
            assertThat(Comm.compare(copy, copy)).isEqualTo(MPI.IDENT);
            assertThat(Comm.compare(WORLD, copy)).isEqualTo(MPI.CONGRUENT);
            assertThat(Comm.compare(WORLD, WORLD.split(0, -WORLD.getRank()))).isEqualTo(MPI.SIMILAR);
            assertThat(Comm.compare(WORLD, MPI.COMM_SELF.clone())).isEqualTo(MPI.UNEQUAL);
        });
    }

    @Test
    @Covers({"MPI_Comm_idup"})
    void idupDoesNotWaitForTheOthers() {
        Ranks.run(2, () -> {
            int[] token = new int[1];
            if (WORLD.getRank() == 1) {
                WORLD.recv(token, 1, MPI.INT, 0, 0);
            }
            Intracomm first = WORLD.iDup();
            Intracomm second = WORLD.iDup();
            if (WORLD.getRank() == 0) {
                assertThat(first.getRequest().test()).isFalse();
                WORLD.send(token, 1, MPI.INT, 1, 0);
            }
            second.getRequest().waitFor();
            first.getRequest().waitFor();
            assertThat(Memberships.heardIn(first)).containsExactly(0, 1);
            assertThat(Comm.compare(first, second)).isEqualTo(MPI.CONGRUENT);
        });
    }

    @Test
    @Covers({"MPI_Comm_create"})
    void createsSeveralDisjointCommunicatorsAtOnce() {
        Ranks.run(6, () -> {
            int rank = WORLD.getRank();
            int[] members = rank % 2 == 0 ? new int[] {4, 0} : new int[] {3, 5, 1};
            Intracomm made = WORLD.create(WORLD.getGroup().incl(members));
            assertThat(made.isNull()).isEqualTo(rank == 2);
            if (rank != 2) {
                assertThat(Memberships.heardIn(made)).containsExactly(members);
            }
            assertThat(WORLD.create(MPI.GROUP_EMPTY).isNull()).isTrue();
        });
    }

    @Test
    @Covers({"MPI_Comm_create_group"})
    void createGroupNeedsOnlyTheMembers() {
        Ranks.run(5, () -> {
            int rank = WORLD.getRank();
            Group group = WORLD.getGroup().incl(new int[] {3, 0, 4});
            if (rank == 1) {
                assertThat(WORLD.createGroup(group, 7).isNull()).isTrue();
            } else if (rank != 2) {
                Intracomm first = WORLD.createGroup(group, 7);
                Intracomm second = WORLD.createGroup(group, 7);
                first.send(new int[1], 1, MPI.INT, (first.getRank() + 1) % 3, 0);
                assertThat(Memberships.heardIn(second)).containsExactly(3, 0, 4);
                first.recv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, 0);
            }
            assertThat(Memberships.heardIn(WORLD.dup())).containsExactly(0, 1, 2, 3, 4);
        });
    }

    @Test
    @Covers({
        "MPI_Comm_set_name",
        "MPI_Comm_get_name",
        "MPI_Comm_set_info",
        "MPI_Comm_get_info",
        "MPI_Comm_dup_with_info"
    })
    void keepsNamesAndHints() {
        Ranks.run(2, () -> {
            Info hints = new Info();
            hints.set("a", "1");
            Intracomm first = WORLD.dupWithInfo(hints);
            hints.delete("a");
            hints.set("b", "2");
            first.setInfo(hints);
            first.setName(" first  ");
            Intracomm second = first.dup();
            assertThat(List.of(second.getInfo().get("a"), second.getInfo().get("b")))
                    .containsExactly("1", "2");
            assertThat(second.dupWithInfo(MPI.INFO_NULL).getInfo().size()).isZero();
            assertThat(List.of(WORLD.getName(), MPI.COMM_SELF.getName(), first.getName(), second.getName()))
                    .containsExactly("MPI_COMM_WORLD", "MPI_COMM_SELF", " first", "");
            second.setName("x".repeat(500));
            assertThat(second.getName()).hasSize(MPI.MAX_OBJECT_NAME - 1);
        });
    }

    @Test
    @Covers({"MPI_Comm_free"})
    void aFreedCommunicatorIsInvalid() {
        Ranks.run(2, () -> {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);

            Intracomm copy = WORLD.dup();
            Comm alias = new Comm(copy.handle);
            copy.free();
            assertThat(copy.isNull()).isTrue();
            assertFails(MPI.ERR_COMM, copy::getRank);
            assertFails(MPI.ERR_COMM, alias::getSize);
            assertFails(MPI.ERR_COMM, WORLD::free);
            assertThat(WORLD.isNull()).isFalse();
        });
    }

    @Test
    void badArgumentsGoToTheInheritedHandler() {
        Ranks.run(3, () -> {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);

            Intracomm copy = WORLD.dup();
            Intracomm alone = WORLD.split(WORLD.getRank(), 0);
            WORLD.setErrhandler(MPI.ERRORS_ARE_FATAL);
            Group all = WORLD.getGroup();
            assertFails(MPI.ERR_ARG, () -> copy.split(-5, 0));
            assertFails(MPI.ERR_ARG, () -> copy.splitType(77, 0, MPI.INFO_NULL));
            assertFails(MPI.ERR_GROUP, () -> alone.create(all));
            assertFails(MPI.ERR_TAG, () -> copy.createGroup(all, -1));
            assertFails(MPI.ERR_GROUP, () -> copy.create(WORLD.getRank() == 2 ? MPI.GROUP_EMPTY : all));
            assertThat(Memberships.heardIn(copy.split(0, 0))).containsExactly(0, 1, 2);
        });
    }
}
