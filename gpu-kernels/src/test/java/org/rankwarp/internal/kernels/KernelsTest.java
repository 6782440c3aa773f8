package org.rankwarp.internal.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.kernels.conformance.RandomFlows;
import org.rankwarp.internal.kernels.conformance.RandomFlows.Shape;
import org.rankwarp.internal.kernels.conformance.SharingTrial;
import org.rankwarp.internal.kernels.device.DeviceException;
import org.rankwarp.internal.kernels.device.DeviceInfo;
import org.rankwarp.internal.kernels.device.DeviceOptions;
import org.rankwarp.internal.kernels.sharing.SharingProblem;

/** Where batches go, what travels, and what happens when a device fails. */
class KernelsTest {
    private static final int LARGE = 1 << 19;

    private final WatchedDriver gpu = new WatchedDriver(DeviceInfo.Kind.GPU);

    @Test
    void smallSolvesNeverLookForADevice() {
        Kernels kernels = Kernels.automatic(DeviceOptions.DEFAULT, () -> {
            throw new AssertionError("looked for a device");
        });
        try (SharingTrial trial = new SharingTrial(kernels)) {
            solve(trial, oneLink(DispatchingSolver.LEAST_DEVICE_FLOWS - 1), 70);
            assertThat(kernels.launches(Backend.SCALAR) + kernels.launches(Backend.VECTOR))
                    .isEqualTo(70);
        }
    }

    @Test
    void autoTakesVectorsOnceTheyPay() {
        Kernels kernels = Kernels.automatic(DeviceOptions.DEFAULT);
        SharingProblem quarter = oneLink((int) (DispatchingSolver.FLOWS_BEFORE_VECTORS / 4));
        try (SharingTrial trial = new SharingTrial(kernels)) {
            solve(trial, quarter, 3);
            assertThat(kernels.use().backend()).isEqualTo(Backend.SCALAR);
            solve(trial, quarter, 1);
            assertThat(kernels.use().backend()).isEqualTo(Backend.automatic());
        }
    }

    @Test
    void autoNeverTakesACpuDevice() {
        WatchedDriver cpu = new WatchedDriver(DeviceInfo.Kind.CPU);
        try (Kernels kernels = Kernels.automatic(DeviceOptions.DEFAULT, () -> cpu)) {
            assertThat(kernels.deviceFor(true)).isNull();
            assertThat(cpu.opened).isZero();
            assertThat(kernels.use().notes()).isEmpty();
        }
    }

    @Test
    void autoTakesAGpuOnceItPaysAndGoesOnWhenItFails() {
        assumeOpenCl();
        Kernels kernels = Kernels.automatic(DeviceOptions.DEFAULT, () -> gpu);
        SharingProblem large = oneLink(LARGE);
        try (SharingTrial trial = new SharingTrial(kernels)) {
            solve(trial, large, (int) (DispatchingSolver.FLOWS_BEFORE_DEVICE / LARGE) - 1);
            assertThat(gpu.opened).isZero();
            solve(trial, large, 1);
            assertThat(kernels.use().backend()).isEqualTo(Backend.OPENCL);
            assertThat(kernels.use().device()).contains("Test card");
            assertThat(gpu.crowdGroups).isPositive();
            long rounds = gpu.rounds;
            solve(trial, oneLink(10), 1);
            assertThat(gpu.rounds).isEqualTo(rounds);

            gpu.fails = true;
            large.addWeight(0, 1000);
            solve(trial, large, 2);
            assertThat(kernels.use().backend()).isEqualTo(kernels.cpu());
            assertThat(kernels.use().notes()).singleElement().asString().contains("Test card", "off the bus", "CPU");
        }
        assertThat(gpu.closed).isOne();
    }

