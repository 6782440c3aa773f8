package org.rankwarp.internal.hardware.network.bulk;

import java.util.Arrays;
import org.rankwarp.internal.hardware.network.sharing.LinkTable;
import org.rankwarp.internal.hardware.network.sharing.NumberedRoute;
import org.rankwarp.internal.hardware.network.sharing.RouteLoads;
import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.kernels.sharing.SharingProblem;

/** The routes in use as a {@link SharingProblem}, and the conversions between its integers and rates. */
public final class IntegerLoads implements RouteLoads {
    private static final int CAPACITY_BITS = 60;

    /** Unequal shares become integer weights: a share of 1 is this, and none is more than 64 times it. */
    private static final int UNEQUAL_SHARE_UNIT = 1 << 16;

    private static final int LARGEST_WEIGHT = UNEQUAL_SHARE_UNIT << 6;

    private final LinkTable links;
    private final SharingProblem problem = new SharingProblem();
    private final int shareUnit;
    private final double unitsPerBytePerS;
    private final double bytesPerPsPerLevel;

    /** Per bundle: the weight of one of its transfers. */
    private int[] transferWeights = new int[16];

    public IntegerLoads(Router router, LinkTable links) {
        this.links = links;
        shareUnit = router.hasUnequalShares() ? UNEQUAL_SHARE_UNIT : 1;
        // A power of two, so that scaling loses no digit of a bandwidth.
        unitsPerBytePerS = Math.scalb(1.0, CAPACITY_BITS - Math.getExponent(router.largestBandwidthBytesPerS()));
        bytesPerPsPerLevel = Route.FULL_WEIGHT / unitsPerBytePerS / Time.PS_PER_S;
    }

    public SharingProblem problem() {
        return problem;
    }

    @Override
    public int open(NumberedRoute route) {
        while (problem.linkLimit() < links.linkLimit()) {
            problem.addLink(Math.max(1, (long) (links.bandwidthBytesPerS(problem.linkLimit()) * unitsPerBytePerS)));
        }
        int weight = Math.clamp(Math.round(route.share * shareUnit), 1, LARGEST_WEIGHT);
        long bound = Math.min(SharingProblem.UNBOUNDED, (long) (route.boundBytesPerPs / bytesPerPsPerLevel / weight));
        int bundle = problem.addFlow(route.links, route.weights, route.hopCount, bound);
        if (bundle == transferWeights.length) {
            transferWeights = Arrays.copyOf(transferWeights, bundle + bundle / 2);
        }
        transferWeights[bundle] = weight;
        problem.addWeight(bundle, weight);
        return bundle;
    }

    @Override
    public void addTransfers(int bundle, int change) {
        problem.addWeight(bundle, (long) change * transferWeights[bundle]);
    }

    @Override
    public void close(int bundle, int transfers, double deliveredBytes) {
        if (transfers > 0) {
            addTransfers(bundle, -transfers);
        }
        int route = problem.routeOf(bundle);
        for (int hop = problem.hopCount(bundle) - 1; hop >= 0; hop--) {
            links.carry(problem.link(route, hop), deliveredBytes * problem.hopWeight(route, hop));
        }
        problem.removeFlow(bundle);
    }

    @Override
    public double load(int link) {
        return link < problem.linkLimit() ? (double) problem.load(link) / shareUnit : 0;
    }

    @Override
    public double evenRateBytesPerPs(int bundle) {
        return rateAt(problem.evenLevel(bundle), bundle);
    }

    /** The rate of each of the bundle's transfers at the last solve. */
    double solvedRateBytesPerPs(int bundle) {
        return rateAt(problem.level(bundle), bundle);
    }

    private double rateAt(long level, int bundle) {
        return Math.max(1, level) * bytesPerPsPerLevel * transferWeights[bundle];
    }
}
