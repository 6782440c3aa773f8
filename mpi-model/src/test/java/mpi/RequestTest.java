package mpi;

import static mpi.MPI.ANY_TAG;
import static mpi.MPI.BSEND_OVERHEAD;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.ERR_IN_STATUS;
import static mpi.MPI.ERR_OTHER;
import static mpi.MPI.ERR_TRUNCATE;
import static mpi.MPI.INT;
import static mpi.MPI.LONG;
import static mpi.MPI.REQUEST_NULL;
import static mpi.MPI.SUCCESS;
import static mpi.MPI.UNDEFINED;
import static mpi.MPI.attachBuffer;
import static mpi.MPI.detachBuffer;
import static mpi.MPI.newIntBuffer;
import static mpi.Pair.LARGE;
import static mpi.Pair.MS;
import static mpi.Pair.clockPs;
import static mpi.Pair.compute;
import static mpi.Pair.ints;
import static mpi.Pair.peer;
import static mpi.Pair.post;
import static mpi.Pair.receive;
import static mpi.Pair.run;
import static mpi.Pair.runBoth;
import static mpi.Pair.send;
import static mpi.Ranks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;
import org.rankwarp.internal.mpi.process.RankProcess;

class RequestTest {
    /** Sends one message for each tag, a millisecond apart. */
    private static Ranks.Body sendInTurn(int... tags) {
        return () -> {
            for (int tag : tags) {
                compute(MS);
                send(tag, tag);
            }
        };
    }

    @Test
    @Covers({"MPI_Waitany", "MPI_Testany"})
    void anyGivesRequestsAsTheyComplete() {
        run(sendInTurn(2, 0), () -> {
            Request[] requests = {post(0), REQUEST_NULL, post(2)};
            assertThat(Request.testAnyStatus(requests)).isNull();
            assertThat(Request.waitAnyStatus(requests))
                    .extracting(Status::getIndex, Status::getTag)
                    .containsExactly(2, 2);
            assertThat(clockPs()).isBetween(MS, 2 * MS);
            int index = UNDEFINED;
            while (index == UNDEFINED) {
                index = Request.testAny(requests);
            }
            assertThat(index).isZero();
            assertThat(Request.waitAny(requests)).isEqualTo(UNDEFINED);
            assertThat(Request.testAnyStatus(requests))
                    .extracting(Status::getIndex)
                    .isEqualTo(UNDEFINED);
        });
    }

    @Test
    @Covers({"MPI_Waitsome", "MPI_Testsome"})
    void someGivesAllThatAreCompleteByTheProgramsClock() {
        run(sendInTurn(3, 0, 2, 1), () -> {
            Request[] requests = {post(0), post(1), post(2), post(3)};
            assertThat(Request.testSome(requests)).isEmpty();
            assertThat(Request.waitSome(requests)).containsExactly(3);
            RankProcess.current().sleep(2 * MS + MS / 2);
            assertThat(Request.testSome(requests)).containsExactly(0, 2);
            assertThat(Request.waitSomeStatus(requests))
                    .extracting(Status::getTag)
                    .containsExactly(1);
            assertThat(Request.waitSome(requests)).isNull();
            assertThat(Request.testSome(requests)).isNull();
        });
    }

    @Test
    @Covers({"MPI_Waitall", "MPI_Testall", "MPI_Test", "MPI_Request_get_status"})
    void aFailedTestOfAllChangesNothing() {
        run(sendInTurn(0, 1, 2, 3), () -> {
            Request[] requests = {post(0), post(1), REQUEST_NULL};
            while (requests[0].getStatus() == null) {
                assertThat(clockPs()).isLessThan(2 * MS);
            }
            assertThat(Request.testAll(requests)).isFalse();
            assertThat(requests[0].isNull()).isFalse();
            assertThat(Request.waitAllStatus(requests))
                    .extracting(Status::getTag)
                    .containsExactly(0, 1, ANY_TAG);
            Request[] later = {post(2), post(3)};
            while (!later[0].test()) {
                assertThat(later[0].isNull()).isFalse();
            }
            while (!Request.testAll(later)) {
                assertThat(later[1].isNull()).isFalse();
            }
            assertThat(later).allMatch(Request::isNull);
            assertThat(clockPs()).isBetween(4 * MS, 5 * MS);
        });
    }

