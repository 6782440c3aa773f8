package org.rankwarp.internal.simulator.run;

import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.machine.Machine;
import org.rankwarp.internal.hardware.network.TransferNetwork;
import org.rankwarp.internal.hardware.placement.RankSlice;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.TextFiles;
import org.rankwarp.internal.kernel.cluster.Agreement;
import org.rankwarp.internal.kernel.cluster.Census;
import org.rankwarp.internal.kernel.cluster.Cluster;
import org.rankwarp.internal.kernel.cluster.Funnel;
import org.rankwarp.internal.kernel.engine.RunContext;
import org.rankwarp.internal.kernel.record.NumberWriter;
import org.rankwarp.internal.kernels.Kernels;
import org.rankwarp.internal.kernels.sharing.SolverSpread;
import org.rankwarp.internal.mpi.runtime.MpiModel;
import org.rankwarp.internal.simulator.cluster.Cuts;
import org.rankwarp.internal.simulator.cluster.SameInput;
import org.rankwarp.internal.simulator.result.RunDescription.CollectiveUsed;
import org.rankwarp.internal.simulator.settings.BackendChoice;
import org.rankwarp.internal.simulator.settings.EngineChoice;
import org.rankwarp.internal.simulator.settings.InputFiles;
import org.rankwarp.internal.simulator.settings.NetworkChoice;

/** What a run does differently when it is spread over processes. Without a cluster, that is nothing. */
record Spread(@Nullable Cluster cluster, @Nullable Machine machine) {
    /** A flow's part in a solve is about an eighth of an event's work. */
    private static final long FLOWS_PER_EVENT = 8;

    private static final String WITHOUT = "; leave out --distributed";

    /** Before anything costly is read. */
    static void refuseWhatCannotBeSpread(Setting run, EngineChoice engine) {
        for (String key : List.of(JavaJob.JAVA, NativeJob.NATIVE)) {
            if (run.get(key).isPresent()) {
                throw run.get(key)
                        .error("a program cannot be distributed, since its ranks share communicators,"
                                + " windows and data in one process's memory;"
                                + " replay a recording of it, or leave out --distributed");
            }
        }
        Setting data = run.get("workload").get("data");
        if (data.isPresent() && data.flag()) {
            throw data.error("values cannot be distributed, since they are reduced in one process's memory" + WITHOUT);
        }
        if (engine.isSequential()) {
            throw run.get("engine")
                    .get("name")
                    .error("the sequential engine takes one event at a time from one queue, so it cannot be"
                            + " distributed; choose conservative or optimistic");
        }
        for (String key : List.of("goal", TraceJob.TRACE)) {
            if (run.get(key).isPresent()
                    && !Files.isDirectory(run.get(key).path())
                    && TextFiles.canBeReadOnlyOnce(run.get(key).path())) {
                throw run.get(key)
                        .error("each process of a distributed run reads this, so it must be a file and not a pipe");
            }
        }
    }

    void requireFitting(Setting run, NetworkChoice network) {
        if (cluster != null && network.hasLinks() && !network.isBulk() && !network.isPacket()) {
            throw run.get("network")
                    .error("the flow network settles one change after another, so it cannot be distributed;"
                            + " use --network bulk, which shares links by the same rule");
        }
    }

    void requireSameInput(Setting settings, InputFiles inputs) {
        if (cluster != null) {
            SameInput.require(cluster, settings, inputs);
        }
    }

    /** A recording's ranks may each have collectives of their own, which are listed by name. Whole in process 0. */
    List<CollectiveUsed> ofAllProcesses(List<CollectiveUsed> own) {
        if (cluster == null) {
            return own;
        }
        Set<CollectiveUsed> all = new TreeSet<>(Comparator.comparing(CollectiveUsed::operation)
                .thenComparing(CollectiveUsed::communicator)
                .thenComparing(CollectiveUsed::algorithm));
        all.addAll(own);
        Funnel.pour(
                cluster,
                funnel -> own.forEach(used -> {
                    NumberWriter out = funnel.next();
                    List.of(used.operation(), used.algorithm(), used.communicator())
                            .forEach(text -> Funnel.writeText(text, out));
                }),
                in -> all.add(new CollectiveUsed(Funnel.readText(in), Funnel.readText(in), Funnel.readText(in))));
        return all.size() == own.size() ? own : List.copyOf(all);
    }

    /** Null if this process has them all. */
    @Nullable
    RankSlice ownRanks(Site site) {
        return cluster == null ? null : Cuts.ownRanks(cluster, site.placement(), machine);
    }

    RunContext surround(RunContext context, Site site) {
        return cluster == null ? context : context.spreadOver(Cuts.of(cluster, site.placement(), machine));
    }

    Kernels open(BackendChoice backend, EngineChoice engine) {
        Kernels kernels = backend.open();
        if (cluster != null) {
            kernels.spreadSolves(new SolverSpread(cluster, FLOWS_PER_EVENT * engine.parallelThreshold()));
        }
        return kernels;
    }

    int processes() {
        return cluster == null ? 1 : cluster.size();
    }

    /** This process's part of what the model needs. Each has all of a network that shares links. */
    double modelBytes(ModelFactory.Assembly assembly, Job job) {
        double all = (double) assembly.model().estimateBytes();
        RankSlice own = ownRanks(job.site());
        if (own == null) {
            return all;
        }
        TransferNetwork links = assembly.links();
        long transfers = Math.min(job.workload().peakMessageCount(), 1L << 48);
        double repeated = links == null
                ? 0
                : (double) links.estimateBytes(transfers, own.placement().hostCount());
        return repeated
                + Math.max(0, all - repeated) * own.count() / own.placement().rankCount();
    }

    /** A copy lets the model's far larger state go while the result is still held. Only process 0 has one. */
    IntToLongFunction rankEnds(MpiModel model, int ranks, boolean areKept) {
        int count = Agreement.any(cluster, areKept) ? ranks : 0;
        long[] endsPs = new long[cluster == null || cluster.index() == 0 ? count : 0];
        Census.take(cluster, count, model::rankEndPs, (rank, endPs) -> {
            if (endsPs.length > 0) {
                endsPs[rank] = endPs;
            }
        });
        return rank -> endsPs[rank];
    }
}
