package org.rankwarp.internal.kernel.phold;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.model.LpBlock;
import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.model.Partition;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernel.random.Exponential;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.kernel.time.Time;

/**
 * The PHOLD benchmark. Each LP starts with one event. Each event schedules one more, after the lookahead plus an
 * exponential delay: with some probability to a uniformly chosen LP, else to its own. A unit of time is a microsecond.
 */
public final class Phold implements Model {
    public static final double PS_PER_UNIT = 1e6;

    private static final EventLayout LAYOUT = new EventLayout(4, 2);
    private static final int CREATOR = EventLayout.FIRST_KEY;
    private static final int CREATOR_COUNT = CREATOR + 1;

    private static final int CREATED = 0;
    private static final int DIGEST = 1;
    private static final int WORDS_PER_LP = 2;

    private static final long DIGEST_FACTOR = 0xC2B2AE3D27D4EB4FL;

    /** Makes the high bits of a product depend on all bits of a draw. */
    private static final long SPREAD_FACTOR = 0xD1342543DE82EF95L;

    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private final int lpCount;
    private final long endPs;
    private final long lookaheadPs;
    private final double meanPs;
    private final long remoteBelow;
    private final long randomKey;
    private Partition partition;
    private @Nullable Block[] blocks = {};

    /** Times are in units; {@code remote} is a probability. Events at or after {@code end} are not created. */
    public Phold(int lps, double end, double lookahead, double mean, double remote, long seed) {
        this.lpCount = lps;
        this.endPs = Time.round(end * PS_PER_UNIT);
        this.lookaheadPs = Math.max(1, Time.round(lookahead * PS_PER_UNIT));
        this.meanPs = mean * PS_PER_UNIT;
        this.remoteBelow = Math.round(remote * (LOW_HALF + 1));
        this.randomKey = CounterRandom.bits(seed, 0, 0);
        this.partition = new Partition(lps, 0);
    }

    @Override
    public int lpCount() {
        return lpCount;
    }

    @Override
    public long lookaheadPs() {
        return lookaheadPs;
    }

    @Override
    public EventLayout eventLayout() {
        return LAYOUT;
    }

    @Override
    public long bytesPerLp() {
        return (long) Long.BYTES * (WORDS_PER_LP + LAYOUT.words());
    }

    @Override
    public void prepare(Partition chosen) {
        partition = chosen;
        blocks = new Block[chosen.blockCount()];
    }

    @Override
    public LpBlock createBlock(int index) {
        Block block = new Block(partition.firstLp(index), partition.lpLimit(index));
        blocks[index] = block;
        return block;
    }

    public long endPs() {
        return endPs;
    }

    /** Half as much again as the state and events themselves, for chunks that are not full. */
    public long estimateBytes() {
        return lpCount * bytesPerLp() * 3 / 2;
    }

    /** Combines, for each LP, a hash of the times and creators of its events in the order of handling. */
    public long digest() {
        long digest = 0;
        for (Block block : blocks) {
            digest += block == null ? 0 : block.digest();
        }
        return digest;
    }

    private final class Block implements LpBlock {
        private final int firstLp;
        private final int lpLimit;
        private final StateStore state;

        Block(int firstLp, int lpLimit) {
            this.firstLp = firstLp;
            this.lpLimit = lpLimit;
            this.state = new StateStore((long) (lpLimit - firstLp) * WORDS_PER_LP);
        }

        @Override
        public void start(int lp, Scheduler scheduler) {
            scheduleNext(lp, 0, state.add((lp - firstLp) * WORDS_PER_LP + CREATED, 1), 0, scheduler);
        }

        @Override
        public void warm(int eventCount) {
            state.warm(eventCount);
        }

        @Override
        public boolean handle(Event event, Scheduler scheduler) {
            long nowPs = event.timePs();
            long seen = nowPs + (event.get(CREATOR) << Integer.SIZE);
            int lp = event.lp();
            int at = (lp - firstLp) * WORDS_PER_LP;
            long[] words = state.edit(at, WORDS_PER_LP);
            long count = ++words[at + CREATED];
            words[at + DIGEST] = Long.rotateLeft((words[at + DIGEST] + seen) * DIGEST_FACTOR, Integer.SIZE);
            scheduleNext(lp, nowPs, count, remoteBelow, scheduler);
            return true;
        }

        private void scheduleNext(int lp, long nowPs, long count, long remoteIfBelow, Scheduler scheduler) {
            long bits = CounterRandom.bits(randomKey, count << Integer.SIZE | lp);
            long delayPs = (long) (meanPs * Exponential.ofBits((int) (bits >>> Integer.SIZE)));
            if (delayPs < endPs - nowPs - lookaheadPs) {
                Event next = scheduler.schedule(targetOf(lp, bits, remoteIfBelow), nowPs + lookaheadPs + delayPs, 0);
                next.set(CREATOR_COUNT, count);
                next.set(CREATOR, lp);
            }
        }

        /** Without a branch, which would be mispredicted a quarter of the time. */
        private int targetOf(int lp, long bits, long remoteIfBelow) {
            int isRemote = (int) (((bits & LOW_HALF) - remoteIfBelow) >> (Long.SIZE - 1));
            return lp ^ ((lp ^ (int) CounterRandom.below(bits * SPREAD_FACTOR, lpCount)) & isRemote);
        }

        long digest() {
            long digest = 0;
            for (int lp = firstLp; lp < lpLimit; lp++) {
                digest += CounterRandom.bits(state.get((lp - firstLp) * WORDS_PER_LP + DIGEST), lp, 0);
            }
            return digest;
        }
    }
}