    @Test
    void errorsOfSeveralRequestsAreInTheirStatuses() {
        runBoth(() -> {
            for (boolean all : new boolean[] {true, false}) {
                Request[] requests = {post(0), post(1)};
                send(1, 0);
                COMM_WORLD.send(new int[2], 2, INT, peer(), 1);
                send(0, 2);
                receive(2);
                Ranks.Body call = all ? () -> Request.waitAll(requests) : () -> Request.waitSome(requests);
                assertThatThrownBy(call::run).isInstanceOfSatisfying(MPIException.class, e -> {
                    assertThat(e.getErrorClass()).isEqualTo(ERR_IN_STATUS);
                    assertThat(e.getStatuses()).extracting(Status::getError).containsExactly(SUCCESS, ERR_TRUNCATE);
                });
                assertThat(requests).allMatch(Request::isNull);
            }
        });
    }

    @Test
    @Covers({"MPI_Cancel", "MPI_Test_cancelled"})
    void cancellingWorksUntilTheMatch() {
        runBoth(() -> {
            attachBuffer(new byte[4 * LARGE + BSEND_OVERHEAD]);
            IntBuffer large = newIntBuffer(LARGE);
            for (Request request : List.of(
                    post(4),
                    COMM_WORLD.iSend(large, 1, INT, peer(), 9),
                    COMM_WORLD.isSend(large, 1, INT, peer(), 9),
                    COMM_WORLD.ibSend(large, LARGE, INT, peer(), 9))) {
                request.cancel();
                request.cancel();
                assertThat(request.waitStatus().isCancelled()).isTrue();
            }
            detachBuffer();
            send(0, 5);
            receive(5);
            assertThat(COMM_WORLD.iProbe(peer(), 9)).isNull();
            Request sent = COMM_WORLD.iSend(ints(42), 1, INT, peer(), 4);
            assertThat(receive(4)).isEqualTo(42);
            send(0, 5);
            receive(5);
            sent.cancel();
            assertThat(sent.waitStatus().isCancelled()).isFalse();
        });
    }

    @Test
    @Covers("MPI_Request_free")
    void aFreedRequestStillCompletes() {
        runBoth(() -> {
            IntBuffer got = ints(0);
            Request receive = COMM_WORLD.iRecv(got, 1, INT, peer(), 0);
            receive.free();
            COMM_WORLD.iSend(ints(3), 1, INT, peer(), 0).free();
            send(0, 1);
            receive(1);
            assertThat(receive.isNull()).isTrue();
            assertThat(got.get(0)).isEqualTo(3);
        });
    }

    @Test
    @Covers({
        "MPI_Grequest_start",
        "MPI_Grequest_complete",
        "MPI_Status_set_elements",
        "MPI_Status_set_elements_x",
        "MPI_Status_set_cancelled"
    })
    void aGeneralisedRequestRunsItsCallbacksInTheStandardsOrder() {
        runBoth(() -> {
            List<String> log = new ArrayList<>();
            Grequest.Callbacks callbacks = new Grequest.Callbacks() {
                @Override
                public void query(Status status) throws MPIException {
                    log.add("query");
                    status.setTag(12);
                    status.setElements(INT, 5);
                    status.setCancelled(true);
                }

                @Override
                public void free() {
                    log.add("free");
                }

                @Override
                public void cancel(boolean complete) {
                    log.add("cancel " + complete);
                }
            };
            Grequest request = Grequest.start(callbacks);
            assertThat(request.test()).isFalse();
            request.cancel();
            request.complete();
            request.cancel();
            request.getStatus();
            Status status = request.waitStatus();
            assertThat(List.of(status.getTag(), status.getCount(BYTE), status.isCancelled()))
                    .containsExactly(12, 20, true);
            assertThat(log).containsExactly("cancel false", "cancel true", "query", "query", "free");
            status.setElementsX(INT, new Count(1L << 33));
            assertThat(status.getCount(INT)).isEqualTo(UNDEFINED);
            assertThat(status.getElementsX(LONG).getCount()).isEqualTo(1L << 32);

            log.clear();
            Grequest abandoned = Grequest.start(callbacks);
            abandoned.free();
            assertThat(log).isEmpty();
            abandoned.complete();
            assertThat(log).containsExactly("free");

            Grequest failing = Grequest.start(_ -> {
                throw new MPIException("no result");
            });
            failing.complete();
            assertFails(ERR_OTHER, failing::waitFor);
        });
    }
}
