package org.rankwarp.internal.simulator.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.network.TierTally;
import org.rankwarp.internal.kernel.engine.RunContext;
import org.rankwarp.internal.kernel.log.Narrator;
import org.rankwarp.internal.kernel.model.EventVisitor;
import org.rankwarp.internal.mpi.narration.Happening;
import org.rankwarp.internal.mpi.narration.MpiNarrator;
import org.rankwarp.internal.mpi.program.ProcessProgram;
import org.rankwarp.internal.mpi.program.Workload;
import org.rankwarp.internal.mpi.tool.Toolbox;
import org.rankwarp.internal.simulator.result.RunDetail;
import org.rankwarp.internal.simulator.result.RunReport;

/** Gathers a report's traffic and timelines from committed events, in memory that does not grow with the run. */
public final class Gathering {
    private static final int MOST_GROUPS = 64;
    private static final int MOST_LANES = 32;

    private final boolean isProgram;
    private final Activities activities;
    private final int ranksPerGroup;
    private final int groups;
    private final int[] sampledRanks;
    private final SampledRank[] lanes;
    private final Map<Integer, Tally> tallies = new ConcurrentHashMap<>();
    private boolean isPartial;

    private Gathering(Workload workload, int ranks) {
        isProgram = workload instanceof ProcessProgram;
        activities = new Activities(workload);
        ranksPerGroup = Math.ceilDiv(ranks, MOST_GROUPS);
        groups = Math.ceilDiv(ranks, ranksPerGroup);
        sampledRanks = new int[Math.min(ranks, MOST_LANES)];
        // From the first rank to the last, which also keeps the sample off the same core of every node.
        Arrays.setAll(sampledRanks, lane -> (int) (lane * (ranks - 1L) / Math.max(1, sampledRanks.length - 1)));
        lanes = new SampledRank[sampledRanks.length];
        Arrays.setAll(lanes, lane -> new SampledRank(sampledRanks[lane]));
    }

    /** Before the model is made. */
    public static Gathering joining(Toolbox toolbox, Workload workload, int ranks) {
        Gathering gathering = new Gathering(workload, ranks);
        if (gathering.isProgram) {
            toolbox.add(new CallSampler(gathering.activities, gathering::laneOf));
        }
        return gathering;
    }

    /** Before the run, and after the context has been given its origin. */
    public RunContext attend(RunContext context, Narrator narrator) {
        isPartial = context.origin() != null;
        return context.committingTo(worker -> tallies.computeIfAbsent(worker, _ -> new Tally(narrator)));
    }

    /** After the run. */
    public RunDetail detail(RunReport report, IntToLongFunction rankEndsPs, List<TierTally.Tier> tiers) {
        long endPs = report.endTimePs();
        List<long[]> traffic = new ArrayList<>();
        for (int group = 0; group < groups; group++) {
            int first = group * groups;
            long[] row = new long[groups];
            Arrays.setAll(row, to -> sum(tally -> tally.trafficBytes[first + to]));
            traffic.add(row);
        }
        List<RunDetail.Activity> totals = new ArrayList<>(IntStream.range(0, activities.ofEventsCount())
                .mapToObj(activity -> new RunDetail.Activity(
                        activities.name(activity),
                        sum(tally -> tally.messages[activity]),
                        sum(tally -> tally.bytes[activity])))
                .toList());
        int shift = SampledRank.shiftFor(endPs);
        for (SampledRank lane : lanes) {
            shift = Math.max(shift, lane.slotShift());
        }
        List<RunDetail.Lane> timeline = new ArrayList<>();
        for (int lane = 0; lane < lanes.length; lane++) {
            int rank = sampledRanks[lane];
            List<Integer> spans = lanes[lane].spans(shift, rankEndsPs.applyAsLong(rank));
            numberFunctions(spans, totals);
            timeline.add(new RunDetail.Lane(rank, spans));
        }
        return new RunDetail(isPartial, ranksPerGroup, traffic, totals, 1L << shift, timeline, tiers);
    }

    /** Lists a program's functions as the timeline first shows them, which is the same on any number of threads. */
    private void numberFunctions(List<Integer> spans, List<RunDetail.Activity> listed) {
        for (int at = 0; at < spans.size(); at += 2) {
            if (spans.get(at) >= activities.ofEventsCount()) {
                RunDetail.Activity function = new RunDetail.Activity(activities.name(spans.get(at)), 0, 0);
                if (!listed.contains(function)) {
                    listed.add(function);
                }
                spans.set(at, listed.indexOf(function));
            }
        }
    }

    /** No sum overflows, since a run whose total of bytes does is refused. */
    private long sum(ToLongFunction<Tally> part) {
        return tallies.values().stream().mapToLong(part).sum();
    }

    private @Nullable SampledRank laneOf(int rank) {
        int lane = Arrays.binarySearch(sampledRanks, rank);
        return lane < 0 ? null : lanes[lane];
    }

    /** One thread's sums. */
    private final class Tally implements EventVisitor {
        private final Narrator narrator;
        private final long[] fields;
        private final long[] trafficBytes = new long[groups * groups];
        private final long[] messages = new long[activities.ofEventsCount()];
        private final long[] bytes = new long[messages.length];

        Tally(Narrator narrator) {
            this.narrator = narrator;
            fields = new long[narrator.fieldCount()];
        }

        @Override
        public void visit(long[] words, int at) {
            narrator.narrate(words, at, fields);
            boolean sends = is(Happening.SEND) || is(Happening.SENDRECV);
            boolean posts = sends || is(Happening.SEND_GOES_ON) || is(Happening.RECV) || is(Happening.PROBE);
            if (!posts && !is(Happening.COMPUTE) && !is(Happening.SLEEP)) {
                return;
            }
            int rank = (int) fields[Narrator.ACTOR];
            long amount = fields[MpiNarrator.AMOUNT];
            int activity = activities.ofContext(fields[MpiNarrator.CONTEXT]);
            if (sends) {
                int cell = rank / ranksPerGroup * groups + (int) fields[MpiNarrator.PEER] / ranksPerGroup;
                trafficBytes[cell] += amount;
                messages[activity]++;
                bytes[activity] += amount;
            }
            SampledRank lane = laneOf(rank);
            if (lane != null && !posts) {
                int kind = is(Happening.COMPUTE) ? Activities.COMPUTE : Activities.SLEEP;
                lane.occupy(kind, fields[Narrator.TIME], amount);
            } else if (lane != null && !isProgram) {
                lane.post(activity, fields[Narrator.TIME]);
            }
        }

        private boolean is(Happening happening) {
            return fields[MpiNarrator.HAPPENING] == happening.code();
        }
    }
}
