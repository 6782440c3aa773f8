package org.rankwarp.internal.simulator.run;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.machine.Machine;
import org.rankwarp.internal.hardware.node.NodeNames;
import org.rankwarp.internal.hardware.node.Processors;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.kernels.reduction.CpuReducer;
import org.rankwarp.internal.kernels.reduction.Reducer;
import org.rankwarp.internal.mpi.call.Host;
import org.rankwarp.internal.simulator.result.Version;

/** The machine as a program sees it. */
record ProgramHost(
        long testDelayPs,
        long iprobeDelayPs,
        boolean pollDelaysGrow,
        Processors processors,
        @Nullable NodeNames names,
        Placement placement,
        Reducer reducer)
        implements Host {
    static final String FLAT_TEST_DELAY = "1us";
    static final String FLAT_IPROBE_DELAY = "0s";
    private static final String CONTINUATIONS = "jdk.internal.vm";

    static ProgramHost of(Setting run, Site site) {
        if (!Object.class.getModule().isExported(CONTINUATIONS, ProgramHost.class.getModule())) {
            throw new InputException("programs need a JVM that was started with --add-exports java.base/"
                    + CONTINUATIONS + "=ALL-UNNAMED");
        }
        Machine machine = site.loaded() == null ? null : site.loaded().machine();
        Processors processors = TraceJob.processors(run.get(TraceJob.COMPUTE), machine);
        if (machine != null) {
            return new ProgramHost(
                    machine.testDelayPs(),
                    machine.probeDelayPs(),
                    machine.pollsBackOff(),
                    processors,
                    machine.nodeNames(),
                    site.placement(),
                    CpuReducer.scalar());
        }
        Setting mpi = run.get("mpi");
        return new ProgramHost(
                mpi.get("test_delay").orElse(FLAT_TEST_DELAY).timePs(),
                mpi.get("iprobe_delay").orElse(FLAT_IPROBE_DELAY).timePs(),
                false,
                processors,
                null,
                site.placement(),
                CpuReducer.scalar());
    }

    /** For one run, whose back end this is. */
    ProgramHost with(Reducer other) {
        return new ProgramHost(testDelayPs, iprobeDelayPs, pollDelaysGrow, processors, names, placement, other);
    }

    @Override
    public long computePs(int process, double flops) {
        return Time.round(flops / processors.flopsPerS(nodeOf(process)) * Time.PS_PER_S);
    }

    @Override
    public String processorName(int process) {
        return names == null ? "node" + nodeOf(process) : names.name(nodeOf(process));
    }

    @Override
    public String libraryVersion() {
        return "rankwarp " + Version.current();
    }

    private int nodeOf(int process) {
        return placement.nodeOf(placement.hostOf(process));
    }
}
