package org.rankwarp.internal.mpi.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.outcome.MpiOutcome;
import org.rankwarp.internal.mpi.process.Programs;

class MpiRankTest {
    public interface Sending {
        @MpiFunction("MPI_Send")
        void run();
    }

    private static MpiOutcome run(List<Tool> tools, Runnable main) {
        Sending chapter = () -> MpiRank.enter("MPI_Send");
        Library library = new Library(
                _ -> chapter, tools, CollectiveChoices.read(Setting.empty().get("collectives")));
        return Programs.run(3, 0, 0, MpiRank.program(library, library.newCommunicator(Group.range(0, 3), null), main))
                .outcome();
    }

    @Test
    void aCallBeforeInitNamesRankAndCall() {
        assertThat(run(List.of(), () -> MpiRank.chapter(Sending.class).run()).abort())
                .extracting("rank", "reason")
                .containsExactly(0, "called MPI_Send before MPI_Init");
    }

    @Test
    void aToolsOwnCallsPassOnlyTheRestOfTheChain() {
        AtomicInteger seenBySecond = new AtomicInteger();
        Tool first = (_, _, rest) -> {
            MpiRank.chapter(Sending.class).run();
            return rest.get();
        };
        Tool second = (_, _, rest) -> {
            seenBySecond.incrementAndGet();
            return rest.get();
        };
        MpiOutcome outcome = run(List.of(first, second), () -> {
            MpiRank.current().initialize("MPI_Init");
            MpiRank.chapter(Sending.class).run();
            MpiRank.enter("MPI_Finalize").finish();
        });
        assertThat(outcome.unfinishedRanks()).isZero();
        assertThat(seenBySecond).hasValue(6);
    }
}
