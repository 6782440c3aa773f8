package org.rankwarp.internal.hardware.network.flow;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.network.Cargo;
import org.rankwarp.internal.hardware.network.LinkUse;
import org.rankwarp.internal.hardware.network.TierTally;
import org.rankwarp.internal.hardware.network.TransferNetwork;
import org.rankwarp.internal.hardware.network.sharing.Bundles;
import org.rankwarp.internal.hardware.network.sharing.LinkTable;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.kernel.checkpoint.Saveable;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.kernel.time.Time;

/** Max-min fair sharing, exact at every instant. A change costs only as much as the rates that it moves. */
public final class FlowNetwork implements TransferNetwork {
    private static final long BYTES_PER_TRANSFER = 900;
    private static final long BYTES_PER_USED_LINK = 240;

    private final Router router;
    private final LinkTable links;
    private final Bundles bundles;
    private final WaterLevels water;
    private final FlowTransfers transfers = new FlowTransfers();
    private final FlowEnds ends;

    /** For each transfer that starts at {@link #arrivalPs}: its number (high), and its default bundle (low). */
    private long[] arrivals = new long[16];

    private int arrivalCount;
    private long arrivalPs = Time.NEVER;
    private long nextEndPs = Time.NEVER;
    private long nowPs;
    private long solveCount;
    private @Nullable Deliveries recipient;

    /**
     * What happens in an instant. The JIT compiler inlines nothing at a call with this many targets, so it compiles
     * each alone. As one piece they take it several times as long, and any rare branch sends all back to slow code.
     */
    private final Runnable[] stages;

    public FlowNetwork(Router router) {
        this.router = router;
        this.links = new LinkTable(router);
        this.water = new WaterLevels(links);
        this.ends = new FlowEnds(water);
        this.bundles = new Bundles(router, links, water);
        this.stages = new Runnable[] {
            this::finishDue, this::admitArrivals, water::placeReweighted, water::settle, this::retimeChanged
        };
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
        arrivals[arrivalCount++] = StateStore.pack(transfer, bundles.join(source, destination));
        arrivalPs = timePs;
    }

    @Override
    public long nextTimePs() {
        return Math.min(arrivalPs, nextEndPs);
    }

    @Override
    public void runBefore(long endPs, Deliveries deliveries) {
        while (nextTimePs() < endPs) {
            recipient = deliveries;
            nowPs = nextTimePs();
            for (Runnable stage : stages) {
                stage.run();
            }
            solveCount++;
        }
    }

    @Override
    public List<LinkUse> busiestLinks(int count) {
        water.report();
        return links.busiest(count);
    }

    @Override
    public List<TierTally.Tier> useByTier() {
        water.report();
        return links.useByTier();
    }

    @Override
    public long solveCount() {
        return solveCount;
    }

    @Override
    public long estimateBytes(long transferCount, long endpointCount) {
        return transferCount * BYTES_PER_TRANSFER
                + LinkTable.estimateBytes(router, Math.min(transferCount, endpointCount), BYTES_PER_USED_LINK);
    }

    @Override
    public void save(Cargo cargo, Saveable.Sheets sheets) {
        sheets.next().number(solveCount);
        new SavedFlows(links, bundles, water, transfers, ends).save(cargo, sheets);
    }

    @Override
    public void restore(Cargo cargo, Saveable.Sheets.Reader sheets) {
        solveCount = sheets.next().number();
        new SavedFlows(links, bundles, water, transfers, ends).restore(cargo, sheets);
        nextEndPs = ends.earliestPs();
    }

    private void finishDue() {
        while (ends.earliestPs() == nowPs) {
            finish(ends.takeEarliest(), Objects.requireNonNull(recipient));
        }
    }

    /** Ends a flow's first transfer, and any others that end within half a picosecond of now. */
    private void finish(Flow flow, Deliveries deliveries) {
        int bundle = flow.bundle;
        flow.advanceTo(nowPs);
        long deliveryPs = Time.plus(nowPs, bundles.detourPs(bundle));
        do {
            bundles.leave(bundle, transfers.sizeBytes(flow.firstTransfer));
            flow.firstTransfer = transfers.deliver(flow.firstTransfer, deliveryPs, deliveries);
        } while (flow.firstTransfer != FlowTransfers.NONE && leftBytes(flow) <= flow.rateBytesPerPs / 2);
    }

    private void admitArrivals() {
        if (arrivalPs != nowPs) {
            return;
        }
        for (int i = 0; i < arrivalCount; i++) {
            int transfer = (int) (arrivals[i] >> Integer.SIZE);
            long sizeBytes = transfers.sizeBytes(transfer);
            Flow flow = water.flow(bundles.adapt((int) arrivals[i], sizeBytes));
            flow.advanceTo(nowPs);
            flow.firstTransfer =
                    transfers.insert(flow.firstTransfer, transfer, flow.progressBytes + bundles.drainBytes(sizeBytes));
        }
        arrivalCount = 0;
        arrivalPs = Time.NEVER;
    }

    private void retimeChanged() {
        for (Flow flow = water.nextChanged(); flow != null; flow = water.nextChanged()) {
            flow.advanceTo(nowPs);
            flow.rateBytesPerPs = flow.level * flow.share;
            ends.set(flow, Time.plus(nowPs, Math.max(1, Time.round(leftBytes(flow) / flow.rateBytesPerPs))));
        }
        nextEndPs = ends.earliestPs();
    }

    /** What the flow's first transfer has yet to drain. */
    private double leftBytes(Flow flow) {
        return transfers.markBytes(flow.firstTransfer) - flow.progressBytes;
    }
}
