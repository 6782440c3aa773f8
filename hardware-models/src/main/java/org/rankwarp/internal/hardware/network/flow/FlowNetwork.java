package org.rankwarp.internal.hardware.network.flow;

import java.util.Arrays;
import java.util.List;
import org.rankwarp.internal.hardware.network.LinkUse;
import org.rankwarp.internal.hardware.network.TransferNetwork;
import org.rankwarp.internal.hardware.network.sharing.Bundles;
import org.rankwarp.internal.hardware.network.sharing.NumberedRoute;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.kernel.time.Time;

/** Max-min fair sharing, exact at every instant. A change costs only as much as the rates that it moves. */
public final class FlowNetwork implements TransferNetwork {
    private static final long BYTES_PER_TRANSFER = 900;
    private static final long BYTES_PER_USED_LINK = 240;
    private static final long LINKS_PER_TRANSFER = 8;

    private final Router router;
    private final Bundles bundles;
    private final WaterLevels water;
    private final FlowTransfers transfers = new FlowTransfers();
    private final EndHeap ends = new EndHeap();

    /** Per bundle: the state of its transfers, created when its number is first used. */
    private Drain[] drains = {};

    /** The bundles whose rate or transfers changed in this instant. */
    private int[] changed = new int[16];

    private int changedCount;

    /** For each transfer that starts at {@link #arrivalPs}: its number (high), and its default bundle (low). */
    private long[] arrivals = new long[16];

    private int arrivalCount;
    private long arrivalPs = Time.NEVER;
    private long nextEndPs = Time.NEVER;
    private long nowPs;
    private long solveCount;

    /** The transfers of one bundle. Each has drained {@code progressBytes} less its start's, as of {@code asOfPs}. */
    private static final class Drain {
        int first = FlowTransfers.NONE;
        int count;
        boolean changed;
        boolean inWater;
        double share;
        double rateBytesPerPs;
        double progressBytes;
        long asOfPs;

        void advanceTo(long timePs) {
            progressBytes += rateBytesPerPs * (timePs - asOfPs);
            asOfPs = timePs;
        }
    }

    public FlowNetwork(Router router) {
        this.router = router;
        this.bundles = new Bundles(router);
        this.water = new WaterLevels(bundles.links(), this::markChanged);
    }

    @Override
    public Router router() {
        return router;
    }

    @Override
    public void start(long timePs, int source, int destination, long sizeBytes, long first, long second, long third) {
        if (arrivalCount == arrivals.length) {
            arrivals = Arrays.copyOf(arrivals, 2 * arrivalCount);
        }
        int transfer = transfers.add(sizeBytes, first, second, third);
        int bundle = bundles.join(source, destination);
        if (router.choiceCount(source, destination) == 1) {
            // The route is at hand now, and would have to be computed again later.
            open(bundle);
        }
        arrivals[arrivalCount++] = StateStore.pack(transfer, bundle);
        arrivalPs = timePs;
    }

    @Override
    public long nextTimePs() {
        return Math.min(arrivalPs, nextEndPs);
    }

    @Override
    public void runBefore(long endPs, Deliveries deliveries) {
        while (nextTimePs() < endPs) {
            nowPs = nextTimePs();
            while (ends.earliestPs() == nowPs) {
                finish(ends.takeEarliest(), deliveries);
            }
            if (arrivalPs == nowPs) {
                admitArrivals();
            }
            water.settle();
            solveCount++;
            retimeChanged();
            nextEndPs = ends.earliestPs();
        }
    }

    @Override
    public List<LinkUse> busiestLinks(int count) {
        return bundles.links().busiest(count);
    }

    @Override
    public long solveCount() {
        return solveCount;
    }

    @Override
    public long estimateBytes(long transferCount) {
        long usedLinks = Math.min(router.linkCount(), LINKS_PER_TRANSFER * transferCount);
        return transferCount * BYTES_PER_TRANSFER
                + usedLinks * BYTES_PER_USED_LINK
                + (long) Integer.BYTES * router.linkCount();
    }

    /** Ends a bundle's first transfer, and any others that end within half a picosecond of now. */
    private void finish(int bundle, Deliveries deliveries) {
        Drain drain = drains[bundle];
        drain.advanceTo(nowPs);
        long deliveryPs = Time.plus(nowPs, bundles.detourPs(bundle));
        do {
            bundles.leave(bundle, transfers.sizeBytes(drain.first));
            drain.first = transfers.deliver(drain.first, deliveryPs, deliveries);
        } while (--drain.count > 0
                && transfers.markBytes(drain.first) - drain.progressBytes <= drain.rateBytesPerPs / 2);
        if (drain.count == 0) {
            water.remove(bundle);
            drain.inWater = false;
        } else {
            water.setWeight(bundle, drain.share * drain.count);
        }
    }

    private void admitArrivals() {
        for (int i = 0; i < arrivalCount; i++) {
            int transfer = (int) (arrivals[i] >> Integer.SIZE);
            long sizeBytes = transfers.sizeBytes(transfer);
            int bundle = bundles.adapt((int) arrivals[i], sizeBytes);
            Drain drain = open(bundle);
            drain.count++;
            drain.advanceTo(nowPs);
            drain.first = transfers.insert(drain.first, transfer, drain.progressBytes + bundles.drainBytes(sizeBytes));
            water.setWeight(bundle, drain.share * drain.count);
        }
        arrivalCount = 0;
        arrivalPs = Time.NEVER;
    }

    /** Makes a bundle known to the solver, if it is not. It must get a weight within the instant. */
    private Drain open(int bundle) {
        Drain drain = drainOf(bundle);
        if (!drain.inWater) {
            NumberedRoute route = bundles.routeOf(bundle);
            water.add(bundle, route, bundles.problem().linkLimit());
            drain.inWater = true;
            drain.share = route.share;
            drain.rateBytesPerPs = 0;
            drain.progressBytes = 0;
        }
        return drain;
    }

    private void markChanged(int bundle) {
        Drain drain = drains[bundle];
        if (!drain.changed) {
            drain.changed = true;
            if (changedCount == changed.length) {
                changed = Arrays.copyOf(changed, 2 * changedCount);
            }
            changed[changedCount++] = bundle;
        }
    }

    private void retimeChanged() {
        for (int i = 0; i < changedCount; i++) {
            int bundle = changed[i];
            Drain drain = drains[bundle];
            drain.changed = false;
            if (drain.count > 0) {
                drain.advanceTo(nowPs);
                drain.rateBytesPerPs = water.level(bundle) * drain.share;
                double leftPs = (transfers.markBytes(drain.first) - drain.progressBytes) / drain.rateBytesPerPs;
                ends.set(bundle, Time.plus(nowPs, Math.max(1, Time.round(leftPs))));
            }
        }
        changedCount = 0;
    }

    private Drain drainOf(int bundle) {
        int known = drains.length;
        if (bundle >= known) {
            drains = Arrays.copyOf(drains, bundle + bundle / 2 + 16);
            for (int index = known; index < drains.length; index++) {
                drains[index] = new Drain();
            }
        }
        return drains[bundle];
    }
}
