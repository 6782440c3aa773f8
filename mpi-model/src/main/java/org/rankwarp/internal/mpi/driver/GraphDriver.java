package org.rankwarp.internal.mpi.driver;

import java.util.Arrays;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.mpi.checkpoint.SavedPart;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.program.GraphProgram;
import org.rankwarp.internal.mpi.program.GraphShape;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;
import org.rankwarp.internal.mpi.timeline.GraphFollower;

/**
 * Runs a {@link GraphProgram}. For each operation it counts the dependencies that have signalled, in 8 bits where that
 * is enough. With several CPUs it also keeps their latest time; with one, that CPU's clock is never earlier.
 */
public final class GraphDriver implements RankDriver, SavedPart {
    /** The address of the rank's counters, which the times follow. */
    private static final int COUNTERS = RankLayout.DRIVER;

    private static final int UNDONE = RankLayout.DRIVER + 1;

    /** A posted receive and a send that waits for its NIC, for each message that ranks have under way at once. */
    private static final int RESERVED_WORDS_PER_MESSAGE = 11;

    private static final int MOST_RESERVED_MESSAGES = 8;

    private static final int NARROW_BITS_LOG = 3;
    private static final int WIDE_BITS_LOG = 5;
    private static final int WORD_BITS_LOG = 6;

    private final RankBlock ranks;
    private final StateStore state;
    private final StatePool pool;
    private final GraphProgram program;
    private final boolean keepsTimes;
    private final boolean waitsForStarts;

    /** The operations that the present event has freed. */
    private int[] batch = new int[16];

    private int batchSize;

    public GraphDriver(RankBlock ranks, GraphProgram program) {
        this.ranks = ranks;
        this.state = ranks.state();
        // Apart from the queues' entries, which come and go, these are visited in order.
        this.pool = new StatePool();
        this.program = program;
        int rankCount = ranks.slotLimit() - ranks.firstSlot();
        long messagesPerRank = Math.min(program.peakMessageCount() / program.rankCount(), MOST_RESERVED_MESSAGES);
        ranks.pool().reserve(rankCount * messagesPerRank * RESERVED_WORDS_PER_MESSAGE);
        this.keepsTimes = program.cpuCount() > 1;
        this.waitsForStarts = program.waitsForStarts();
    }

    /** The memory of the counters and times for a whole program, at most. */
    public static long estimateBytes(GraphProgram program) {
        return program.operationCount() * (program.cpuCount() > 1 ? 24 : 4);
    }

    @Override
    public void start() {
        GraphShape shape = program.shape(ranks.rank());
        batchSize = 0;
        state.set(ranks.word(UNDONE), shape.operationCount());
        createCounters(shape);
        for (int operation = 0; operation < shape.operationCount(); operation++) {
            if (shape.dependencyCount(operation) == 0) {
                addToBatch(operation);
            }
        }
        releaseBatch(shape);
    }

    @Override
    public void signal(int operation, long startedPs, long donePs) {
        if (ranks.isFollowed()) {
            tellFollower(operation, startedPs, donePs);
        }
        if (donePs != NOT_YET || (waitsForStarts && startedPs != NOT_YET)) {
            passOn(program.shape(ranks.rank()), operation, startedPs, donePs);
        }
    }

    private void tellFollower(int operation, long startedPs, long donePs) {
        if (ranks.follower() instanceof GraphFollower follower) {
            int cpu = program.shape(ranks.rank()).cpu(operation);
            follower.signalled(operation, startedPs, donePs, ranks.nowPs(), ranks.cpuFreePs(cpu));
        }
    }

    private void passOn(GraphShape shape, int operation, long startedPs, long donePs) {
        batchSize = 0;
        if (waitsForStarts && startedPs != NOT_YET) {
            tellDependents(shape, shape.firstStartEdge(operation), shape.firstDoneEdge(operation), startedPs);
        }
        if (donePs != NOT_YET) {
            state.add(ranks.word(UNDONE), -1);
            tellDependents(shape, shape.firstDoneEdge(operation), shape.edgeLimit(operation), donePs);
        }
        if (batchSize > 0) {
            releaseBatch(shape);
        }
    }

    @Override
    public boolean isFinished() {
        return state.get(ranks.word(UNDONE)) == 0;
    }

    @Override
    public SavedPart saved() {
        return this;
    }

