package org.rankwarp.internal.workloads.goal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;

class GoalFilePropertyTest {
    @Property(seed = "7101", tries = 400)
    void everySpellingReadsAsTheScheduleItWasMadeFrom(
            @ForAll long seed,
            @ForAll @IntRange(min = 2, max = 600) int pieceBytes,
            @ForAll @IntRange(min = 1, max = 5) int threads)
            throws IOException {
        Random random = new Random(seed);
        RandomSchedule schedule = RandomSchedule.of(random);
        Path file = Files.writeString(Files.createTempFile("random", ".goal"), RandomSpelling.of(schedule, random));
        try (WorkerTeam team = new WorkerTeam(threads)) {
            schedule.assertDescribes(GoalFile.read(file, team, pieceBytes));
        } finally {
            Files.delete(file);
        }
    }

    @Property(seed = "7102", tries = 400)
    void damagedTextHasOneOutcomeHoweverItIsCut(
            @ForAll long seed,
            @ForAll @IntRange(min = 2, max = 300) int pieceBytes,
            @ForAll @IntRange(min = 1, max = 5) int threads)
            throws IOException {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(RandomSpelling.of(RandomSchedule.of(random), random));
        String damage = "{}/*\n:-9x ";
        for (int i = random.nextInt(3); i >= 0; i--) {
            text.setCharAt(random.nextInt(text.length()), damage.charAt(random.nextInt(damage.length())));
        }
        Path file = Files.writeString(Files.createTempFile("damaged", ".goal"), text);
        try {
            assertThat(outcome(file, threads, pieceBytes)).isEqualTo(outcome(file, 1, Integer.MAX_VALUE));
        } finally {
            Files.delete(file);
        }
    }

    private static String outcome(Path file, int threads, int pieceBytes) {
        try (WorkerTeam team = new WorkerTeam(threads)) {
            GoalSchedule read = GoalFile.read(file, team, pieceBytes);
            return read.operationCount() + " operations in " + read.heldBytes() + " bytes, " + read.contentHash();
        } catch (InputException e) {
            return e.getMessage();
        }
    }
}
