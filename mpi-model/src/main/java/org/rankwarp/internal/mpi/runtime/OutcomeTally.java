package org.rankwarp.internal.mpi.runtime;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.rankwarp.internal.kernel.cluster.Cluster;
import org.rankwarp.internal.kernel.cluster.Funnel;
import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.mpi.driver.CallDriver;
import org.rankwarp.internal.mpi.driver.CursorDriver;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.outcome.MpiOutcome;
import org.rankwarp.internal.mpi.outcome.TimeSplit;
import org.rankwarp.internal.mpi.program.ProcessProgram;
import org.rankwarp.internal.mpi.program.Workload;
import org.rankwarp.internal.mpi.protocol.Matching;
import org.rankwarp.internal.mpi.protocol.MessageBlock;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;
import org.rankwarp.internal.mpi.replay.ReplayDriver;

/** Adds up the ranks of a run that has stopped. Every sum is exact, so the blocks may come in any order and size. */
final class OutcomeTally {
    private static final List<LeftOverGroups.Kind> KINDS = List.of(LeftOverGroups.Kind.values());

    /** Programs give their own account of what is left, as the protocols do not know their tags. */
    private final boolean programs;

    /** The ranks from this one on are spare, and count in the means only if a spawn has used them. */
    private final int firstSpareRank;

    private final long eagerLimitBytes;
    private final ExactMean computePs = new ExactMean();
    private final ExactMean overheadPs = new ExactMean();
    private final ExactMean waitingPs = new ExactMean();
    private final LeftOverGroups blocked;
    private final LeftOverGroups unreceived;
    private final Standstills standstills = new Standstills();

    private int usedRanks;
    private long messages;
    private long bytes;
    private long digest;
    private long endTimePs = -1;
    private int slowestRank;
    private long slowestComputePs;
    private long slowestOverheadPs;
    private int unfinishedRanks;
    private long unreceivedMessages;

    OutcomeTally(Workload workload, long eagerLimitBytes) {
        this.programs = workload instanceof ProcessProgram;
        this.firstSpareRank =
                workload instanceof ProcessProgram program ? program.initialRankCount() : workload.rankCount();
        this.eagerLimitBytes = eagerLimitBytes;
        blocked = new LeftOverGroups(workload);
        unreceived = new LeftOverGroups(workload);
    }

    void add(MessageBlock block) {
        RankBlock ranks = block.ranks();
        StateStore state = ranks.state();
        addTraffic(state.get(RankBlock.SENT_MESSAGES), state.get(RankBlock.SENT_BYTES));
        for (int slot = ranks.firstSlot(); slot < ranks.slotLimit(); slot++) {
            ranks.look(slot);
            addRank(block, ranks, state);
        }
    }

    /**
     * Adds the other processes' ranks to process 0's. What is left in their queues comes singly, in the order of the
     * slots, since that order decides which groups and examples are shown.
     */
    void gather(Cluster cluster, MessageBlock[] ownBlocks) {
        Funnel.pour(cluster, funnel -> writeSums(funnel.next()), this::addSums);
        Funnel.pour(
                cluster,
                funnel -> Arrays.stream(ownBlocks).forEach(block -> writeLeftOvers(block.ranks(), funnel)),
                in -> addLeftOver(KINDS.get(in.integer()), in.integer(), in.integer(), in.integer(), in.integer()));
    }

    /** Adds what is left in queues that the protocol keeps apart from their ranks. */
    void addQueues(RankBlock queues) {
        for (int slot = queues.firstSlot(); slot < queues.slotLimit(); slot++) {
            queues.look(slot);
            addLeftOvers(queues);
        }
    }

    MpiOutcome outcome() {
        return new MpiOutcome(
                endTimePs,
                messages,
                bytes,
                digest,
                new TimeSplit(computePs.over(usedRanks), overheadPs.over(usedRanks), waitingPs.over(usedRanks)),
                slowestRank,
                new TimeSplit(
                        slowestComputePs, slowestOverheadPs, rest(endTimePs, slowestComputePs, slowestOverheadPs)),
                unfinishedRanks,
                standstills.appendedTo(blocked.describe()),
                unreceivedMessages,
                unreceived.describe(),
                null);
    }

    private void addRank(MessageBlock block, RankBlock ranks, StateStore state) {
        long endPs = ranks.endPs();
        long ownComputePs = state.get(ranks.word(RankLayout.COMPUTE_PS));
        long ownOverheadPs = state.get(ranks.word(RankLayout.OVERHEAD_PS));
        digest += CounterRandom.bits(state.get(ranks.word(RankLayout.DIGEST)), ranks.rank(), endPs);
        usedRanks += ranks.rank() < firstSpareRank || endPs > 0 ? 1 : 0;
        computePs.add(ownComputePs);
        overheadPs.add(ownOverheadPs);
        waitingPs.add(rest(endPs, ownComputePs, ownOverheadPs));
        offerAsSlowest(ranks.rank(), endPs, ownComputePs, ownOverheadPs);
        if (!block.driver().isFinished()) {
            unfinishedRanks++;
            if (block.driver() instanceof CallDriver calls) {
                standstills.add(calls.standstill());
            } else if (block.driver() instanceof CursorDriver cursor) {
                standstills.add(cursor.standstill());
            } else if (block.driver() instanceof ReplayDriver replay) {
                standstills.add(replay.standstill());
            }
        }
        if (state.get(ranks.word(RankLayout.QUEUES)) != 0) {
            addLeftOvers(ranks);
        }
    }

