package org.rankwarp.prediction;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Random schedules full of ties. Operations wait only for earlier ones, and a send and its receive are made together,
 * so only a receive that takes another's message can cause a deadlock.
 */
final class RandomGoal {
    private static final long[] SIZES_BYTES = {8, 0, 101, 1, 100, 1000, 65_535, 65_536, 200_000};
    private static final long[] CALCS_NS = {0, 500, 1000, 1500, 4000, 7, 50_000};

    private final Random random;
    private final Goal goal;
    private final int cpus;
    private final int nics;
    private final int mostDependencies;

    private RandomGoal(Random random, int ranks) {
        this.random = random;
        goal = new Goal(ranks);
        cpus = random.nextBoolean() ? 1 : 1 + random.nextInt(3);
        nics = random.nextBoolean() ? 1 : 1 + random.nextInt(3);
        mostDependencies = random.nextInt(4);
    }

    static Goal of(Random random, int ranks) {
        return new RandomGoal(random, ranks).build();
    }

    private Goal build() {
        int sizes = 1 + random.nextInt(SIZES_BYTES.length);
        int tags = random.nextBoolean() ? 2 : 1000;
        int wildPercent = random.nextInt(3) == 0 ? 20 : 0;
        int receivers = random.nextInt(4) == 0 ? 1 : goal.ranks;
        for (int left = goal.ranks * (2 + random.nextInt(20)); left > 0; left--) {
            int from = random.nextInt(goal.ranks);
            if (random.nextInt(4) == 0) {
                add(from, Goal.Kind.CALC, CALCS_NS[random.nextInt(CALCS_NS.length)], 0, 0);
                continue;
            }
            int to = random.nextInt(receivers);
            int tag = random.nextInt(tags);
            long sizeBytes = SIZES_BYTES[random.nextInt(sizes)];
            add(from, Goal.Kind.SEND, sizeBytes, to, orAny(tag, wildPercent / 2));
            add(to, Goal.Kind.RECV, sizeBytes, orAny(from, wildPercent), orAny(tag, wildPercent));
        }
        Collections.shuffle(goal.dependencies, random);
        return goal;
    }

    private int orAny(int value, int percent) {
        return random.nextInt(100) < percent ? Goal.ANY : value;
    }

    private void add(int rank, Goal.Kind kind, long amount, int peer, int tag) {
        List<Goal.Op> earlier = new ArrayList<>(goal.ops);
        earlier.removeIf(op -> op.rank() != rank);
        int nic = kind == Goal.Kind.CALC ? 0 : random.nextInt(nics);
        Goal.Op op = goal.add(rank, kind, amount, peer, tag, random.nextInt(cpus), nic);
        for (int left = random.nextInt(mostDependencies + 1); left > 0 && !earlier.isEmpty(); left--) {
            Goal.Op awaited = earlier.remove(earlier.size() - 1 - random.nextInt(Math.min(6, earlier.size())));
            goal.dependencies.add(new Goal.Dependency(op, awaited, random.nextInt(3) == 0));
        }
    }
}
