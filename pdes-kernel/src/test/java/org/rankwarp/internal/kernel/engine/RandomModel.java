package org.rankwarp.internal.kernel.engine;

import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.model.GlobalStep;
import org.rankwarp.internal.kernel.model.LpBlock;
import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.model.Partition;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernel.time.Time;

/** LPs whose every choice depends on all that they have seen, so that one event out of order changes the outcome. */
final class RandomModel implements Model, LpBlock {
    private static final long LAST_SEND_PS = 1L << 62;
    private static final int BURST = 300;

    private final int lpCount;
    private final long lookaheadPs;
    private final EventLayout layout;
    private final long bytesPerLp;
    private final int longestDelayBits;
    private final int sendsPerLp;
    private final @Nullable Shared shared;

    /** Per LP, and last for the global step. */
    private final long[] histories;

    private final int[] sent;

    RandomModel(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        lpCount = 2 + random.nextInt(1 << random.nextInt(9));
        lookaheadPs = random.nextInt(4) == 0 ? 1 : 1 + random.nextLong(1L << random.nextInt(40));
        layout = random.nextBoolean()
                ? new EventLayout(4, 1 + random.nextInt(2))
                : new EventLayout(8, 1 + random.nextInt(6));
        bytesPerLp = 1L << random.nextInt(20);
        longestDelayBits = 1 + random.nextInt(60);
        sendsPerLp = 4 + 2000 / lpCount;
        shared = random.nextBoolean() ? new Shared() : null;
        histories = random.longs(lpCount + 1).toArray();
        sent = new int[lpCount + 1];
    }

    long[] histories() {
        return histories.clone();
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
        return layout;
    }

    @Override
    public long bytesPerLp() {
        return bytesPerLp;
    }

    @Override
    public void prepare(Partition partition) {}

    @Override
    public LpBlock createBlock(int block) {
        return this;
    }

    @Override
    public @Nullable GlobalStep globalStep() {
        return shared;
    }

    @Override
    public void start(int lp, Scheduler scheduler) {
        SplittableRandom random = new SplittableRandom(histories[lp]);
        send(lp, (lp + 1) % lpCount, lookaheadPs + delayPs(random), random, scheduler);
        act(lp, 0, random, scheduler);
    }

    @Override
    public boolean handle(Event event, Scheduler scheduler) {
        int lp = event.lp();
        SplittableRandom random = note(lp, event);
        act(lp, event.timePs(), random, scheduler);
        // The record must outlast the events that its handler creates.
        return note(lp, event).nextInt(10) > 0;
    }

    private void act(int lp, long nowPs, SplittableRandom random, Scheduler scheduler) {
        if (sent[lp] >= sendsPerLp || nowPs > LAST_SEND_PS) {
            return;
        }
        boolean burst = random.nextInt(400) == 0;
        int victim = random.nextBoolean() ? lp : 0;
        for (int left = burst ? BURST : random.nextInt(4); left > 0; left--) {
            int target = burst ? victim : pickTarget(lp, random);
            send(lp, target, nowPs + (target == lp ? 0 : lookaheadPs) + delayPs(random), random, scheduler);
        }
    }

    private int pickTarget(int lp, SplittableRandom random) {
        return switch (random.nextInt(4)) {
            case 0 -> lp;
            case 1 -> shared == null ? 0 : Scheduler.GLOBAL;
            default -> random.nextInt(lpCount);
        };
    }

    private long delayPs(SplittableRandom random) {
        return switch (random.nextInt(6)) {
            case 0, 1 -> 0;
            case 2 -> lookaheadPs * random.nextInt(3);
            case 3 -> lookaheadPs - 1;
            case 4 -> random.nextLong(lookaheadPs);
            default -> random.nextLong(1L << random.nextInt(longestDelayBits + 1));
        };
    }

    private void send(int from, int target, long timePs, SplittableRandom random, Scheduler scheduler) {
        Event event = scheduler.schedule(target, timePs, random.nextInt());
        int lastKey = EventLayout.FIRST_KEY + layout.keyWords() - 1;
        for (int word = EventLayout.FIRST_KEY; word < layout.words(); word++) {
            event.set(word, word < lastKey ? random.nextInt(-1, 2) : random.nextLong());
        }
        event.set(lastKey, (long) random.nextInt(-4, 4) << 56 | (long) from << 32 | sent[from]++);
    }

    private SplittableRandom note(int owner, Event event) {
        for (int word = 0; word < layout.words(); word++) {
            histories[owner] = CounterRandom.mix(histories[owner] + event.get(word));
        }
        return new SplittableRandom(histories[owner]);
    }

    /** Answers each event after a delay, at once or by way of a timer. */
    private final class Shared implements GlobalStep {
        private final PriorityQueue<Long> timersPs = new PriorityQueue<>(List.of(0L));

        @Override
        public long nextTimePs() {
            return timersPs.isEmpty() ? Time.NEVER : timersPs.element();
        }

        @Override
        public void handle(Event event, Scheduler scheduler) {
            runBefore(event.timePs(), scheduler);
            SplittableRandom random = note(lpCount, event);
            long timePs = event.timePs() + delayPs(random);
            if (random.nextBoolean()) {
                timersPs.add(timePs);
            } else {
                send(lpCount, random.nextInt(lpCount), timePs, random, scheduler);
            }
        }

        @Override
        public void runBefore(long endPs, Scheduler scheduler) {
            while (nextTimePs() < endPs) {
                long nowPs = timersPs.remove();
                histories[lpCount] = CounterRandom.mix(histories[lpCount] + nowPs);
                SplittableRandom random = new SplittableRandom(histories[lpCount]);
                send(lpCount, random.nextInt(lpCount), nowPs, random, scheduler);
            }
        }
    }
}
