package org.rankwarp.internal.hardware.network.sharing;

import java.util.Arrays;
import org.rankwarp.internal.hardware.routing.Router;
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

    private final Router router;
    private final SharingProblem problem = new SharingProblem();
    private final LinkTable links;
    private final BundleIndex index = new BundleIndex();
    private final PairRoutes pair;
    private final double bytesPerPsPerLevel;

    private long[] keys = new long[16];
    private long[] latenciesPs = new long[16];
    private long[] detoursPs = new long[16];
    private double[] deliveredBytes = new double[16];

    public Bundles(Router router) {
        this.router = router;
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
        int source = (int) (keys[bundle] >>> (ENDPOINT_BITS + CHOICE_BITS));
        int destination = (int) (keys[bundle] >>> CHOICE_BITS) & ((1 << ENDPOINT_BITS) - 1);
        int choices = router.choiceCount(source, destination);
        if (choices == 1 || sizeBytes / evenRateBytesPerPs(bundle) < NEGLIGIBLE_DRAIN * latenciesPs[bundle]) {
            return bundle;
        }
        problem.addWeight(bundle, -1);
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
            problem.addWeight(bundle, 1);
            return bundle;
        }
        int chosen = join(source, destination, best);
        retireIfEmpty(bundle);
        return chosen;
    }

    /** Takes a finished transfer off its route. */
    public void leave(int bundle, long sizeBytes) {
        deliveredBytes[bundle] += (double) sizeBytes;
        problem.addWeight(bundle, -1);
        retireIfEmpty(bundle);
    }

    /** The rate of each of the bundle's transfers at the last solve. */
    public double solvedRateBytesPerPs(int bundle) {
        return Math.max(1, problem.level(bundle)) * bytesPerPsPerLevel;
    }

    /** The least of capacity divided by transfer count on the bundle's route. */
    public double evenRateBytesPerPs(int bundle) {
        return Math.max(1, problem.evenLevel(bundle)) * bytesPerPsPerLevel;
    }

    public long latencyPs(int bundle) {
        return latenciesPs[bundle];
    }

    /** The latency that the route has beyond the default one's, which its transfers have not waited out yet. */
    public long detourPs(int bundle) {
        return detoursPs[bundle];
    }

    private double expectedPs(PairRoutes.Numbered route, long sizeBytes) {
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
        problem.addWeight(bundle, 1);
        return bundle;
    }

    private int create(long key, PairRoutes.Numbered route, long defaultLatencyPs) {
        int bundle = problem.addFlow(route.links, route.weights, route.hopCount, SharingProblem.UNBOUNDED);
        if (bundle == keys.length) {
            int length = bundle + bundle / 2;
            keys = Arrays.copyOf(keys, length);
            latenciesPs = Arrays.copyOf(latenciesPs, length);
            detoursPs = Arrays.copyOf(detoursPs, length);
            deliveredBytes = Arrays.copyOf(deliveredBytes, length);
        }
        keys[bundle] = key;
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
