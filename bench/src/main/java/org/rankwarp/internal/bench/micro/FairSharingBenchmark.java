package org.rankwarp.internal.bench.micro;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.rankwarp.internal.hardware.machine.Machine;
import org.rankwarp.internal.hardware.network.bulk.IntegerLoads;
import org.rankwarp.internal.hardware.network.sharing.Bundles;
import org.rankwarp.internal.hardware.network.sharing.LinkTable;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernels.Backend;
import org.rankwarp.internal.kernels.Kernels;
import org.rankwarp.internal.kernels.sharing.Changes;
import org.rankwarp.internal.kernels.sharing.FairShareSolver;
import org.rankwarp.internal.kernels.sharing.SharingProblem;

/**
 * The rounds of {@code bulk}: one solve of a million flows between random NICs of a preset, on minimal routes and one
 * thread. An operation is a flow.
 */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class FairSharingBenchmark extends Micro {
    private static final int FLOWS = 1 << 20;

    /** What the bulk network asks of the solver by default. */
    private static final double TOLERANCE = 0.005;

    /** Enough for a million different routes; on all of a large torus they would only get longer. */
    private static final int MOST_NODES = 16_384;

    @Param({"summit", "frontier", "fugaku"})
    @FirstIsQuick
    public String machine;

    @Param({"SCALAR", "VECTOR", "OPENCL", "TORNADO"})
    public Backend backend;

    /** Whether a device is sent all routes for each solve, as if all flows were new. Rates come back either way. */
    @Param("false")
    public boolean resent;

    private Kernels kernels;
    private SharingProblem problem;
    private FairShareSolver solver;

    @Setup
    public void routeFlows() {
        Machine preset = machine(machine, routing("minimal"));
        int flows = scaled(FLOWS);
        int nics = preset.node().nics();
        int endpoints = Math.min(preset.nodeCount(), MOST_NODES) * nics;
        Router router = preset.router(1);
        LinkTable links = new LinkTable(router);
        IntegerLoads loads = new IntegerLoads(router, links);
        Bundles bundles = new Bundles(router, links, loads);
        problem = loads.problem();
        for (long draw = 0; problem.flowCount() < flows; draw++) {
            // Flows come in the order of their sources, as a simulation's do.
            int source = (int) ((long) problem.flowCount() * endpoints / flows);
            int destination = (int) CounterRandom.below(CounterRandom.bits(1, 0, draw), endpoints);
            if (source / nics != destination / nics) {
                bundles.join(source, destination);
            }
        }
        kernels = Kernels.on(backend);
        solver = kernels.newSolver(new WorkerTeam(1));
    }

    @TearDown
    public void close() {
        kernels.close();
    }

    @Benchmark
    @OperationsPerInvocation(FLOWS)
    public long solve() {
        if (resent) {
            // A device that has missed changes starts afresh.
            problem.reportChangesTo(new Changes());
        }
        solver.solve(problem, TOLERANCE);
        return problem.level(0);
    }
}
