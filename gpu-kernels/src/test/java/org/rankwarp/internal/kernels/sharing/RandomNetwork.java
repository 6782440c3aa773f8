package org.rankwarp.internal.kernels.sharing;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A sharing problem that changes at random, with its own record of what was put into it. */
final class RandomNetwork {
    record Flow(int number, int[] links, int[] hopWeights, long weight, long bound) {}

    final SharingProblem problem = new SharingProblem();
    final List<Flow> flows = new ArrayList<>();

    /** Links count from 1. */
    final List<Long> capacities = new ArrayList<>(List.of(0L));

    private final SplittableRandom random;
    private final int speedSpreadBits;
    private final int mostHops;

    RandomNetwork(long seed) {
        random = new SplittableRandom(seed);
        speedSpreadBits = random.nextInt(3) * 10;
        mostHops = 1 + random.nextInt(random.nextBoolean() ? 4 : 20);
    }

    /** Adds links, removes and reweighs some flows, and adds or removes more until there are that many. */
    void changeTo(int flowCount) {
        for (int added = random.nextInt(1 + flowCount / 2); added >= 0; added--) {
            capacities.add(speed());
            problem.addLink(capacities.getLast());
        }
        for (int removed = random.nextInt(flows.size() + 1); removed > 0 || flows.size() > flowCount; removed--) {
            Flow flow = flows.remove(random.nextInt(flows.size()));
            problem.addWeight(flow.number(), -flow.weight());
            problem.removeFlow(flow.number());
        }
        flows.replaceAll(flow -> {
            long weight = random.nextInt(4) == 0 ? weight() : flow.weight();
            problem.addWeight(flow.number(), weight - flow.weight());
            return new Flow(flow.number(), flow.links(), flow.hopWeights(), weight, flow.bound());
        });
        while (flows.size() < flowCount) {
            addFlow();
        }
    }

    long[] levels() {
        return flows.stream().mapToLong(flow -> problem.level(flow.number())).toArray();
    }

    private void addFlow() {
        long bound = random.nextInt(4) == 0 ? speed() >> random.nextInt(12) : SharingProblem.UNBOUNDED;
        int hopCount = random.nextInt(bound == SharingProblem.UNBOUNDED ? 1 : 0, mostHops + 1);
        int[] links = random.ints(hopCount, 1, capacities.size()).toArray();
        if (hopCount > 1 && random.nextInt(8) == 0) {
            links[0] = links[hopCount - 1];
        }
        int[] hopWeights =
                random.ints(hopCount, 1, random.nextBoolean() ? 2 : 20).toArray();
        Flow flow = new Flow(problem.addFlow(links, hopWeights, hopCount, bound), links, hopWeights, weight(), bound);
        problem.addWeight(flow.number(), flow.weight());
        flows.add(flow);
    }

    private long weight() {
        return random.nextBoolean() ? 1 : 1 + random.nextInt(50);
    }

    private long speed() {
        long base = 1L << 40;
        return speedSpreadBits == 0 ? base : base + random.nextLong(base << random.nextInt(speedSpreadBits));
    }
}
