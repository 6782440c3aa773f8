package org.rankwarp.internal.mpi.tool.record;

import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.mpi.call.MpiFunction;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.call.Tool;
import org.rankwarp.internal.mpi.collective.Algorithm;
import org.rankwarp.internal.mpi.collective.CollectiveShape;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.ResizedSteps;
import org.rankwarp.internal.mpi.collective.Steps;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.process.Envelope;
import org.rankwarp.internal.mpi.process.RankProcess;
import org.rankwarp.internal.mpi.process.Receive;
import org.rankwarp.internal.mpi.process.Request;
import org.rankwarp.internal.mpi.process.Transcript;
import org.rankwarp.internal.mpi.recording.Channel;
import org.rankwarp.internal.mpi.recording.Leg;
import org.rankwarp.internal.mpi.recording.Numbers;
import org.rankwarp.internal.mpi.recording.Op;
import org.rankwarp.internal.mpi.recording.RecordedRank;
import org.rankwarp.internal.mpi.recording.Recording;
import org.rankwarp.internal.mpi.topology.Cartesian;

/** Makes a {@link Recording} of a program's run. It changes no time. */
public final class CallRecorder implements Tool, Transcript {
    /** Processes that come or meet later have no place among a fixed number of ranks. */
    private static final Set<String> REFUSED = Set.of(
            "MPI_Comm_spawn",
            "MPI_Comm_spawn_multiple",
            "MPI_Open_port",
            "MPI_Close_port",
            "MPI_Comm_accept",
            "MPI_Comm_connect",
            "MPI_Comm_join",
            "MPI_Publish_name",
            "MPI_Unpublish_name",
            "MPI_Lookup_name");

    private static final List<Operation> LONGEST_NAMES_FIRST = Stream.of(Operation.values())
            .sorted(Comparator.comparingInt(operation -> -operation.label().length()))
            .toList();

    private final IntToDoubleFunction flopsPerS;
    private final boolean scalesMeasurements;
    private final @Nullable Track[] tracks;
    private final Map<Integer, Context> contexts = new ConcurrentHashMap<>();
    private final SortedMap<Integer, Cartesian> grids = new ConcurrentSkipListMap<>();
    private final SortedMap<Integer, String> refusals = new ConcurrentSkipListMap<>();
    private final Legs legs = new Legs();

    /** Takes the speed of each rank, and whether measured times have been scaled to it. */
    public CallRecorder(int rankCount, IntToDoubleFunction flopsPerS, boolean scalesMeasurements) {
        this.scalesMeasurements = scalesMeasurements;
        this.flopsPerS = flopsPerS;
        this.tracks = new Track[rankCount];
    }

    /** Why the run was stopped, if that was for the recording's sake. */
    public Optional<String> refusal() {
        return refusals.values().stream().findFirst();
    }

    /** Only after a run that has finished. */
    public Recording finished(String program, long messageCount) {
        Map<Context, Integer> numbers = new LinkedHashMap<>();
        for (Track track : tracks) {
            if (track != null) {
                track.contexts().forEach(context -> numbers.putIfAbsent(context, numbers.size()));
            }
        }
        return new Recording(
                program,
                tracks.length,
                messageCount,
                grids.values().stream().findFirst().orElse(null),
                numbers.keySet().stream().map(Context::finished).toList(),
                rank -> {
                    Track track = tracks[rank];
                    return track == null
                            ? new RecordedRank(new byte[] {Op.END}, 1, Numbers.NONE, List.of(), List.of())
                            : track.finished(context -> Objects.requireNonNull(numbers.get(context)));
                });
    }

    @Override
    public @Nullable Object intercept(Method function, @Nullable Object[] arguments, Supplier<@Nullable Object> rest) {
        RankProcess process = RankProcess.current();
        String name = Objects.requireNonNull(function.getAnnotation(MpiFunction.class))
                .value()[0];
        if (REFUSED.contains(name)) {
            String reason = "called " + name + ", which cannot be recorded: a replay has a fixed set of ranks";
            refusals.put(process.number(), "rank " + process.number() + " " + reason);
            throw process.abort(1, reason);
        }
        OwnTime time = track(process).time();
        time.enterCall();
        try {
            return rest.get();
        } finally {
            time.leaveCall();
        }
    }

    @Override
    public Transcript transcript() {
        return this;
    }

    @Override
    public void created(SharedCommunicator comm) {
        contexts.computeIfAbsent(comm.context(), _ -> new Context(comm));
        if (comm.topology() instanceof Cartesian grid && comm.group().equals(Group.range(0, tracks.length))) {
            grids.put(comm.context(), grid);
        }
    }

    @Override
    public void charged(RankProcess process, long durationPs) {
        track(process).time().charge(durationPs, 0);
    }

