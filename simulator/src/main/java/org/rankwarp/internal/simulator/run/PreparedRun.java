package org.rankwarp.internal.simulator.run;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rankwarp.ProgressListener;
import org.rankwarp.Status;
import org.rankwarp.internal.hardware.machine.LoadedMachine;
import org.rankwarp.internal.hardware.machine.Machine;
import org.rankwarp.internal.hardware.network.LinkUse;
import org.rankwarp.internal.hardware.network.LogGopsNetwork;
import org.rankwarp.internal.hardware.network.TransferNetwork;
import org.rankwarp.internal.hardware.network.packet.PacketTally;
import org.rankwarp.internal.hardware.node.CpuDelays;
import org.rankwarp.internal.hardware.node.NodeFaults;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.cluster.Cluster;
import org.rankwarp.internal.kernel.engine.RunContext;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.kernels.DispatchingReducer;
import org.rankwarp.internal.kernels.KernelUse;
import org.rankwarp.internal.kernels.Kernels;
import org.rankwarp.internal.mpi.outcome.MpiOutcome;
import org.rankwarp.internal.mpi.process.StandardStreams;
import org.rankwarp.internal.mpi.program.ProcessProgram;
import org.rankwarp.internal.mpi.protocol.packet.PacketProtocol;
import org.rankwarp.internal.mpi.runtime.MpiModel;
import org.rankwarp.internal.mpi.tool.Toolbox;
import org.rankwarp.internal.simulator.log.Circumstances;
import org.rankwarp.internal.simulator.log.LogChoice;
import org.rankwarp.internal.simulator.log.NewLog;
import org.rankwarp.internal.simulator.otf2.Otf2Choice;
import org.rankwarp.internal.simulator.report.Gathering;
import org.rankwarp.internal.simulator.result.RunDescription;
import org.rankwarp.internal.simulator.result.RunEstimate;
import org.rankwarp.internal.simulator.result.RunReport;
import org.rankwarp.internal.simulator.settings.BackendChoice;
import org.rankwarp.internal.simulator.settings.EngineChoice;
import org.rankwarp.internal.simulator.settings.InputFiles;
import org.rankwarp.internal.simulator.settings.NetworkChoice;
import org.rankwarp.internal.simulator.settings.RunSettings;
import org.rankwarp.internal.simulator.settings.SettingsRecord;
import org.rankwarp.internal.simulator.settings.ToolChoice;
import org.rankwarp.internal.workloads.recording.RecordingFolder;

/** An MPI run whose input has been read and checked. Immutable. Whatever the user can mend is an InputException. */
public final class PreparedRun {
    private static final int BUSIEST_LINKS = 10;

    private final EngineChoice engine;
    private final ModelFactory models;
    private final BackendChoice backend;
    private final Job job;
    private final Spread spread;
    private final ToolChoice tools;
    private final @Nullable CpuDelays delays;
    private final RunDescription description;
    private final @Nullable LogChoice log;
    private final @Nullable Otf2Choice otf2;
    private final @Nullable RecordingFolder recordingFolder;
    private final @Nullable Supplier<Recorder> recorder;
    private final boolean isDetailed;

    /** Checks the cheap settings first, so that a slip is reported before a large schedule is read. */
    private PreparedRun(RunSettings settings, @Nullable Cluster cluster) {
        Setting run = settings.tree();
        RunKeys.requireKnown(run);
        long seed = run.get("seed").orElse("1").count(0, Long.MAX_VALUE);
        tools = ToolChoice.read(run);
        recordingFolder = RecordingJob.folder(run);
        otf2 = Otf2Choice.read(run, cluster != null);
        log = LogChoice.read(run);
        if (log != null) {
            NewLog.requireVacant(log.folder());
        }
        EngineChoice chosen = EngineChoice.read(run);
        if (cluster != null) {
            Spread.refuseWhatCannotBeSpread(run, chosen);
        }
        LoadedMachine machine = Site.readMachine(run);
        Machine hardware = machine == null ? null : machine.machine();
        NetworkChoice network = NetworkChoice.read(run, hardware);
        spread = new Spread(cluster, hardware);
        spread.requireFitting(run, network);
        backend = network.backend();
        models = ModelFactory.of(network, hardware, seed);
        List<String> warnings = new ArrayList<>(Site.notes(run, machine));
        warnings.addAll(network.warnings());
        if (hardware != null && !network.hasLinks()) {
            warnings.addAll(LogGopsNetwork.warnings(hardware));
        }
        delays = CpuDelays.read(run.get("noise"), seed, hardware == null ? NodeFaults.NONE : hardware.nodeFaults());
        job = Job.read(run, machine, seed, chosen.threads(), spread);
        engine = job.needsOneThread() ? chosen.sequential() : chosen;
        warnings.addAll(job.warnings());
        Otf2Job.requireRanks(otf2, job);

        if (log != null) {
            LogChoice.requireRanksBelow(log.given(), job.site().placement().rankCount());
        }
        // Repeating a run is no reason to write its log again.
        SettingsRecord record = new SettingsRecord(run.without(LogChoice.LOG, Otf2Choice.OTF2, RecordingJob.RECORD));
        InputFiles inputs = job.recordIn(record, settings.inputs());
        network.recordIn(record);
        record.put("seed", seed);
        chosen.recordIn(record);
        spread.requireSameInput(record.tree().overriddenBy(run.only(LogChoice.LOG)), inputs);
        Placement placement = job.site().placement();
        description = new RunDescription(
                job.name(),
                job.ranks(),
                placement.hostCount(),
                job.site().placed().description(),
                job.site().describeMachine(),
                network.name(),
                models.describe(),
                network.backend().label(),
                spread.ofAllProcesses(job.collectives()),
                record.tree(),
                inputs,
                List.copyOf(warnings),
                job.workload() instanceof ProcessProgram,
                job.isRepeatable());

        isDetailed = false;
        recorder = newLog(new Circumstances(cluster, () -> false));
    }