    @Override
    public void saveRank(NumberWriter out) {
        GraphShape shape = program.shape(ranks.rank());
        out.number(state.get(ranks.word(UNDONE)));
        for (int operation = 0; operation < shape.operationCount(); operation++) {
            if (shape.dependencyCount(operation) > 1) {
                out.number(countSignals(shape, operation, 0));
            }
            if (keepsTimes && shape.dependencyCount(operation) > 0) {
                out.number(pool.get(timeAddress(shape, operation)));
            }
        }
    }

    @Override
    public void restoreRank(NumberReader in) {
        GraphShape shape = program.shape(ranks.rank());
        state.set(ranks.word(UNDONE), in.number());
        createCounters(shape);
        for (int operation = 0; operation < shape.operationCount(); operation++) {
            if (shape.dependencyCount(operation) > 1) {
                countSignals(shape, operation, in.number());
            }
            if (keepsTimes && shape.dependencyCount(operation) > 0) {
                pool.set(timeAddress(shape, operation), in.number());
            }
        }
    }

    private void createCounters(GraphShape shape) {
        if (shape.mostDependencies() > 0) {
            int words = counterWords(shape) + (keepsTimes ? shape.operationCount() : 0);
            state.set(ranks.word(COUNTERS), pool.allocateZeroed(words));
        }
    }

    private void tellDependents(GraphShape shape, int firstEdge, int edgeLimit, long asOfPs) {
        for (int edge = firstEdge; edge < edgeLimit; edge++) {
            int dependent = shape.dependent(edge);
            if (keepsTimes) {
                int time = timeAddress(shape, dependent);
                pool.set(time, Math.max(pool.get(time), asOfPs));
            }
            int needed = shape.dependencyCount(dependent);
            if (needed == 1 || countSignals(shape, dependent, 1) == needed) {
                addToBatch(dependent);
            }
        }
    }

    /** Returns how many the operation has had in all. */
    private long countSignals(GraphShape shape, int operation, long signals) {
        int bitsLog = counterBitsLog(shape);
        int word = state.low(ranks.word(COUNTERS)) + (operation >>> (WORD_BITS_LOG - bitsLog));
        int shift = (operation << bitsLog) & (Long.SIZE - 1);
        return (pool.add(word, signals << shift) >>> shift) & ((1L << (1 << bitsLog)) - 1);
    }

    private void addToBatch(int operation) {
        if (batchSize == batch.length) {
            batch = Arrays.copyOf(batch, 2 * batchSize);
        }
        batch[batchSize++] = operation;
    }

    /** Sends go first, then receives, then computations, each in the order in which they were freed. */
    private void releaseBatch(GraphShape shape) {
        for (int kind = GraphShape.SEND; kind <= GraphShape.COMPUTE; kind++) {
            for (int i = 0; i < batchSize; i++) {
                if (shape.kind(batch[i]) == kind) {
                    release(shape, batch[i]);
                }
            }
        }
    }

    private void release(GraphShape shape, int operation) {
        int rank = ranks.rank();
        int kind = switch (shape.kind(operation)) {
            case GraphShape.SEND -> MpiEvent.SEND;
            case GraphShape.RECEIVE -> MpiEvent.RECEIVE;
            default -> MpiEvent.COMPUTE;
        };
        boolean isMessage = kind != MpiEvent.COMPUTE;
        ranks.release(
                MpiEvent.operation(kind, operation, shape.cpu(operation), shape.nic(operation)),
                isMessage ? program.peer(rank, operation) : Entry.ANY,
                program.amount(rank, operation),
                isMessage ? program.tag(rank, operation) : 0,
                POINT_TO_POINT,
                keepsTimes && shape.dependencyCount(operation) > 0 ? pool.get(timeAddress(shape, operation)) : 0);
    }

    private int timeAddress(GraphShape shape, int operation) {
        return state.low(ranks.word(COUNTERS)) + counterWords(shape) + operation;
    }

    private static int counterBitsLog(GraphShape shape) {
        return shape.mostDependencies() < 1 << (1 << NARROW_BITS_LOG) ? NARROW_BITS_LOG : WIDE_BITS_LOG;
    }

    private static int counterWords(GraphShape shape) {
        return Math.ceilDiv(shape.operationCount(), Long.SIZE >> counterBitsLog(shape));
    }
}
