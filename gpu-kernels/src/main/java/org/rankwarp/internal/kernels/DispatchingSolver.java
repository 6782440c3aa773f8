package org.rankwarp.internal.kernels;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.kernels.device.Device;
import org.rankwarp.internal.kernels.device.DeviceException;
import org.rankwarp.internal.kernels.offload.DeviceSolver;
import org.rankwarp.internal.kernels.sharing.FairShareSolver;
import org.rankwarp.internal.kernels.sharing.RoundSolver;
import org.rankwarp.internal.kernels.sharing.ScalarFlowLane;
import org.rankwarp.internal.kernels.sharing.SharingProblem;
import org.rankwarp.internal.kernels.sharing.SolverSpread;
import org.rankwarp.internal.kernels.vector.VectorSupport;

/** Sends each solve to the back end that the run's {@link Kernels} choose for it. */
final class DispatchingSolver implements FairShareSolver {
    /** Below this, a solve on the CPU takes about as long as the launches and transfers of one on a GPU. */
    static final int LEAST_DEVICE_FLOWS = 1 << 15;

    /**
     * Opening a device and compiling for it takes about as long as the CPU needs for this many flows. Waiting until
     * large solves have added up to it keeps a short run from paying for what it cannot earn back.
     */
    static final long FLOWS_BEFORE_DEVICE = 1 << 21;

    /** Likewise for loading and compiling the Vector API, under {@code auto}. */
    static final long FLOWS_BEFORE_VECTORS = 1 << 17;

    private final Kernels kernels;
    private final WorkerTeam team;
    private final @Nullable SolverSpread spread;
    private @Nullable FairShareSolver onCpu;
    private @Nullable FairShareSolver onDevice;
    private long flowsInLargeSolves;
    private long flowsOnCpu;

    DispatchingSolver(Kernels kernels, WorkerTeam team, @Nullable SolverSpread spread) {
        this.spread = spread;
        this.kernels = kernels;
        this.team = team;
    }

    @Override
    public void solve(SharingProblem problem, double tolerance) {
        boolean large = problem.flowCount() >= LEAST_DEVICE_FLOWS;
        flowsInLargeSolves += large ? problem.flowCount() : 0;
        // Processes that share a solve must all choose alike, whatever devices each has.
        Device device = kernels.deviceFor(spread == null && large && flowsInLargeSolves >= FLOWS_BEFORE_DEVICE);
        if (device != null) {
            try {
                solveOn(device, problem, tolerance);
                return;
            } catch (DeviceException e) {
                onDevice = null;
                kernels.deviceFailed(e);
            }
        }
        boolean wasEarly = isEarly();
        flowsOnCpu += problem.flowCount();
        Backend cpu = isEarly() ? Backend.SCALAR : kernels.cpu();
        if (onCpu == null || wasEarly != isEarly()) {
            onCpu = new RoundSolver(team, cpu == Backend.VECTOR ? VectorSupport::newFlowLane : ScalarFlowLane::new)
                    .spreadOver(spread);
        }
        onCpu.solve(problem, tolerance);
        kernels.countLaunches(cpu, 1);
    }

    private boolean isEarly() {
        return kernels.isAutomatic() && flowsOnCpu < FLOWS_BEFORE_VECTORS;
    }

    private void solveOn(Device device, SharingProblem problem, double tolerance) {
        synchronized (device) {
            if (onDevice == null) {
                onDevice = new DeviceSolver(device.newSharing(), device);
            }
            onDevice.solve(problem, tolerance);
        }
    }
}