    private PreparedRun(PreparedRun same, @Nullable Supplier<Recorder> recorder, boolean isDetailed) {
        engine = same.engine;
        models = same.models;
        backend = same.backend;
        job = same.job;
        spread = same.spread;
        tools = same.tools;
        delays = same.delays;
        description = same.description;
        log = same.log;
        otf2 = same.otf2;
        recordingFolder = same.recordingFolder;
        this.recorder = recorder;
        this.isDetailed = isDetailed;
    }

    public static PreparedRun of(RunSettings settings) {
        return of(settings, null);
    }

    /** With a cluster, all its processes make this call and those that follow, and only process 0's report is whole. */
    public static PreparedRun of(RunSettings settings, @Nullable Cluster cluster) {
        return Limits.within(() -> new PreparedRun(settings, cluster));
    }

    public RunDescription description() {
        return description;
    }

    /** The same run, whose new log is written in those circumstances. */
    public PreparedRun logging(Circumstances around) {
        return new PreparedRun(this, newLog(around), isDetailed);
    }

    /** The same run with another record, which is opened when the run is about to start. */
    public PreparedRun recordedBy(Supplier<Recorder> opener) {
        return new PreparedRun(this, opener, isDetailed);
    }

    /** The same run, which also gathers what a report draws. Not across processes. */
    public PreparedRun inDetail() {
        return new PreparedRun(this, recorder, true);
    }

    private @Nullable Supplier<Recorder> newLog(Circumstances around) {
        LogChoice choice = log;
        return choice == null ? null : () -> NewLog.begin(choice, description, job.workload(), around);
    }

    public RunEstimate estimate() {
        return Limits.within(() -> {
            try (WorkerTeam team = new WorkerTeam(engine.simulatingThreads());
                    Kernels kernels = backend.open()) {
                ModelFactory.Assembly assembly = models.assemble(job, team, kernels);
                MpiModel model = assembly.model();
                return new RunEstimate(
                        description,
                        model.lookaheadPs(),
                        job.workload().messageCount(),
                        neededBytes(assembly),
                        Memory.heapBytes(),
                        model.estimateWallS(team.size() * spread.processes())
                                + DataPass.estimateWallS(job.workload(), team.size()),
                        engine.name(),
                        team.size(),
                        spread.processes());
            }
        });
    }

    /** Simulates. A program prints to the JVM's standard streams. */
    public RunReport run(ProgressListener listener, boolean keepRankEnds, long startNanos) {
        return run(listener, keepRankEnds, startNanos, StandardStreams.out(), StandardStreams.err());
    }

