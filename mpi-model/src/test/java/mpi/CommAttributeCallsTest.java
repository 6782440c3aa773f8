package mpi;

import static mpi.Ranks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;

class CommAttributeCallsTest {
    private static final Intracomm WORLD = MPI.COMM_WORLD;

    @Test
    @Covers({
        "MPI_Comm_create_keyval",
        "MPI_Keyval_create",
        "MPI_Comm_set_attr",
        "MPI_Attr_put",
        "MPI_Comm_get_attr",
        "MPI_Attr_get",
        "MPI_Comm_delete_attr",
        "MPI_Attr_delete"
    })
    void runsTheCallbacks() {
        Ranks.run(2, () -> {
            List<Object> deleted = new ArrayList<>();
            int counted = Comm.createKeyval((_, _, value) -> (Integer) value + 1, (_, _, value) -> deleted.add(value));
            int kept = Comm.createKeyval();
            int dropped = Comm.createKeyval(null, null);
            Intracomm first = WORLD.dup();
            first.setAttr(counted, 10);
            first.setAttr(counted, 20);
            first.setAttr(kept, "rank " + WORLD.getRank());
            first.setAttr(dropped, "gone");
            Intracomm second = first.dup();
            assertThat(second.getAttr(counted)).isEqualTo(21);
            assertThat(second.getAttr(kept)).isEqualTo("rank " + WORLD.getRank());
            assertThat(second.getAttr(dropped)).isNull();
            assertThat(first.split(0, 0).getAttr(kept)).isNull();
            first.deleteAttr(counted);
            assertThat(first.getAttr(counted)).isNull();
            second.free();
            assertThat(deleted).containsExactly(10, 20, 21);
        });
    }

    @Test
    @Covers({"MPI_Comm_free_keyval", "MPI_Keyval_free"})
    void aFreedKeyvalLivesAsLongAsItsAttributes() {
        Ranks.run(1, () -> {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);

            List<Object> deleted = new ArrayList<>();
            int keyval = Comm.createKeyval(null, (_, _, value) -> deleted.add(value));
            Intracomm copy = WORLD.dup();
            copy.setAttr(keyval, "last");
            Comm.freeKeyval(keyval);
            copy.free();
            assertThat(deleted).containsExactly("last");
            assertFails(MPI.ERR_KEYVAL, () -> WORLD.setAttr(keyval, 1));
            assertFails(MPI.ERR_KEYVAL, () -> WORLD.getAttr(MPI.KEYVAL_INVALID));
        });
    }

    @Test
    void aFailingCallbackFailsTheCall() {
        Ranks.run(2, () -> {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);

            int keyval = Comm.createKeyval(
                    (_, _, _) -> {
                        throw new MPIException("no copy");
                    },
                    (_, _, _) -> {
                        throw new MPIException("no end");
                    });
            Intracomm copy = WORLD.dup();
            copy.setAttr(keyval, 1);
            assertFails(MPI.ERR_OTHER, copy::dup);
            assertFails(MPI.ERR_OTHER, copy::free);
            assertThat(copy.getAttr(keyval)).isEqualTo(1);
        });
    }

    @Test
    void predefinedAttributesAreReadOnly() {
        Ranks.run(3, () -> {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);

            int largestTag = (Integer) WORLD.getAttr(MPI.TAG_UB);
            assertThat(largestTag).isGreaterThanOrEqualTo(32767);
            WORLD.send(new int[1], 1, MPI.INT, (WORLD.getRank() + 1) % 3, largestTag);
            assertThat(WORLD.recv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG)
                            .getTag())
                    .isEqualTo(largestTag);
            assertThat(WORLD.getAttr(MPI.HOST)).isEqualTo(MPI.PROC_NULL);
            assertThat(WORLD.getAttr(MPI.IO)).isEqualTo(MPI.ANY_SOURCE);
            assertThat(WORLD.getAttr(MPI.WTIME_IS_GLOBAL)).isEqualTo(1);
            assertThat(WORLD.getAttr(MPI.UNIVERSE_SIZE)).isEqualTo(3);
            assertThat(WORLD.getAttr(MPI.APPNUM)).isEqualTo(0);
            assertThat(WORLD.getAttr(MPI.LASTUSEDCODE)).isEqualTo(MPI.ERR_LASTCODE);
            assertFails(MPI.ERR_KEYVAL, () -> WORLD.setAttr(MPI.TAG_UB, 1));
            assertFails(MPI.ERR_KEYVAL, () -> WORLD.deleteAttr(MPI.TAG_UB));
            assertFails(MPI.ERR_KEYVAL, () -> Comm.freeKeyval(MPI.TAG_UB));
        });
    }

    @Test
    void finalizeDeletesTheAttributesOfSelfNewestFirstWhileCallsStillWork() {
        List<String> deleted = new ArrayList<>();
        Comm.DeleteFunction note = (comm, _, value) -> deleted.add(value + " of " + comm.getName());
        Ranks.of(1).succeed(() -> {
            WORLD.setAttr(Comm.createKeyval(null, note), "c");
            MPI.COMM_SELF.setAttr(Comm.createKeyval(null, note), "a");
            MPI.COMM_SELF.setAttr(Comm.createKeyval(null, note), "b");
        });
        assertThat(deleted).containsExactly("b of MPI_COMM_SELF", "a of MPI_COMM_SELF", "c of MPI_COMM_WORLD");
    }
}
