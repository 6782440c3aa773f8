package org.rankwarp.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankwarp.Result;
import org.rankwarp.Settings;
import org.rankwarp.Status;
import org.rankwarp.internal.kernel.random.CounterRandom;

class LogGopsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "8, 1500, 5542",
        "0, 1500, 5494",
        "100000, 6500, 605494",
        "65535, 1500, 398704",
        "65536, 6500, 398710",
        "5000000001, 6500, 30000005500"
    })
    void oneMessage(long sizeBytes, long senderNs, long receiverNs) {
        Goal goal = new Goal(2).message(0, 1, sizeBytes);
        long[] expectedPs = {senderNs * Runs.NS, receiverNs * Runs.NS};
        assertThat(Runs.rankEndsPs(Runs.run(goal.settings(Settings.empty(), folder))))
                .isEqualTo(expectedPs);
        assertThat(new NaiveLogGops(goal, LogGopsParameters.DEFAULTS).rankEndsPs())
                .isEqualTo(expectedPs);
    }

    @Test
    void randomSchedulesRunAsTheLiteralModelSays() {
        int seeds = 300;
        int finished = 0;
        for (int seed = 0; seed < seeds; seed++) {
            Random random = new Random(CounterRandom.mix(seed));
            Goal goal = RandomGoal.of(random, 1 + random.nextInt(12));
            LogGopsParameters parameters = LogGopsParameters.random(random);
            NaiveLogGops expected = new NaiveLogGops(goal, parameters);
            Settings settings = goal.settings(parameters.settings(), folder);
            for (Runs.Execution execution : Runs.EXECUTIONS) {
                Result result = execution.run(settings);
                String name = "seed " + seed + ", " + parameters + ", " + execution;
                assertThat(result.status()).as(name).isEqualTo(expected.status());
                assertThat(Runs.rankEndsPs(result)).as(name).isEqualTo(expected.rankEndsPs());
            }
            finished += expected.status() == Status.FINISHED ? 1 : 0;
        }
        assertThat(finished).as("most schedules finish, and some deadlock").isStrictlyBetween(seeds / 2, seeds);
    }

    /** Each case's file says whether LogGOPSim gives these times, or differs in one of the documented ways. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "wild-send-and-empty-message-3",
                "gather-13",
                "pingpong-sizes-2",
                "late-receiver-rendezvous-10",
                "any-source-workers-29",
                "ties-by-parent-12",
                "cross-cpu-dependencies-6"
            })
    void referenceCases(String name) throws IOException, URISyntaxException {
        String expected = Files.readString(reference(name + ".json"));
        Settings settings = Settings.empty().with("goal", reference(name + ".goal"));
        for (String parameter : List.of("L", "o", "g", "G", "O", "S")) {
            settings = settings.with("loggops." + parameter, Runs.number(expected, parameter));
        }
        String ends = expected.replaceFirst("(?s).*?\"rank_end_ns\": \\[(.*?)].*", "$1");
        long[] expectedPs = Pattern.compile(", ")
                .splitAsStream(ends)
                .mapToLong(ns -> Long.parseLong(ns) * Runs.NS)
                .toArray();
        for (Runs.Execution execution : Runs.EXECUTIONS) {
            assertThat(Runs.rankEndsPs(execution.run(settings)))
                    .as("%s", execution)
                    .isEqualTo(expectedPs);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 7, 14})
    void anAllreduceTakesOneMessageTimePerDoubling(int doublings) {
        Result result =
                Runs.run(Runs.with(Settings.empty(), "workload=allreduce", "workload.size=8B", "ranks=2^" + doublings));
        assertThat(Runs.rankEndsPs(result)).containsOnly(doublings * 5542 * Runs.NS);
        assertThat(result.messages()).isEqualTo((long) doublings << doublings);
    }

    private static Path reference(String file) throws URISyntaxException {
        return Path.of(Objects.requireNonNull(LogGopsTest.class.getResource("reference/" + file))
                .toURI());
    }
}