    private void showLeftOvers(RankBlock ranks, LeftOver visitor) {
        if (programs) {
            return;
        }
        StatePool pool = ranks.pool();
        int rank = ranks.rank();
        Matching matching = new Matching(ranks);
        matching.forEachPosted(
                (context, source, tag, _) -> visitor.visit(LeftOverGroups.Kind.RECEIVE, rank, source, tag, context));
        matching.forEachUnexpected(entry -> {
            int source = Entry.source(pool, entry);
            int tag = Entry.tag(pool, entry);
            int context = Entry.context(pool, entry);
            visitor.visit(LeftOverGroups.Kind.UNRECEIVED, source, rank, tag, context);
            if (matching.sizeBytes(entry) > eagerLimitBytes) {
                visitor.visit(LeftOverGroups.Kind.SEND, source, rank, tag, context);
            }
        });
    }

    private void addLeftOvers(RankBlock ranks) {
        showLeftOvers(ranks, this::addLeftOver);
    }

    private void addLeftOver(LeftOverGroups.Kind kind, int rank, int peer, int tag, int context) {
        boolean isUnreceived = kind == LeftOverGroups.Kind.UNRECEIVED;
        unreceivedMessages += isUnreceived ? 1 : 0;
        (isUnreceived ? unreceived : blocked).add(kind, rank, peer, tag, context);
    }

    private void writeSums(NumberWriter out) {
        for (long value : new long[] {
            messages,
            bytes,
            digest,
            usedRanks,
            unfinishedRanks,
            slowestRank,
            endTimePs,
            slowestComputePs,
            slowestOverheadPs
        }) {
            out.number(value);
        }
        for (ExactMean mean : List.of(computePs, overheadPs, waitingPs)) {
            out.number(mean.highs);
            out.number(mean.lows);
        }
        standstills.writeTo(out);
    }

    private void addSums(NumberReader in) {
        addTraffic(in.number(), in.number());
        digest += in.number();
        usedRanks += in.integer();
        unfinishedRanks += in.integer();
        offerAsSlowest(in.integer(), in.number(), in.number(), in.number());
        for (ExactMean mean : List.of(computePs, overheadPs, waitingPs)) {
            mean.highs += in.number();
            mean.lows += in.number();
        }
        standstills.addFrom(in);
    }

    private void writeLeftOvers(RankBlock ranks, Funnel funnel) {
        for (int slot = ranks.firstSlot(); slot < ranks.slotLimit(); slot++) {
            ranks.look(slot);
            if (ranks.state().get(ranks.word(RankLayout.QUEUES)) != 0) {
                showLeftOvers(ranks, (kind, rank, peer, tag, context) -> {
                    NumberWriter out = funnel.next();
                    for (int value : new int[] {KINDS.indexOf(kind), rank, peer, tag, context}) {
                        out.number(value);
                    }
                });
            }
        }
    }

    private void addTraffic(long moreMessages, long moreBytes) {
        messages += moreMessages;
        bytes += moreBytes;
        if (bytes < 0) {
            throw RankBlock.tooManyBytes();
        }
    }

    private void offerAsSlowest(int rank, long endPs, long ownComputePs, long ownOverheadPs) {
        if (endPs > endTimePs || (endPs == endTimePs && rank < slowestRank)) {
            endTimePs = endPs;
            slowestRank = rank;
            slowestComputePs = ownComputePs;
            slowestOverheadPs = ownOverheadPs;
        }
    }

    @FunctionalInterface
    private interface LeftOver {
        void visit(LeftOverGroups.Kind kind, int rank, int peer, int tag, int context);
    }

    private static long rest(long endPs, long computePs, long overheadPs) {
        return Math.max(0, Math.max(0, endPs - computePs) - overheadPs);
    }

    /** The times of many ranks overflow a long, so their halves are summed apart. */
    private static final class ExactMean {
        private long highs;
        private long lows;

        void add(long value) {
            highs += value >>> Integer.SIZE;
            lows += Integer.toUnsignedLong((int) value);
        }

        long over(int count) {
            return BigInteger.valueOf(highs)
                    .shiftLeft(Integer.SIZE)
                    .add(BigInteger.valueOf(lows))
                    .divide(BigInteger.valueOf(count))
                    .longValueExact();
        }
    }
}
