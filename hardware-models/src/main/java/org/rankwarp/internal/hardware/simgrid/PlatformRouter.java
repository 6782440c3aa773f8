package org.rankwarp.internal.hardware.simgrid;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.hardware.routing.TransferShape;
import org.rankwarp.internal.hardware.simgrid.config.Configuration;
import org.rankwarp.internal.hardware.simgrid.zone.ClusterZone;
import org.rankwarp.internal.hardware.simgrid.zone.LatencyBound;
import org.rankwarp.internal.hardware.simgrid.zone.LinkQuality;
import org.rankwarp.internal.hardware.simgrid.zone.PlainWays;
import org.rankwarp.internal.hardware.simgrid.zone.Trail;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.kernel.time.Time;

/** Turns a platform's ways into routes with SimGrid's weights, shares and bounds. An endpoint is a host. */
public final class PlatformRouter implements Router {
    /** Any lookahead is right where no two hosts are connected. */
    private static final long UNCONNECTED_LATENCY_PS = 1_000_000;

    private static final int SAMPLED_HOSTS = 16;

    /** Making the table of a cluster's terms takes the square of this. */
    private static final int MOST_PLAIN_HOPS = 512;

    private final Platform platform;
    private final Hosts hosts;
    private final Configuration configuration;
    private final boolean latencyCounts;
    private final long leastLatencyPs;
    private final long leastSelfLatencyPs;
    private final double selfBytesPerS;
    private final double referencePenalty;
    private final double referenceBytesPerS;

    /** By group of hosts. */
    private final @Nullable PlainRoutes[] plainRoutes;

    // Buffers belong to the router and go with it, so that simulations can share a process.
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Buffers> buffers = new ThreadLocal<>() {
        @Override
        protected Buffers initialValue() {
            return new Buffers(new Trail(), new Trail(), new LinkLoads());
        }
    };

    private record Buffers(Trail forward, Trail reverse, LinkLoads loads) {}

    public PlatformRouter(Platform platform) {
        this.platform = platform;
        this.hosts = platform.hosts();
        this.configuration = platform.configuration();
        this.latencyCounts = configuration.transferShape().latencyFactors().at(Long.MAX_VALUE) > 0;
        double leastS = LatencyBound.leastS(platform.zones());
        this.leastLatencyPs = Double.isInfinite(leastS) ? UNCONNECTED_LATENCY_PS : floorPs(leastS);

        Trail trail = new Trail();
        long selfPs = Long.MAX_VALUE;
        double selfRate = configuration.loopbackBytesPerS();
        for (int host : hosts.samples()) {
            if (connects(host, host, trail) && latencyPs(trail) < selfPs) {
                selfPs = latencyPs(trail);
                selfRate = narrowestBytesPerS(trail);
            }
        }
        this.leastSelfLatencyPs = selfPs;
        this.selfBytesPerS = selfRate;
        boolean found = findReference(trail);
        this.referencePenalty = found ? penalty(trail) : 1;
        this.referenceBytesPerS = found ? narrowestBytesPerS(trail) : selfRate;
        int[] firstHosts = hosts.samples();
        this.plainRoutes = new PlainRoutes[firstHosts.length];
        for (int group = 0; group < firstHosts.length; group++) {
            plainRoutes[group] = plainRoutesOf(hosts.group(group), firstHosts[group], trail);
        }
    }

    /** Of the narrowest link between the first two hosts that are connected. */
    public double typicalBandwidthBytesPerS() {
        return referenceBytesPerS;
    }

    /** Of the quickest route from a host to itself. */
    public double selfBandwidthBytesPerS() {
        return selfBytesPerS;
    }

    @Override
    public int linkCount() {
        return platform.links().count();
    }

    @Override
    public double bandwidthBytesPerS(int link) {
        return platform.links().groupOf(link).quality().bandwidthBytesPerS();
    }

    @Override
    public double largestBandwidthBytesPerS() {
        return platform.links().largestBandwidthBytesPerS();
    }

    @Override
    public String linkName(int link) {
        return platform.links().groupOf(link).linkName(link);
    }

    @Override
    public String linkTier(int link) {
        return platform.links().groupOf(link).tier();
    }

    @Override
    public long leastLatencyPs() {
        return leastLatencyPs;
    }

    @Override
    public long leastSelfLatencyPs() {
        return leastSelfLatencyPs;
    }

    @Override
    public boolean hasUnequalShares() {
        return true;
    }

    @Override
    public TransferShape transferShape() {
        return configuration.transferShape();
    }

    @Override
    public long latencyPs(int source, int destination) {
        PlainRoutes plain = plainRoutes[hosts.groupIndex(source)];
        return plain != null && plain.covers(source, destination)
                ? plain.latencyPs(source, destination)
                : latencyPs(walk(source, destination, buffers.get().forward()));
    }

    @Override
    public int choiceCount(int source, int destination) {
        return 1;
    }

    @Override
    public void route(int source, int destination, int choice, Route route) {
        PlainRoutes plain = plainRoutes[hosts.groupIndex(source)];
        if (plain != null && plain.covers(source, destination)) {
            plain.route(source, destination, route);
        } else {
            routeByWalking(source, destination, route);
        }
    }

