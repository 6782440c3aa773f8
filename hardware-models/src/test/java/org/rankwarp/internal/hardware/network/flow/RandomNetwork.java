package org.rankwarp.internal.hardware.network.flow;

import java.util.Random;
import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.routing.Router;

/** A few links, and arbitrary routes over them. The source alone selects the route. */
final class RandomNetwork implements Router {
    private static final int[] WEIGHTS = {240, 240, 240, 252, 120, 12};

    private final double[] bandwidthsBytesPerS;
    private final long[] routeSeeds;
    private final int choiceCount;
    private final boolean hasPipes;

    /** Round numbers make links fill, and transfers end, together. */
    private final boolean round;

    RandomNetwork(Random random, int choiceCount, boolean hasPipes) {
        this.choiceCount = choiceCount;
        this.hasPipes = hasPipes;
        this.round = random.nextBoolean();
        this.bandwidthsBytesPerS = new double[2 + random.nextInt(10)];
        for (int link = 0; link < bandwidthsBytesPerS.length; link++) {
            bandwidthsBytesPerS[link] = 1e9 * factor(random);
        }
        this.routeSeeds = random.longs(1 + random.nextInt(24)).toArray();
    }

    int sourceCount() {
        return routeSeeds.length;
    }

    @Override
    public void route(int source, int destination, int choice, Route route) {
        Random random = new Random(routeSeeds[source] * (1 + choice));
        route.clear();
        route.addLatency(leastLatencyPs());
        route.setShare(factor(random));
        int hops = random.nextInt(5);
        for (int hop = 0; hop < hops; hop++) {
            route.load(random.nextInt(bandwidthsBytesPerS.length), WEIGHTS[random.nextInt(WEIGHTS.length)]);
        }
        if (hops == 0 || random.nextInt(3) == 0) {
            route.limitRate(2.5e8 * factor(random));
        }
        for (int pipe = bandwidthsBytesPerS.length; hasPipes && pipe < linkCount(); pipe++) {
            if (random.nextInt(3) == 0) {
                double bytesPerS = bandwidthBytesPerS(pipe);
                route.limitRate(bytesPerS);
                route.crossPipe(pipe, random.nextInt(4) == 0 ? Double.POSITIVE_INFINITY : bytesPerS);
            }
        }
    }

    @Override
    public int linkCount() {
        return 2 * bandwidthsBytesPerS.length;
    }

    /** The second half of the links are pipes. */
    @Override
    public double bandwidthBytesPerS(int link) {
        int count = bandwidthsBytesPerS.length;
        return link < count ? bandwidthsBytesPerS[link] : bandwidthsBytesPerS[link - count] / 4;
    }

    @Override
    public double largestBandwidthBytesPerS() {
        return 1e10;
    }

    @Override
    public String linkName(int link) {
        return "link " + link;
    }

    @Override
    public String linkTier(int link) {
        return "link";
    }

    @Override
    public long leastLatencyPs() {
        return 1000;
    }

    @Override
    public long latencyPs(int source, int destination) {
        return leastLatencyPs();
    }

    @Override
    public int choiceCount(int source, int destination) {
        return choiceCount;
    }

    private double factor(Random random) {
        return round ? 1 + random.nextInt(2) : Math.pow(10, random.nextDouble(-1, 1));
    }
}
