package org.rankwarp.internal.mpi.protocol.loggops;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.network.LogGopsNetwork;
import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.kernel.log.Narrator;
import org.rankwarp.internal.kernel.model.GlobalStep;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.checkpoint.EventCodec;
import org.rankwarp.internal.mpi.checkpoint.SavedKind;
import org.rankwarp.internal.mpi.checkpoint.SavedProtocol;
import org.rankwarp.internal.mpi.driver.RankDriver;
import org.rankwarp.internal.mpi.program.Workload;
import org.rankwarp.internal.mpi.protocol.Endpoints;
import org.rankwarp.internal.mpi.protocol.MessageBlock;
import org.rankwarp.internal.mpi.protocol.Protocol;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;

/** Times messages by the LogGOPS model: each rank's CPUs and NICs are contended, the network is not. */
public final class LogGopsProtocol implements Protocol {
    /** An event in flight, a posted receive, and their share of half-used chunks and pools. */
    private static final long BYTES_PER_MESSAGE = 112;

    /** A rank's only receive takes no entry, if it is posted before its message comes. */
    private static final long BYTES_PER_LONE_MESSAGE = 67;

    private static final double WALL_S_PER_MESSAGE = 150e-9;

    private final LogGopsNetwork network;
    private final Placement placement;
    private final RankLayout layout;
    private final long lookaheadPs;
    private final boolean jitters;
    private @Nullable Endpoints endpoints;

    public LogGopsProtocol(LogGopsNetwork network, Placement placement, Workload workload) {
        this.network = network;
        this.placement = placement;
        this.jitters = workload.jitters();
        this.layout = new RankLayout(workload.cpuCount(), workload.nicCount(), 2 * workload.nicCount(), true);
        // An acknowledgement takes the bare latency; a message takes the sender's overhead too.
        boolean acknowledges =
                workload.largestMessageBytes() > network.eagerLimitBytes() || workload.sendsSynchronously();
        this.lookaheadPs = Time.plus(
                network.leastLatencyPs(),
                acknowledges ? 0 : network.sendOverhead().leastPs());
    }

    @Override
    public RankLayout layout() {
        return layout;
    }

    @Override
    public long lookaheadPs() {
        return lookaheadPs;
    }

    @Override
    public long eagerLimitBytes() {
        return network.eagerLimitBytes();
    }

    @Override
    public ByteCost reduction() {
        return network.reduction();
    }

    @Override
    public void prepare() {
        endpoints = network.router() == null ? null : new Endpoints(placement, network.nics());
    }

    @Override
    public MessageBlock createBlock(RankBlock ranks, RankDriver driver, int firstHost, int hostLimit) {
        return new LogGopsBlock(ranks, driver, network, endpoints);
    }

    @Override
    public Narrator narrator() {
        return LogGopsBlock.narrator();
    }

    @Override
    public @Nullable GlobalStep globalStep() {
        return null;
    }

    @Override
    public SavedProtocol saved() {
        EventCodec codec = new EventCodec(
                Map.of(LogGopsBlock.MESSAGE, SavedKind.MESSAGE, LogGopsBlock.ACK, SavedKind.ACKNOWLEDGEMENT));
        return () -> codec;
    }

    @Override
    public long estimateBytes(long peakMessages) {
        boolean areLone = !jitters && peakMessages <= placement.rankCount();
        return peakMessages * (areLone ? BYTES_PER_LONE_MESSAGE : BYTES_PER_MESSAGE);
    }

    @Override
    public double estimateWallSPerMessage(int threads) {
        return WALL_S_PER_MESSAGE / threads;
    }
}