    /**
     * Simulates, and passes on what a program prints as soon as its place in time is certain.
     *
     * @param keepRankEnds whether the report can tell each rank's end, at 8 bytes a rank
     * @param startNanos when the wall time began, by {@link System#nanoTime()}
     */
    public RunReport run(
            ProgressListener listener, boolean keepRankEnds, long startNanos, PrintStream out, PrintStream err) {
        return Limits.within(() -> {
            try (WorkerTeam team = new WorkerTeam(engine.simulatingThreads());
                    Kernels kernels = spread.open(backend, engine);
                    Otf2Job tracing = new Otf2Job(otf2, job)) {
                Toolbox toolbox =
                        new Toolbox(tools.profiles() || (isDetailed && description.isProgram()), tools.checks());
                RecordingJob recording = RecordingJob.joining(toolbox, recordingFolder, description.settings(), job);
                DispatchingReducer reducer = new DispatchingReducer(kernels);
                tracing.join(toolbox);
                Gathering gathering = isDetailed
                        ? Gathering.joining(
                                toolbox, job.workload(), job.site().placement().rankCount())
                        : null;
                Job running = job.withReducer(reducer).withTools(toolbox);
                ModelFactory.Assembly assembly = models.assemble(running, team, kernels);
                MpiModel model = assembly.model();
                model.delayWork(delays);
                Memory.require(neededBytes(assembly));
                tracing.follow(model);
                if (recording != null) {
                    recording.begin();
                }
                try (Recorder record = recorder == null ? null : recorder.get()) {
                    EngineRun pass;
                    try (running) {
                        pass = EngineRun.of(
                                engine,
                                team,
                                model,
                                nowPs -> {
                                    model.flushOutputBefore(nowPs, out, err);
                                    return model.progress();
                                },
                                listener,
                                plain -> {
                                    RunContext context = spread.surround(plain, job.site());
                                    context = record == null
                                            ? context
                                            : record.attend(context, model, job.isRepeatable());
                                    return gathering == null ? context : gathering.attend(context, model.narrator());
                                });
                    } finally {
                        model.flushOutputBefore(Time.NEVER, out, err);
                    }
                    reducer.requireNoFailure();
                    DataPass data = DataPass.after(pass, model, job, reducer, team, listener);
                    RunReport report = report(assembly, toolbox, kernels.use(), data, pass, keepRankEnds, startNanos);
                    if (gathering != null) {
                        report = report.with(gathering.detail(report, model::rankEndPs, assembly.useByTier()));
                    }
                    tracing.end(model, report);
                    if (recording != null) {
                        recording.end(report);
                    }
                    if (record != null) {
                        record.finish(report, keepRankEnds);
                    }
                    return report;
                }
            }
        });
    }

    private RunReport report(
            ModelFactory.Assembly assembly,
            Toolbox toolbox,
            KernelUse kernels,
            DataPass data,
            EngineRun pass,
            boolean keepRankEnds,
            long startNanos) {
        MpiOutcome outcome = assembly.model().outcome(spread.cluster());
        Status status = Status.INTERRUPTED;
        if (pass.statistics().finished() && !data.wasInterrupted()) {
            status = outcome.unfinishedRanks() > 0 ? Status.DEADLOCK : Status.FINISHED;
        }
        if (outcome.abort() != null) {
            status = Status.ABORTED;
        }
        Placement placement = job.site().placement();
        TransferNetwork links = assembly.links();
        PacketProtocol protocol = assembly.packets();
        PacketTally packets = protocol == null ? null : protocol.tally();
        if (packets != null && spread.cluster() != null) {
            packets.gather(spread.cluster());
        }
        List<LinkUse> busiest = links == null ? List.of() : links.busiestLinks(BUSIEST_LINKS);
        return new RunReport(
                description.isProgram()
                        ? description.withCollectives(calledCollectives(assembly.model()))
                        : description,
                status,
                outcome,
                placement.nodeOf(placement.hostOf(outcome.slowestRank())),
                spread.rankEnds(assembly.model(), placement.rankCount(), keepRankEnds),
                packets == null ? busiest : packets.busiestLinks(BUSIEST_LINKS),
                packets == null ? null : packets.statistics(),
                assembly.model().lookaheadPs(),
                links == null ? 0 : links.solveCount(),
                kernels,
                data.checksum(),
                SkeletonJob.report(
                        assembly.model().breakdown(spread.cluster()),
                        description.settings(),
                        job.ranks(),
                        status,
                        outcome.endTimePs()),
                toolbox.report(status == Status.DEADLOCK),
                null,
                pass.cost(startNanos, spread.cluster()));
    }

    private static List<RunDescription.CollectiveUsed> calledCollectives(MpiModel model) {
        return model.calledCollectives().stream()
                .map(call -> new RunDescription.CollectiveUsed(call.operation(), call.algorithm(), call.communicator()))
                .toList();
    }

    private long neededBytes(ModelFactory.Assembly assembly) {
        // The sum of doubles saturates where that of longs would wrap.
        return (long) (spread.modelBytes(assembly, job)
                + job.heldBytes()
                + Otf2Job.neededBytes(otf2, job)
                + DataPass.neededBytes(job.workload(), engine.simulatingThreads()));
    }
}
