package org.rankwarp.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankwarp.Result;

/** A built-in workload takes the time of the same pattern written out as a schedule. */
class BuiltinAsGoalTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {8, 4096, 100_000})
    void halo3d(long sizeBytes) {
        int[] sides = {3, 4, 5};
        Goal goal = new Goal(60);
        for (int rank = 0; rank < goal.ranks; rank++) {
            List<Goal.Op> before = List.of();
            for (int iteration = 0; iteration < 3; iteration++) {
                List<Goal.Op> faces = new ArrayList<>();
                for (int face = 0; face < 6; face++) {
                    int tag = 6 * iteration + face;
                    faces.add(goal.after(before, goal.send(rank, neighbour(sides, rank, face), sizeBytes, tag)));
                    faces.add(goal.after(before, goal.receive(rank, neighbour(sides, rank, face ^ 1), sizeBytes, tag)));
                }
                before = List.of(goal.after(faces, goal.calc(rank, 7000)));
            }
        }
        assertSame(
                goal,
                "workload=halo3d",
                "workload.grid=3x4x5",
                "workload.iterations=3",
                "workload.compute=7us",
                "workload.size=" + sizeBytes + "B");
    }

    @ParameterizedTest
    @ValueSource(longs = {8, 100_000})
    void allreduce(long sizeBytes) {
        Goal goal = new Goal(32);
        for (int rank = 0; rank < goal.ranks; rank++) {
            List<Goal.Op> before = List.of();
            for (int bit = 1; bit < goal.ranks; bit *= 2) {
                before = List.of(
                        goal.after(before, goal.send(rank, rank ^ bit, sizeBytes, 0)),
                        goal.after(before, goal.receive(rank, rank ^ bit, sizeBytes, 0)));
            }
        }
        assertSame(
                goal,
                "workload=allreduce",
                "collectives.allreduce=recursive-doubling",
                "workload.size=" + sizeBytes + "B");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 16, 75})
    void barrier(int ranks) {
        Goal goal = new Goal(ranks);
        for (int rank = 0; rank < ranks; rank++) {
            List<Goal.Op> before = List.of();
            for (int distance = 1; distance < ranks; distance *= 2) {
                before = List.of(
                        goal.after(before, goal.send(rank, (rank + distance) % ranks, 0, 0)),
                        goal.after(before, goal.receive(rank, Math.floorMod(rank - distance, ranks), 0, 0)));
            }
        }
        assertSame(goal, "workload=barrier", "collectives.barrier=dissemination");
    }

    @ParameterizedTest
    @CsvSource({"64, 8", "100, 8", "37, 100000"})
    void bcastNearestChildFirst(int ranks, long sizeBytes) {
        Goal goal = new Goal(ranks);
        for (int rank = 0; rank < ranks; rank++) {
            int bit = Integer.highestOneBit(rank);
            List<Goal.Op> before = rank == 0 ? List.of() : List.of(goal.receive(rank, rank - bit, sizeBytes, 0));
            for (int distance = Math.max(1, 2 * bit); rank + distance < ranks; distance *= 2) {
                goal.after(before, goal.send(rank, rank + distance, sizeBytes, 0));
            }
        }
        assertSame(goal, "workload=bcast", "collectives.bcast=binomial-doubling", "workload.size=" + sizeBytes + "B");
    }

    @ParameterizedTest
    @CsvSource({"64, 8", "100, 8", "37, 100000"})
    void bcastFarthestChildFirst(int ranks, long sizeBytes) {
        Goal goal = new Goal(ranks);
        for (int rank = 0; rank < ranks; rank++) {
            int bit = rank == 0 ? 2 * Integer.highestOneBit(ranks) : Integer.lowestOneBit(rank);
            List<Goal.Op> before = rank == 0 ? List.of() : List.of(goal.receive(rank, rank - bit, sizeBytes, 0));
            for (int distance = bit / 2; distance > 0; distance /= 2) {
                if (rank + distance < ranks) {
                    before = List.of(goal.after(before, goal.send(rank, rank + distance, sizeBytes, 0)));
                }
            }
        }
        assertSame(goal, "workload=bcast", "collectives.bcast=binomial", "workload.size=" + sizeBytes + "B");
    }

    private static int neighbour(int[] sides, int rank, int face) {
        int axis = face / 2;
        int stride = Arrays.stream(sides, 0, axis).reduce(1, (a, b) -> a * b);
        int position = rank / stride % sides[axis];
        return rank + (Math.floorMod(position + (face % 2 == 0 ? -1 : 1), sides[axis]) - position) * stride;
    }

    private void assertSame(Goal goal, String... builtin) {
        LogGopsParameters other = new LogGopsParameters("900", "200", "700", "0.5", "2", 8192);
        for (LogGopsParameters parameters : List.of(LogGopsParameters.DEFAULTS, other)) {
            Result written = Runs.run(goal.settings(parameters.settings(), folder));
            Result result = Runs.run(Runs.with(parameters.settings(), builtin).with("ranks", goal.ranks));
            assertThat(Runs.rankEndsPs(result))
                    .as("%s", parameters)
                    .isEqualTo(Runs.rankEndsPs(written))
                    .isEqualTo(new NaiveLogGops(goal, parameters).rankEndsPs());
            assertThat(result.messages()).isEqualTo(written.messages());
            assertThat(result.bytes()).isEqualTo(written.bytes());
        }
    }
}
