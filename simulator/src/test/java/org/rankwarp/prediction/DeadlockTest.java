package org.rankwarp.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankwarp.Result;
import org.rankwarp.Status;

class DeadlockTest {
    private static final int SCREEN_LINES = 24;
    private static final int SCREEN_COLUMNS = 160;

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Networks.ALL)
    void aRingOfReceivesIsOneGroup(String network) {
        Result result = run(ring(5000, _ -> 7), network);
        assertThat(result.status()).isEqualTo(Status.DEADLOCK);
        assertThat(Runs.number(result, "unfinished_ranks")).isEqualTo(5000);
        assertThat(result.blocked()).singleElement().asString().contains("5,000 ranks", "receive", "- 1", "tag 7");
    }

    @Test
    void aRingWithATagPerRankStillFitsAScreen() {
        assertThat(run(ring(5000, rank -> rank), "loggops").blocked())
                .hasSizeBetween(1, SCREEN_LINES)
                .allSatisfy(line -> assertThat(line).hasSizeLessThan(SCREEN_COLUMNS));
    }

    @ParameterizedTest
    @MethodSource(Networks.ALL)
    void sendsThatFaceEachOtherDeadlockOnlyAboveTheEagerLimit(String network) {
        assertThat(run(facingSends(16_384), network).status()).isEqualTo(Status.FINISHED);

        Result result = run(facingSends(16_385), network);
        assertThat(result.status()).isEqualTo(Status.DEADLOCK);
        assertThat(Runs.number(result, "unfinished_ranks")).isEqualTo(2);
        assertThat(result.blocked())
                .satisfiesExactly(
                        line -> assertThat(line).contains("rank 0 waits to send to rank 1", "tag 3"),
                        line -> assertThat(line).contains("rank 1 waits to send to rank 0", "tag 3"));
    }

    @ParameterizedTest
    @MethodSource(Networks.ALL)
    void anUnreceivedMessageIsAWarning(String network) {
        Goal goal = new Goal(3).message(0, 1, 8);
        goal.send(0, 2, 8, 5);
        goal.send(1, 2, 0, 5);
        Result result = run(goal, network);
        assertThat(result.status()).isEqualTo(Status.FINISHED);
        assertThat(result.blocked()).isEmpty();
        assertThat(Runs.number(result, "unreceived_messages")).isEqualTo(2);
        assertThat(String.join("\n", result.warnings())).contains("rank 0 sent to rank 2", "tag 5");
    }

    @ParameterizedTest
    @MethodSource(Networks.ALL)
    void aWrongTagShowsBothSides(String network) {
        Goal goal = new Goal(2);
        goal.send(0, 1, 8, 5);
        goal.receive(1, Goal.ANY, 8, 6);
        Result result = run(goal, network);
        assertThat(result.status()).isEqualTo(Status.DEADLOCK);
        assertThat(Runs.number(result, "unfinished_ranks")).isEqualTo(1);
        assertThat(result.blocked()).anySatisfy(line -> assertThat(line).contains("rank 1", "any rank", "tag 6"));
        assertThat(Runs.document(result)).contains("rank 0 sent to rank 1, tag 5");
    }

    private static Goal ring(int ranks, IntUnaryOperator tagOfReceiver) {
        Goal goal = new Goal(ranks);
        for (int rank = 0; rank < ranks; rank++) {
            int next = (rank + 1) % ranks;
            Goal.Op receive = goal.receive(rank, Math.floorMod(rank - 1, ranks), 8, tagOfReceiver.applyAsInt(rank));
            goal.after(receive, goal.send(rank, next, 8, tagOfReceiver.applyAsInt(next)));
        }
        return goal;
    }

    private static Goal facingSends(long sizeBytes) {
        Goal goal = new Goal(3);
        goal.after(goal.send(0, 1, sizeBytes, 3), goal.receive(0, 1, sizeBytes, 3));
        goal.after(goal.send(1, 0, sizeBytes, 3), goal.receive(1, 0, sizeBytes, 3));
        return goal;
    }

    private Result run(Goal goal, String network) {
        return Runs.run(
                goal.settings(Machines.flat(folder).with("nodes", goal.ranks).with("network", network), folder));
    }
}