    @Override
    public void chargedFlops(RankProcess process, double flops) {
        track(process).time().chargeFlops(flops);
    }

    @Override
    public void chargedMeasured(RankProcess process, long durationPs) {
        track(process).time().charge(scalesMeasurements ? 0 : durationPs, scalesMeasurements ? durationPs : 0);
    }

    @Override
    public void settling(RankProcess process) {
        track(process).time().settle(flopsPerS.applyAsDouble(process.number()));
    }

    @Override
    public void sleeping(RankProcess process, long durationPs) {
        track(process).time().sleep(process.call(), durationPs);
    }

    @Override
    public void pollFailed(RankProcess process) {
        track(process).time().pollFailed(process.call());
    }

    @Override
    public void sending(
            RankProcess process, Request send, Envelope envelope, int target, boolean synchronous, boolean blocking) {
        int flags = (synchronous ? Op.SYNCHRONOUS : 0) | (blocking ? Op.BLOCKING : 0);
        long key = key(envelope.context(), envelope.tag());
        track(process).send(send, context(envelope.context()), target, key, envelope.sizeBytes(), flags);
    }

    @Override
    public void awaitingStart(RankProcess process) {
        track(process).holdNewestSend();
    }

    @Override
    public void posting(RankProcess process, Request receive, int context, int source, int tag) {
        Context on = context(context);
        if (source == Entry.ANY || tag == Entry.ANY) {
            track(process).receiveWild(receive, on);
        } else {
            track(process).receive(receive, on, on.peer(process.number(), source), key(context, tag));
        }
    }

    @Override
    public void matched(RankProcess process, Receive receive, Envelope envelope, long postedPs) {
        track(process).matched(receive, envelope);
    }

    @Override
    public void found(RankProcess process, Envelope envelope) {
        track(process).probe(context(envelope.context()), envelope.sender(), key(envelope.context(), envelope.tag()));
    }

    @Override
    public void cancelled(RankProcess process, Request request) {
        track(process).cancelled(request);
    }

    @Override
    public void observed(RankProcess process, Request request) {
        track(process).observed(request);
    }

    @Override
    public void planned(Steps schedule, CollectiveShape shape, boolean knowsNodes, @Nullable Algorithm fixed) {
        legs.planned(schedule, shape, knowsNodes, fixed);
    }

    @Override
    public void starting(RankProcess process, Request run, Steps steps, int member, int context) {
        Context on = context(context);
        List<Leg> way = legs.of(steps, member, on.size());
        boolean isOneCall = way.size() == 1
                && way.getFirst().form() != Leg.Form.STEP
                && !way.getFirst().isLocal();
        Operation operation = isOneCall ? way.getFirst().operation() : on.isInter() ? named(process.call()) : null;
        int instance = track(process).collective(run, on, operation, way);
        if (steps instanceof ResizedSteps resizing
                && way.getFirst().form() == Leg.Form.ROOTED
                && way.getFirst().root() == member) {
            on.keepBlocks(instance, Legs.rootedBlocks(resizing, way.getFirst().operation(), on.size()));
        }
    }

    @Override
    public void telling(RankProcess process, int context, int target, Channel kind, @Nullable Request answered) {
        track(process).tell(context(context), target, kind, answered);
    }

    @Override
    public void told(RankProcess process, int context, int source, Channel kind) {
        track(process).told(context(context), source, kind);
    }

    @Override
    public void accessing(
            RankProcess process, Request local, int context, int target, long bytes, long resultBytes, boolean locks) {
        Context on = context(context);
        long key = on.key(locks ? Channel.LOCKING_ACCESS : Channel.ACCESS, Math.max(0, resultBytes));
        boolean givesRequest = process.call().startsWith("MPI_R");
        track(process).access(givesRequest ? local : null, on, target, key, bytes, resultBytes >= 0);
    }

    @Override
    public void drained(RankProcess process, int context, int target, boolean atTargetToo) {
        track(process).drain(context(context), target, atTargetToo);
    }

    private static Operation named(String function) {
        String name = function.transform(LetterCase.LOWER).replace("alltoallw", "alltoallv");
        return LONGEST_NAMES_FIRST.stream()
                .filter(operation -> name.endsWith(operation.label()))
                .findFirst()
                .orElse(Operation.BARRIER);
    }

    /** The library's own messages have the negative of their communicator's context. */
    private Context context(int context) {
        return Objects.requireNonNull(contexts.get(Math.abs(context)));
    }

    private long key(int context, int tag) {
        return context(context).key(context < 0 ? Channel.LEADERS : Channel.PROGRAM, tag);
    }

    private Track track(RankProcess process) {
        Track track = tracks[process.number()];
        if (track == null) {
            track = new Track(process);
            tracks[process.number()] = track;
        }
        return track;
    }
}
