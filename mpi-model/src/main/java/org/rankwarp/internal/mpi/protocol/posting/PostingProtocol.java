package org.rankwarp.internal.mpi.protocol.posting;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.network.TransferNetwork;
import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.hardware.node.PostingRules;
import org.rankwarp.internal.hardware.node.Processors;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.kernel.log.Narrator;
import org.rankwarp.internal.kernel.model.GlobalStep;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.checkpoint.SavedProtocol;
import org.rankwarp.internal.mpi.driver.RankDriver;
import org.rankwarp.internal.mpi.program.Workload;
import org.rankwarp.internal.mpi.protocol.MessageBlock;
import org.rankwarp.internal.mpi.protocol.Protocol;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;

/**
 * Times messages on a machine with {@link PostingRules}. No message passes between a send and its receive, so they are
 * matched in the global step. That learns of each posting one lookahead late, which is soon enough, because the
 * transfer waits out at least that much latency before it does anything.
 */
public final class PostingProtocol implements Protocol {
    private static final long BYTES_PER_MESSAGE = 200;
    private static final double WALL_S_PER_MESSAGE = 2e-6;

    private final Placement placement;
    private final Hosts hosts;
    private final TransferNetwork network;
    private final RankLayout layout;
    private final long lookaheadPs;
    private @Nullable PostingStep step;

    /** What the protocol needs to know of the machine's nodes. */
    public record Hosts(PostingRules rules, Processors processors, ByteCost reduction) {}

    public PostingProtocol(Placement placement, Hosts hosts, TransferNetwork network, Workload workload) {
        this.placement = placement;
        this.hosts = hosts;
        this.network = network;
        this.layout = new RankLayout(workload.cpuCount(), workload.nicCount(), 0, false);
        // A probe, or a receive whose data may be there already, needs its answer at once.
        boolean answersAtOnce = workload.probes() || hosts.rules().earlyStartBelowBytes() > 0;
        this.lookaheadPs = answersAtOnce ? 1 : Math.max(1, leastLatencyPs(network.router(), placement, workload));
    }

    private static long leastLatencyPs(Router router, Placement placement, Workload workload) {
        boolean withinNodes = placement.mostRanksPerHost() > 1 || workload.maySendToSelf();
        long routePs = Math.min(router.leastLatencyPs(), withinNodes ? router.leastSelfLatencyPs() : Time.NEVER);
        // With no route at all, any lookahead will do.
        return router.transferShape().leastLatencyPs(Math.min(routePs, Time.PS_PER_S));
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
        return hosts.rules().detachedBelowBytes() - 1;
    }

    @Override
    public ByteCost reduction() {
        return hosts.reduction();
    }

    @Override
    public void prepare() {
        step = new PostingStep(network, placement, hosts.rules(), lookaheadPs);
    }

    @Override
    public MessageBlock createBlock(RankBlock ranks, RankDriver driver, int firstHost, int hostLimit) {
        return new PostingBlock(ranks, driver, hosts, lookaheadPs, firstHost, hostLimit);
    }

    @Override
    public Narrator narrator() {
        return PostingEvents.narrator();
    }

    @Override
    public @Nullable GlobalStep globalStep() {
        return step;
    }

    @Override
    public @Nullable RankBlock centralQueues() {
        return step == null ? null : step.queues();
    }

    @Override
    public SavedProtocol saved() {
        return Objects.requireNonNull(step).saved();
    }

    @Override
    public long estimateBytes(long peakMessages) {
        return peakMessages * BYTES_PER_MESSAGE + network.estimateBytes(peakMessages, placement.hostCount());
    }

    @Override
    public double estimateWallSPerMessage(int threads) {
        return WALL_S_PER_MESSAGE;
    }
}