    void routeByWalking(int source, int destination, Route route) {
        Buffers own = buffers.get();
        Trail forward = walk(source, destination, own.forward());
        Trail reverse = own.reverse();
        if (configuration.crossTraffic()
                && !hosts.walk(/* source= */ destination, /* destination= */ source, reverse)) {
            throw missing(
                    /* source= */ destination,
                    /* destination= */ source,
                    reverse.gap()
                            + "; acknowledgements of messages the other way need it, unless you give"
                            + " --cfg=network/crosstraffic:0");
        }
        LinkLoads loads = own.loads();
        loads.clear(forward.count() + reverse.count());
        loads.add(forward, Route.FULL_WEIGHT);
        loads.add(reverse, LinkLoads.REVERSE_WEIGHT);
        double penalty = penalty(forward);
        double bound = boundBytesPerS(forward);
        route.clear();
        route.addLatency(latencyPs(forward));
        route.setShare(referencePenalty / penalty);
        route.limitRate(bound);
        for (int index = 0; index < loads.count(); index++) {
            LinkQuality link = loads.quality(index);
            if (link.sharing() == LinkQuality.Sharing.SHARED) {
                route.load(loads.link(index), loads.weight(index));
                continue;
            }
            double weight = (double) loads.weight(index) / Route.FULL_WEIGHT;
            double limit = link.bandwidthBytesPerS() / weight;
            route.limitRate(limit);
            if (link.sharing() == LinkQuality.Sharing.FATPIPE) {
                // Where the bound is the link's bandwidth, rounding decides this test, so it is written as in SimGrid.
                boolean boundComesFirst = bound * penalty < link.bandwidthBytesPerS() / (weight / penalty);
                route.crossPipe(loads.link(index), boundComesFirst ? Double.POSITIVE_INFINITY : limit);
            }
        }
    }

    /** Fills the trail with the links between two hosts, in their order. */
    Trail walk(int source, int destination, Trail trail) {
        if (!connects(source, destination, trail)) {
            throw missing(source, destination, trail.gap());
        }
        return trail;
    }

    private @Nullable PlainRoutes plainRoutesOf(HostGroup group, int firstHost, Trail trail) {
        PlainWays ways = group.first().zone() instanceof ClusterZone cluster ? cluster.plainWays() : null;
        if (ways == null || ways.mostHops() > MOST_PLAIN_HOPS) {
            return null;
        }
        PlainRoutes.Terms[] terms = new PlainRoutes.Terms[ways.mostHops() + 1];
        trail.clear();
        for (int hops = 1; hops < terms.length; hops++) {
            ways.addSample(trail);
            terms[hops] =
                    new PlainRoutes.Terms(latencyPs(trail), referencePenalty / penalty(trail), boundBytesPerS(trail));
        }
        int reverseWeight = configuration.crossTraffic() ? LinkLoads.REVERSE_WEIGHT : 0;
        return new PlainRoutes(ways, firstHost, firstHost + group.size(), terms, reverseWeight);
    }

    private boolean connects(int source, int destination, Trail trail) {
        return hosts.walk(source, destination, trail) && trail.count() > 0;
    }

    private boolean findReference(Trail trail) {
        int sampled = Math.min(hosts.count(), SAMPLED_HOSTS);
        for (int source = 0; source < sampled; source++) {
            for (int destination = 0; destination < sampled; destination++) {
                if (source != destination && connects(source, destination, trail)) {
                    return true;
                }
            }
        }
        return connects(0, 0, trail);
    }

    private double penalty(Trail trail) {
        if (trail.latencyS() == 0 || !latencyCounts) {
            return 1;
        }
        double penalty = trail.latencyS();
        for (int hop = 0; hop < trail.count(); hop++) {
            penalty += configuration.weightBytes() / trail.quality(hop).bandwidthBytesPerS();
        }
        return penalty;
    }

    private double boundBytesPerS(Trail trail) {
        if (trail.latencyS() == 0) {
            return narrowestBytesPerS(trail);
        }
        // A window of 0 makes a bound of 0, which SimGrid takes for none at all.
        return configuration.windowBytes() == 0
                ? Double.POSITIVE_INFINITY
                : Math.min(narrowestBytesPerS(trail), configuration.windowBytes() / (2 * trail.latencyS()));
    }

    private static double narrowestBytesPerS(Trail trail) {
        double narrowest = Double.POSITIVE_INFINITY;
        for (int hop = 0; hop < trail.count(); hop++) {
            narrowest = Math.min(narrowest, trail.quality(hop).bandwidthBytesPerS());
        }
        return narrowest;
    }

    private static long latencyPs(Trail trail) {
        return Time.round(trail.latencyS() * Time.PS_PER_S);
    }

    /** At most what any sum of the same latencies rounds to, in whatever order it is taken. */
    private static long floorPs(double seconds) {
        return (long) (seconds * Time.PS_PER_S + 0.25);
    }

    private InputException missing(int source, int destination, String reason) {
        return new InputException(platform.file() + ": there is no route from host '" + hosts.name(source)
                + "' to host '" + hosts.name(destination) + "': " + reason);
    }
}
