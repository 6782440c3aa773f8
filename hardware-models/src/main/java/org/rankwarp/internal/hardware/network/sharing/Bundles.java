package org.rankwarp.internal.hardware.network.sharing;

import java.util.Arrays;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.hardware.routing.TransferShape;
import org.rankwarp.internal.kernels.sharing.SharingProblem;

/**
 * The routes in use. Transfers that take one route form a <em>bundle</em>, which is a single flow of the sharing
 * problem with their number as its weight. It also holds the rule of adaptive routing.
 */
public final class Bundles {
    private static final int CHOICE_BITS = 3;
    private static final int ENDPOINT_BITS = 30;

    /** Adaptive routing leaves a transfer alone if its bytes take less than this share of its latency. */
    private static final double NEGLIGIBLE_DRAIN = 1.0 / 16;

    /** Unequal shares become integer weights: a share of 1 is this, and none is more than 64 times it. */
    private static final int UNEQUAL_SHARE_UNIT = 1 << 16;

    private static final int LARGEST_WEIGHT = UNEQUAL_SHARE_UNIT << 6;

    private final Router router;
    private final TransferShape shape;
    private final int shareUnit;
    private final SharingProblem problem = new SharingProblem();
    private final LinkTable links;
    private final BundleIndex index = new BundleIndex();
    private final PairRoutes pair;
    private final double bytesPerPsPerLevel;

    private long[] keys = new long[16];
    private int[] transferWeights = new int[16];
    private long[] latenciesPs = new long[16];
    private long[] detoursPs = new long[16];
    private double[] deliveredBytes = new double[16];

    public Bundles(Router router) {
        this.router = router;
        this.shape = router.transferShape();
        this.shareUnit = router.hasUnequalShares() ? UNEQUAL_SHARE_UNIT : 1;
        this.links = new LinkTable(router, problem);
        this.pair = new PairRoutes(router, links);
        this.bytesPerPsPerLevel = links.bytesPerPsPerLevel();
    }

    public SharingProblem problem() {
        return problem;
    }

    public LinkTable links() {
        return links;
    }

    /** Puts a transfer on the default route between two endpoints, and returns its bundle. */
    public int join(int source, int destination) {
        return join(source, destination, 0);
    }

    /**
     * Moves a transfer that has just joined to the route on which it would end soonest, were each link divided evenly
     * among its present transfers, and returns its bundle. Calling this only once all transfers of an instant have
     * joined lets the first of them see the crowd.
     */
    public int adapt(int bundle, long sizeBytes) {
        int source = sourceOf(bundle);
        int destination = destinationOf(bundle);
        int choices = router.choiceCount(source, destination);
        if (choices == 1 || sizeBytes / evenRateBytesPerPs(bundle) < NEGLIGIBLE_DRAIN * latenciesPs[bundle]) {
            return bundle;
        }
        problem.addWeight(bundle, -transferWeights[bundle]);
        int best = 0;
        double bestPs = Double.POSITIVE_INFINITY;
        for (int choice = 0; choice < choices; choice++) {
            double endPs = expectedPs(pair.route(source, destination, choice), sizeBytes);
            if (endPs < bestPs) {
                best = choice;
                bestPs = endPs;
            }
        }
        if (best == 0) {
            problem.addWeight(bundle, transferWeights[bundle]);
            return bundle;
        }
        int chosen = join(source, destination, best);
        retireIfEmpty(bundle);
        return chosen;
    }

    /** Takes a finished transfer off its route. */
    public void leave(int bundle, long sizeBytes) {
        deliveredBytes[bundle] += drainBytes(sizeBytes);
        problem.addWeight(bundle, -transferWeights[bundle]);
        retireIfEmpty(bundle);
    }

    /** The rate of each of the bundle's transfers at the last solve. */
    public double solvedRateBytesPerPs(int bundle) {
        return Math.max(1, problem.level(bundle)) * bytesPerPsPerLevel * transferWeights[bundle];
    }

    /** The least of capacity divided by transfer count on the bundle's route. */
    public double evenRateBytesPerPs(int bundle) {
        return Math.max(1, problem.evenLevel(bundle)) * bytesPerPsPerLevel * transferWeights[bundle];
    }

    public long latencyPs(int bundle) {
        return latenciesPs[bundle];
    }

    /** The latency that the route has beyond the default one's, which its transfers have not waited out yet. */
    public long detourPs(int bundle) {
        return detoursPs[bundle];
    }

    /** How many bytes the links are charged for a message. */
    public double drainBytes(long sizeBytes) {
        return shape.drainBytes(sizeBytes);
    }

    /** The bundle's route in full. It holds until the next call of any method. */
    public NumberedRoute routeOf(int bundle) {
        return pair.route(sourceOf(bundle), destinationOf(bundle), (int) keys[bundle] & ((1 << CHOICE_BITS) - 1));
    }

    private int sourceOf(int bundle) {
        return (int) (keys[bundle] >>> (ENDPOINT_BITS + CHOICE_BITS));
    }

    private int destinationOf(int bundle) {
        return (int) (keys[bundle] >>> CHOICE_BITS) & ((1 << ENDPOINT_BITS) - 1);
    }

    private double expectedPs(NumberedRoute route, long sizeBytes) {
        double worstLoadPerCapacity = 0;
        for (int hop = 0; hop < route.hopCount; hop++) {
            int link = route.links[hop];
            double load = (double) (problem.load(link) + route.weights[hop]);
            worstLoadPerCapacity = Math.max(worstLoadPerCapacity, load / problem.capacity(link));
        }
        return route.latencyPs + sizeBytes * worstLoadPerCapacity / bytesPerPsPerLevel;
    }

    private int join(int source, int destination, int choice) {
        long key = ((long) source << ENDPOINT_BITS | destination) << CHOICE_BITS | choice;
        int bundle = index.get(key);
        if (bundle == BundleIndex.ABSENT) {
            long defaultLatencyPs = pair.route(source, destination, 0).latencyPs;
            bundle = create(key, pair.route(source, destination, choice), defaultLatencyPs);
        }
        problem.addWeight(bundle, transferWeights[bundle]);
        return bundle;
    }

    private int create(long key, NumberedRoute route, long defaultLatencyPs) {
        int weight = Math.clamp(Math.round(route.share * shareUnit), 1, LARGEST_WEIGHT);
        long bound = Math.min(SharingProblem.UNBOUNDED, (long) (route.boundBytesPerPs / bytesPerPsPerLevel / weight));
        int bundle = problem.addFlow(route.links, route.weights, route.hopCount, bound);
        if (bundle == keys.length) {
            int length = bundle + bundle / 2;
            keys = Arrays.copyOf(keys, length);
            transferWeights = Arrays.copyOf(transferWeights, length);
            latenciesPs = Arrays.copyOf(latenciesPs, length);
            detoursPs = Arrays.copyOf(detoursPs, length);
            deliveredBytes = Arrays.copyOf(deliveredBytes, length);
        }
        keys[bundle] = key;
        transferWeights[bundle] = weight;
        latenciesPs[bundle] = route.latencyPs;
        detoursPs[bundle] = Math.max(0, route.latencyPs - defaultLatencyPs);
        deliveredBytes[bundle] = 0;
        index.put(key, bundle);
        return bundle;
    }

    private void retireIfEmpty(int bundle) {
        if (problem.weight(bundle) == 0) {
            links.carry(bundle, deliveredBytes[bundle]);
            index.remove(keys[bundle]);
            problem.removeFlow(bundle);
        }
    }
}
