package org.rankwarp.internal.mpi.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.mpi.call.pointtopoint.PointToPointCalls;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.datatype.Predefined;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.outcome.MpiOutcome;
import org.rankwarp.internal.mpi.process.Programs;
import org.rankwarp.internal.mpi.process.RankProcess;

class PointToPointTest {
    private static final int INT = Predefined.INT32_T.handle();
    private static final int WORLD = Communicator.WORLD;

    private static MpiOutcome run(Consumer<PointToPoint> main) {
        Library library = new Library(
                _ -> new PointToPointCalls(),
                List.of(),
                CollectiveChoices.read(Setting.empty().get("collectives")));
        return Programs.run(2, 0, 2, MpiRank.program(library, library.newCommunicator(Group.range(0, 2), null), () -> {
                    MpiRank.current().initialize("MPI_Init");
                    main.accept(MpiRank.chapter(PointToPoint.class));
                    MpiRank.enter("MPI_Finalize").finish();
                }))
                .outcome();
    }

    @Test
    @Covers({"MPI_Send", "MPI_Issend", "MPI_Irecv", "MPI_Recv", "MPI_Probe", "MPI_Wait", "MPI_Cancel"})
    void cancelledRequestsLeaveTheNextMessageToTheNextReceive() {
        MpiOutcome outcome = run(mpi -> {
            int peer = 1 - RankProcess.current().number();
            int[] got = {0};
            for (int request : new int[] {
                mpi.irecv(Memory.of(got), 1, INT, peer, 4, WORLD), mpi.issend(Memory.of(got), 1, INT, peer, 9, WORLD)
            }) {
                mpi.cancel(request);
                assertThat(mpi.waitFor(request).cancelled()).isTrue();
            }
            mpi.send(Memory.of(new int[] {42}), 1, INT, peer, 4, WORLD);
            assertThat(mpi.probe(PointToPoint.ANY_SOURCE, 4, WORLD).source()).isEqualTo(peer);
            assertThat(mpi.recv(Memory.of(got), 1, INT, peer, PointToPoint.ANY_TAG, WORLD)
                            .tag())
                    .isEqualTo(4);
            assertThat(got).containsExactly(42);
        });
        assertThat(outcome.abort()).isNull();
        assertThat(outcome.unfinishedRanks()).isZero();
    }

    @Test
    @Covers("MPI_Ssend")
    void aDeadlockNamesCallPeerTagAndCommunicator() {
        assertThat(run(mpi -> mpi.ssend(Memory.empty(), 0, INT, 1, 3, WORLD)).blocked())
                .containsExactly("ranks 0-1: waiting in MPI_Ssend (destination 1, tag 3, on MPI_COMM_WORLD)");
    }
}
