package org.rankwarp.internal.kernel.engine;

import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.model.GlobalStep;
import org.rankwarp.internal.kernel.model.LpBlock;
import org.rankwarp.internal.kernel.model.Model;
import org.rankwarp.internal.kernel.model.Partition;
import org.rankwarp.internal.kernel.model.Scheduler;
import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.kernel.time.Time;

/** LPs whose every choice depends on all that they have seen, so that one event out of order changes the outcome. */
final class RandomModel implements Model {
    private static final long LAST_SEND_PS = 1L << 62;
    private static final int BURST = 300;

    /** The detail of the events that an engine may skip to. They always count, as a skipped one does. */
    private static final int SKIPPABLE = 0;

    private final int lpCount;
    private final long lookaheadPs;
    private final EventLayout layout;
    private final long bytesPerLp;
    private final int longestDelayBits;
    private final int sendsPerLp;
    private final @Nullable Shared shared;

    private final long seed;
    private final Lps forGlobalStep;
    private final Map<Integer, Lps> blocks = new ConcurrentHashMap<>();
    private final AtomicLong skips = new AtomicLong();
    private Partition partition;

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
        this.seed = seed;
        forGlobalStep = new Lps(lpCount, lpCount + 1);
    }

    /** Per LP, and last for the global step. */
    long[] histories() {
        return IntStream.rangeClosed(0, lpCount).mapToLong(this::history).toArray();
    }

    long history(int lp) {
        return lpsOf(lp).history(lp);
    }

    long skips() {
        return skips.get();
    }

    boolean holds(int lp) {
        return partition.holds(lp);
    }

    /** Takes the state of this model's LPs from whichever of the others holds each, and the global step's. */
    void copyStateOf(List<RandomModel> others) {
        for (int lp = 0; lp <= lpCount; lp++) {
            for (RandomModel other : others) {
                if (lp == lpCount ? other == others.getFirst() : holds(lp) && other.holds(lp)) {
                    lpsOf(lp).copy(lp, other.lpsOf(lp));
                }
            }
        }
        if (shared != null) {
            shared.timersPs.clear();
            shared.timersPs.addAll(others.getFirst().shared.timersPs);
        }
    }

    private Lps lpsOf(int lp) {
        return lp == lpCount ? forGlobalStep : blocks.get(partition.blockOf(lp));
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
    public void prepare(Partition chosen) {
        partition = chosen;
    }

    @Override
    public LpBlock createBlock(int block) {
        return blocks.computeIfAbsent(block, _ -> new Lps(partition.firstLp(block), partition.lpLimit(block)));
    }

    @Override
    public @Nullable GlobalStep globalStep() {
        return shared;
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

    /** Each LP also has a stack of what it saw, so that LPs free and reuse each other's words of the pool. */
    private final class Lps implements LpBlock {
        private static final int HISTORY = 0;
        private static final int SENT = 1;
        private static final int STACK = 2;
        private static final int WORDS = 3;

        private final int firstLp;
        private final StateStore state;
        private final StatePool pool = new StatePool();

        Lps(int firstLp, int lpLimit) {
            this.firstLp = firstLp;
            state = new StateStore((long) (lpLimit - firstLp) * WORDS);
            for (int lp = firstLp; lp < lpLimit; lp++) {
                state.set(at(lp, HISTORY), CounterRandom.bits(seed, lp, 0));
            }
        }

        long history(int lp) {
            return state.get(at(lp, HISTORY));
        }

        void remember(int lp, long fact) {
            state.set(at(lp, HISTORY), CounterRandom.mix(history(lp) + fact));
        }

        void copy(int lp, Lps from) {
            state.set(at(lp, HISTORY), from.history(lp));
            state.set(at(lp, SENT), from.state.get(from.at(lp, SENT)));
            int above = StatePool.NONE;
            for (int old = from.state.low(from.at(lp, STACK)); old != StatePool.NONE; old = from.pool.low(old)) {
                int entry = pool.allocateZeroed(2);
                pool.set(entry + 1, from.pool.get(old + 1));
                (above == StatePool.NONE ? state : pool).set(above == StatePool.NONE ? at(lp, STACK) : above, entry);
                above = entry;
            }
        }

        private int at(int lp, int word) {
            return (lp - firstLp) * WORDS + word;
        }

        private void pushOrPop(int lp) {
            int top = state.low(at(lp, STACK));
            if (top != StatePool.NONE && history(lp) < 0) {
                remember(lp, pool.get(top + 1));
                state.set(at(lp, STACK), pool.get(top));
                pool.free(top, 2);
            } else {
                int entry = pool.allocate(2);
                pool.set(entry, top);
                pool.set(entry + 1, history(lp));
                state.set(at(lp, STACK), entry);
            }
        }

        @Override
        public void start(int lp, Scheduler scheduler) {
            SplittableRandom random = new SplittableRandom(history(lp));
            send(lp, (lp + 1) % lpCount, lookaheadPs + delayPs(random), random, scheduler);
            act(lp, 0, random, scheduler);
            goOn(lp, 0, random, scheduler);
        }

        @Override
        public boolean handle(Event event, Scheduler scheduler) {
            SplittableRandom random = react(event, scheduler);
            if (event.detail() == SKIPPABLE) {
                return true;
            }
            boolean counts = random.nextInt(10) > 0;
            goOn(event.lp(), event.timePs(), random, scheduler);
            return counts;
        }

        private SplittableRandom react(Event event, Scheduler scheduler) {
            int lp = event.lp();
            SplittableRandom random = note(lp, event);
            pushOrPop(lp);
            act(lp, event.timePs(), random, scheduler);
            // The record must outlast the events that its handler creates.
            return note(lp, event);
        }

        /** At times makes one more event for the LP itself, and handles it at once if the engine agrees. */
        private void goOn(int lp, long nowPs, SplittableRandom random, Scheduler scheduler) {
            if (isSpent(lp, nowPs) || random.nextInt(3) > 0) {
                return;
            }
            long timePs = nowPs + delayPs(random);
            if (!scheduler.skipTo(timePs)) {
                fill(scheduler.schedule(lp, timePs, SKIPPABLE), lp, random);
                return;
            }
            skips.incrementAndGet();
            long[] words = new long[layout.words()];
            words[EventLayout.TIME] = timePs;
            words[EventLayout.TARGET] = StateStore.pack(SKIPPABLE, lp);
            Event event = new Event().moveTo(words, 0);
            fill(event, lp, random);
            Event logged = scheduler.skippedEvent(SKIPPABLE);
            for (int word = EventLayout.FIRST_KEY; logged != null && word < words.length; word++) {
                logged.set(word, words[word]);
            }
            react(event, scheduler);
        }

        private boolean isSpent(int lp, long nowPs) {
            return state.get(at(lp, SENT)) >= sendsPerLp || nowPs > LAST_SEND_PS;
        }

        private void act(int lp, long nowPs, SplittableRandom random, Scheduler scheduler) {
            if (isSpent(lp, nowPs)) {
                return;
            }
            boolean burst = random.nextInt(400) == 0;
            int victim = random.nextBoolean() ? lp : 0;
            for (int left = burst ? BURST : random.nextInt(4); left > 0; left--) {
                int target = burst ? victim : pickTarget(lp, random);
                send(lp, target, nowPs + (target == lp ? 0 : lookaheadPs) + delayPs(random), random, scheduler);
            }
        }

        private void send(int from, int target, long timePs, SplittableRandom random, Scheduler scheduler) {
            fill(scheduler.schedule(target, timePs, random.nextInt() | 1), from, random);
        }

        private void fill(Event event, int from, SplittableRandom random) {
            int lastKey = EventLayout.FIRST_KEY + layout.keyWords() - 1;
            for (int word = EventLayout.FIRST_KEY; word < layout.words(); word++) {
                event.set(word, word < lastKey ? random.nextInt(-1, 2) : random.nextLong());
            }
            event.set(lastKey, (long) random.nextInt(-4, 4) << 56 | (long) from << 32 | state.add(at(from, SENT), 1));
        }

        private SplittableRandom note(int owner, Event event) {
            for (int word = 0; word < layout.words(); word++) {
                remember(owner, event.get(word));
            }
            return new SplittableRandom(history(owner));
        }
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
            SplittableRandom random = forGlobalStep.note(lpCount, event);
            long timePs = event.timePs() + delayPs(random);
            if (random.nextBoolean()) {
                timersPs.add(timePs);
            } else {
                forGlobalStep.send(lpCount, random.nextInt(lpCount), timePs, random, scheduler);
            }
        }

        @Override
        public void runBefore(long endPs, Scheduler scheduler) {
            while (nextTimePs() < endPs) {
                long nowPs = timersPs.remove();
                forGlobalStep.remember(lpCount, nowPs);
                SplittableRandom random = new SplittableRandom(forGlobalStep.history(lpCount));
                forGlobalStep.send(lpCount, random.nextInt(lpCount), nowPs, random, scheduler);
            }
        }
    }
}
