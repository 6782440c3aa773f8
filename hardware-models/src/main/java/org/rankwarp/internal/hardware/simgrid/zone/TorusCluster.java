package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.topology.Divisor;

/** Each host owns a cable to its next neighbour in each dimension. Dimensions are corrected in their order. */
public final class TorusCluster extends ClusterZone {
    private final Divisor[] sizes;
    private final LinkGroup cables;

    public TorusCluster(Place place, Parts parts, int[] sizes, Links links) {
        super(place, parts, links);
        this.sizes = new Divisor[sizes.length];
        for (int dimension = 0; dimension < sizes.length; dimension++) {
            this.sizes[dimension] = Divisor.of(sizes[dimension]);
        }
        this.cables = cables((long) hostCount() * sizes.length, "torus", "torus", links);
    }

    @Override
    public String routing() {
        return "TORUS";
    }

    @Override
    public String describe() {
        StringJoiner text = new StringJoiner("x", "torus of ", "");
        for (Divisor size : sizes) {
            text.add(Integer.toString(size.value()));
        }
        return text.toString();
    }

    @Override
    public @Nullable PlainWays plainWays() {
        return hasOnlyPlainCables() ? new PlainTorus(sizes, cables) : null;
    }

    /** The shorter way round; halfway round, SimGrid goes down only from the middle. */
    static boolean goesUp(int at, int goal, int size) {
        int half = size >> 1;
        return (at < goal && goal <= at + half) || (at > half && at + half - size >= goal);
    }

    static int step(int at, boolean up, int size) {
        return up ? (at == size - 1 ? 1 - size : 1) : (at == 0 ? size - 1 : -1);
    }

    @Override
    void walkCables(int from, int to, Trail trail) {
        int host = from;
        int fromRest = from;
        int toRest = to;
        int stride = 1;
        for (int dimension = 0; host != to; dimension++) {
            int size = sizes[dimension].value();
            int at = sizes[dimension].remainder(fromRest);
            int goal = sizes[dimension].remainder(toRest);
            boolean up = goesUp(at, goal, size);
            while (at != goal) {
                int step = step(at, up, size);
                int next = host + step * stride;
                addHostLimiter(host, trail);
                addCable(cables, (up ? host : next) * sizes.length + dimension, up, trail);
                at += step;
                host = next;
            }
            fromRest = sizes[dimension].quotient(fromRest);
            toRest = sizes[dimension].quotient(toRest);
            stride *= size;
        }
        addHostLimiter(to, trail);
    }

    @Override
    double leastLatencyS() {
        return hostCount() < 2 ? Double.POSITIVE_INFINITY : cable().latencyS();
    }

    @Override
    String fabricLinkName(LinkGroup group, int offset) {
        int cable = cableAt(offset);
        return "cable of " + memberName(cable / sizes.length) + " in dimension " + cable % sizes.length
                + directionAt(offset);
    }
}
