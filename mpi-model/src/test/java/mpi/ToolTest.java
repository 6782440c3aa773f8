package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.tool.UserTool;

class ToolTest {
    private static final Intracomm WORLD = MPI.COMM_WORLD;

    @Test
    void aToolsOwnCallsPassOnlyTheRestOfTheChain() {
        List<String> first = new ArrayList<>();
        List<String> second = new ArrayList<>();
        Tool asking = call -> {
            first.add(call.getName());
            if (call.getName().equals("MPI_Barrier")) {
                WORLD.getSize();
                call.proceed();
                WORLD.getRank();
            }
        };
        Tool listening = call -> second.add(call.getName());

        Ranks.of(1)
                .withTools(new UserTool(() -> asking), new UserTool(() -> listening))
                .succeed(WORLD::barrier);

        assertThat(first).containsExactly("MPI_Init", "MPI_Barrier", "MPI_Finalize");
        assertThat(second).containsExactly("MPI_Init", "MPI_Comm_size", "MPI_Barrier", "MPI_Comm_rank", "MPI_Finalize");
    }

    @Test
    void aToolSeesSizeTagAndThePeersWorldRank() {
        List<String> seen = new ArrayList<>();
        Tool tool = call -> {
            if (call.getName().equals("MPI_Send")) {
                seen.add(call.getBytes() + " to " + call.getPeer() + " with " + call.getTag());
            }
        };

        Ranks.of(3).withTools(new UserTool(() -> tool)).succeed(() -> {
            Intracomm reversed = WORLD.split(0, -WORLD.getRank());
            if (reversed.getRank() == 1) {
                reversed.send(new double[5], 5, MPI.DOUBLE, 0, 7);
            } else if (reversed.getRank() == 0) {
                reversed.recv(new double[5], 5, MPI.DOUBLE, 1, 7);
            }
        });

        assertThat(seen).containsExactly("40 to 2 with 7");
    }

    @Test
    void aFailureReachesTheProgramEvenIfAToolCatchesIt() {
        List<Integer> caught = new ArrayList<>();
        Tool tool = call -> {
            try {
                call.proceed();
            } catch (MPIException e) {
                caught.add(e.getErrorClass());
            }
        };

        Ranks.of(1).withTools(new UserTool(() -> tool)).succeed(() -> {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);
            Ranks.assertFails(MPI.ERR_COUNT, () -> WORLD.send(new int[1], -1, MPI.INT, 0, 0));
        });

        assertThat(caught).containsExactly(MPI.ERR_COUNT);
    }
}