    @Test
    void autoGoesOnWhenTheGpuDoesNotOpen() {
        gpu.failsToOpen = true;
        try (Kernels kernels = Kernels.automatic(DeviceOptions.DEFAULT, () -> gpu)) {
            assertThat(kernels.deviceFor(true)).isNull();
            assertThat(kernels.use().notes()).singleElement().asString().contains("it is busy");
        }
    }

    @Test
    void aNamedBackEndThatFailsIsAnError() {
        assumeOpenCl();
        try (SharingTrial trial = onGpu(Long.MAX_VALUE)) {
            solve(trial, oneLink(10), 1);
            gpu.fails = true;
            assertThatThrownBy(() -> solve(trial, oneLink(10), 1))
                    .isInstanceOf(DeviceException.class)
                    .hasMessage("the opencl back end failed on Test card: it fell off the bus");
        }
    }

    @Test
    void onlyChangesTravelAndRoundsGoInOneBatch() {
        assumeOpenCl();
        RandomFlows flows = new RandomFlows(1, Shape.ordinary(2000, 5));
        flows.changeTo(10_000, 0);
        try (SharingTrial trial = onGpu(Long.MAX_VALUE)) {
            solve(trial, flows.problem(), 1);
            assertThat(gpu.uploadedBlocks).isGreaterThan(10_000);
            gpu.uploadedBlocks = 0;
            gpu.downloads = 0;
            gpu.rounds = 0;
            solve(trial, flows.problem(), 1);
            // The 32 control words go, and the status and the levels come back.
            assertThat(gpu.uploadedBlocks).isEqualTo(8);
            assertThat(gpu.downloads).isEqualTo(2);
            assertThat(gpu.rounds).isGreaterThan(8);
            assertThat(gpu.crowdGroups).isZero();

            flows.problem().addWeight(17, 1);
            solve(trial, flows.problem(), 1);
            assertThat(gpu.uploadedBlocks).isBetween(16 + 1L, 16 + 1 + 5L);
        }
    }

    @Test
    void theMemoryLimitIsKeptOrExplained() {
        assumeOpenCl();
        RandomFlows flows = new RandomFlows(1, Shape.ordinary(100, 5));
        flows.changeTo(2000, 0);
        try (SharingTrial trial = onGpu(1 << 16)) {
            solve(trial, flows.problem(), 1);
            assertThat(gpu.allocatedBytes).isBetween(1L, 1L << 15);
            flows.addLinks(900);
            assertThatThrownBy(() -> solve(trial, flows.problem(), 1))
                    .hasMessageContaining("the 1000 links in use do not fit its memory");
        }
    }

    @Test
    void javaStillTrapsADivisionByZeroOnceDriversAreLoaded() {
        assumeOpenCl();
        assertThatThrownBy(() -> gpu.rounds = 7 / gpu.opened).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void aNumberPicksTheDevice() {
        assertThat(gpu.whyUnavailable(new DeviceOptions(0, 1 << 20))).isEmpty();
        assertThat(gpu.whyUnavailable(new DeviceOptions(1, 1 << 20)).orElseThrow())
                .contains("no device 1");
    }

    private SharingTrial onGpu(long memoryBytes) {
        return new SharingTrial(Kernels.on(Backend.OPENCL, DeviceOptions.withMemory(memoryBytes), () -> gpu));
    }

    private static void solve(SharingTrial trial, SharingProblem problem, int times) {
        for (int i = 0; i < times; i++) {
            trial.compare(problem, 0.005);
        }
    }

    private static SharingProblem oneLink(int flows) {
        SharingProblem problem = new SharingProblem();
        int[] route = {problem.addLink(1L << 50)};
        for (int i = 0; i < flows; i++) {
            problem.addWeight(problem.addFlow(route, new int[] {1}, 1, SharingProblem.UNBOUNDED), 1);
        }
        return problem;
    }

    private static void assumeOpenCl() {
        Optional<String> reason = Backend.OPENCL.whyUnavailable();
        assumeTrue(reason.isEmpty(), reason::get);
    }
}
