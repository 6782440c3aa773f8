package org.rankwarp.prediction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.BadInputException;
import org.rankwarp.Result;
import org.rankwarp.Settings;
import org.rankwarp.Simulation;
import org.rankwarp.Status;
import org.rankwarp.internal.input.Setting;

class TrainingTest {
    private static final long LAYERS = 4;
    private static final long HIDDEN = 96;
    private static final long SEQUENCE = 64;
    private static final long VOCABULARY = 480;
    private static final long MICRO_BATCHES = 3;
    private static final String IDEAL = "loggops={L: 0.001, o: 0, g: 0, G: 0}";

    private static Settings training(int ranks, String settings) {
        return Runs.with(
                Settings.empty(),
                "ranks=" + ranks,
                "workload={name: training, layers: 4, hidden: 96, sequence: 64, vocabulary: 480, micro_batches: 3}",
                "workload={" + settings + "}");
    }

    private static Setting figures(Settings settings) {
        Result result = Runs.run(settings);
        assertThat(result.status()).isEqualTo(Status.FINISHED);
        assertThat(result.warnings()).isEmpty();
        return Skeletons.document(result).get("training");
    }

    private static long number(Setting figures, String kind, String field) {
        return figures.get(kind).get(field).count(0, Long.MAX_VALUE);
    }

    /** An allgather or a reduce-scatter of W bytes on n ranks moves (n - 1) W in all, and an allreduce twice that. */
    @ParameterizedTest
    @CsvSource({
        "4, 1, 1, 1, none",
        "1, 4, 1, 1, none",
        "1, 1, 4, 1, none",
        "1, 1, 1, 4, none",
        "3, 3, 3, 1, optimizer",
        "2, 2, 2, 2, none",
        "2, 2, 2, 2, optimizer",
        "2, 2, 2, 2, parameters",
        "3, 1, 1, 1, parameters"
    })
    void eachKindOfParallelismMovesItsBytes(int d, int t, int p, int e, String sharding) {
        long perToken = Math.min(e, 2);
        long experts = e == 1 ? 1 : 2L * e;
        Setting figures = figures(training(
                d * t * p * e,
                ("tensor_parallel: %d, pipeline_parallel: %d, expert_parallel: %d, experts: %d,"
                                + " experts_per_token: %d, sharding: %s, iterations: 2")
                        .formatted(t, p, e, experts, perToken, sharding)));
        long activations = 2 * SEQUENCE * HIDDEN * MICRO_BATCHES * d * e;
        assertThat(number(figures, "tensor", "bytes")).isEqualTo(2 * (t - 1) * activations * (4 * LAYERS + 2));
        assertThat(number(figures, "pipeline", "bytes")).isEqualTo(2 * (p - 1) * activations * t);
        assertThat(number(figures, "expert", "bytes")).isEqualTo(4 * LAYERS * activations * t * perToken * (e - 1) / e);
        long squares = 2 * LAYERS * HIDDEN * HIDDEN;
        long layers = 4 * squares * (d * e - 1) + 8 * squares * experts * (d - 1);
        long table = 2 * VOCABULARY * HIDDEN * (d * e - 1);
        // Sharded parameters: two gathers and a reduce-scatter each time, but the embedding is gathered only once.
        assertThat(number(figures, "data", "bytes"))
                .isEqualTo(
                        sharding.equals("parameters")
                                ? MICRO_BATCHES * (3 * layers + 5 * table)
                                : 2 * (layers + 2 * table));
    }

    @ParameterizedTest
    @CsvSource({"1f1b, 4, 8", "gpipe, 4, 8", "1f1b, 4, 1", "1f1b, 2, 50", "gpipe, 4, 3", "1f1b, 1, 5"})
    void onAnIdealNetworkTheBubbleIsStagesLessOneOverMicroBatches(String schedule, int stages, int microBatches) {
        Settings settings = training(
                4 * stages,
                ("tensor_parallel: 2, pipeline_parallel: %d, micro_batches: %d, schedule: %s, vocabulary: 0,"
                                + " accelerator_speed: 1Gflops, iterations: 2")
                        .formatted(stages, microBatches, schedule));
        Setting figures = figures(Runs.with(settings, IDEAL));
        assertThat(figures.get("bubble").number()).isCloseTo((stages - 1.0) / microBatches, within(1e-6));
        double layerFlops = 3 * (24.0 * SEQUENCE * HIDDEN * HIDDEN + 4.0 * SEQUENCE * SEQUENCE * HIDDEN);
        double stepS = (microBatches + stages - 1) * layerFlops * LAYERS / stages / 2 / 1e9;
        assertThat(figures.get("step_time_ps").number() / 1e12).isCloseTo(stepS, within(1e-6 * stepS));
        assertThat(figures.get("tokens_per_s").number() * stepS).isCloseTo(2.0 * microBatches * SEQUENCE, within(0.01));
    }

    /** On two ranks an allreduce is two rounds of 10 us. Overlap hides all but the last layer's. */
    @Test
    void overlapHidesTheSumsOfGradients() {
        for (boolean overlaps : new boolean[] {false, true}) {
            Settings settings = training(2, "vocabulary: 0, accelerator_speed: 1Gflops, overlap: " + overlaps);
            Setting figures = figures(Runs.with(settings, IDEAL, "loggops.L=10000", "loggops.S=1000000000"));
            assertThat(number(figures, "data", "exposed_ps")).isEqualTo((overlaps ? 1 : LAYERS) * 20_000 * Runs.NS);
        }
    }

    /** Each stage takes 1 ns a byte to take in each micro-batch's message, which is no part of the bubble. */
    @Test
    void aPipelinesTransfersAreToldFromItsBubble() {
        Settings settings = training(2, "pipeline_parallel: 2, micro_batches: 1, vocabulary: 0");
        Setting figures = figures(Runs.with(settings, IDEAL, "loggops.G=1"));
        assertThat(number(figures, "pipeline", "exposed_ps")).isEqualTo((2 * SEQUENCE * HIDDEN - 1) * Runs.NS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            data_parallel: 2, tensor_parallel: 4     | data_parallel: the degrees must multiply to the rank count, 12
            tensor_parallel: 2, pipeline_parallel: 4 | workload.pipeline_parallel: the degrees must multiply
            pipeline_parallel: 6                     | 6 stages need at least as many layers
            batch: 40                                | workload.batch: expected a multiple of 36
            expert_parallel: 2, experts: 3           | workload.experts: expected a multiple of 2
            tensor_parallel: 3, hidden: 100          | workload.hidden: expected a multiple of 3
            schedule: gpip                           | did you mean 'gpipe'
            accelerator_speed: 0                     | a speed above 0
            tensor: 2                                | did you mean 'tensor_parallel'
            """)
    void badSettingsAreRefused(String settings, String message) {
        assertThatThrownBy(() -> Runs.run(training(12, settings)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    /** In the 2^15 replicas, the reduce-scatter and the allgather of each layer take 15 rounds each. */
    @Test
    void aMillionRanksNeedFewMessagesEach() {
        Settings settings =
                training(1 << 20, "tensor_parallel: 8, pipeline_parallel: 4, sharding: optimizer, vocabulary: 0");
        double perRank = MICRO_BATCHES * (4 * 6 + 1.5) + 2 * 15;
        assertThat(Simulation.of(settings).estimate().messages() / (double) (1 << 20))
                .isCloseTo(perRank, within(0.5));
    }
}
