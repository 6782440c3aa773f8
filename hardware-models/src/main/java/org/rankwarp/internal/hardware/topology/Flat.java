package org.rankwarp.internal.hardware.topology;

/** One non-blocking crossbar: only the links of the NICs can be contended. */
public record Flat(int nodes, LinkSpec endpointLink) implements Topology {
    @Override
    public long nodeCapacity() {
        return nodes;
    }

    @Override
    public double switchLinkCount() {
        return 0;
    }

    @Override
    public Flat grownTo(int wanted) {
        return new Flat(Math.max(nodes, wanted), endpointLink);
    }

    @Override
    public String describe() {
        return "flat, one non-blocking switch";
    }
}
