package org.rankwarp.internal.hardware.network.sharing;

import java.util.Arrays;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.hardware.routing.TransferShape;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;

/**
 * The routes in use. Transfers that take one route form a <em>bundle</em>, which a solver sees as a single flow with
 * their number as its weight. It also holds the rule of adaptive routing.
 */
public final class Bundles {
    private static final int CHOICE_BITS = 3;
    private static final int ENDPOINT_BITS = 30;

    /** Adaptive routing leaves a transfer alone if its bytes take less than this share of its latency. */
    private static final double NEGLIGIBLE_DRAIN = 1.0 / 16;

    private final Router router;
    private final TransferShape shape;
    private final LinkTable links;
    private final RouteLoads loads;
    private final BundleIndex index = new BundleIndex();
    private final PairRoutes pair;

    private int[] transferCounts = new int[16];
    private long[] latenciesPs = new long[16];
    private long[] detoursPs = new long[16];
    private double[] deliveredBytes = new double[16];

    public Bundles(Router router, LinkTable links, RouteLoads loads) {
        this.router = router;
        this.shape = router.transferShape();
        this.links = links;
        this.loads = loads;
        this.pair = new PairRoutes(router, links);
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
        if (choices == 1 || sizeBytes / loads.evenRateBytesPerPs(bundle) < NEGLIGIBLE_DRAIN * latenciesPs[bundle]) {
            return bundle;
        }
        loads.addTransfers(bundle, -1);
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
            loads.addTransfers(bundle, 1);
            return bundle;
        }
        int chosen = join(source, destination, best);
        if (--transferCounts[bundle] == 0) {
            retire(bundle, 0);
        }
        return chosen;
    }

    /** Takes a finished transfer off its route. */
    public void leave(int bundle, long sizeBytes) {
        deliveredBytes[bundle] += drainBytes(sizeBytes);
        if (--transferCounts[bundle] == 0) {
            retire(bundle, 1);
        } else {
            loads.addTransfers(bundle, -1);
        }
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

    public void saveRoute(int bundle, NumberWriter out) {
        out.number(sourceOf(bundle));
        out.number(destinationOf(bundle));
        out.number(index.keyOf(bundle) & ((1 << CHOICE_BITS) - 1));
        out.real(deliveredBytes[bundle]);
    }

    /** Puts that many transfers, at least one, on a saved route, and returns its bundle. */
    public int restoreRoute(int transfers, NumberReader in) {
        int bundle = join(in.integer(), in.integer(), in.integer());
        deliveredBytes[bundle] = in.real();
        if (transfers > 1) {
            transferCounts[bundle] += transfers - 1;
            loads.addTransfers(bundle, transfers - 1);
        }
        return bundle;
    }

    private int sourceOf(int bundle) {
        return (int) (index.keyOf(bundle) >>> (ENDPOINT_BITS + CHOICE_BITS));
    }

    private int destinationOf(int bundle) {
        return (int) (index.keyOf(bundle) >>> CHOICE_BITS) & ((1 << ENDPOINT_BITS) - 1);
    }

    private double expectedPs(NumberedRoute route, long sizeBytes) {
        double worstPsPerByte = 0;
        for (int hop = 0; hop < route.hopCount; hop++) {
            int link = route.links[hop];
            double psPerByte = (loads.load(link) + route.weights[hop]) / links.weightedBytesPerPs(link);
            worstPsPerByte = psPerByte > worstPsPerByte ? psPerByte : worstPsPerByte;
        }
        return route.latencyPs + sizeBytes * worstPsPerByte;
    }

    private int join(int source, int destination, int choice) {
        long key = ((long) source << ENDPOINT_BITS | destination) << CHOICE_BITS | choice;
        int bundle = index.get(key);
        if (bundle == BundleIndex.ABSENT) {
            NumberedRoute route = pair.route(source, destination, 0);
            return create(key, choice == 0 ? route : pair.route(source, destination, choice), route.latencyPs);
        }
        transferCounts[bundle]++;
        loads.addTransfers(bundle, 1);
        return bundle;
    }

    private int create(long key, NumberedRoute route, long defaultLatencyPs) {
        int bundle = loads.open(route);
        if (bundle == transferCounts.length) {
            int length = bundle + bundle / 2;
            transferCounts = Arrays.copyOf(transferCounts, length);
            latenciesPs = Arrays.copyOf(latenciesPs, length);
            detoursPs = Arrays.copyOf(detoursPs, length);
            deliveredBytes = Arrays.copyOf(deliveredBytes, length);
        }
        transferCounts[bundle] = 1;
        latenciesPs[bundle] = route.latencyPs;
        detoursPs[bundle] = Math.max(0, route.latencyPs - defaultLatencyPs);
        deliveredBytes[bundle] = 0;
        index.put(key, bundle);
        return bundle;
    }

    private void retire(int bundle, int loadedTransfers) {
        index.remove(bundle);
        loads.close(bundle, loadedTransfers, deliveredBytes[bundle]);
    }
}
