package org.rankwarp.internal.hardware.node;

/** The cores of nodes that are all alike. */
public record EqualProcessors(int coresPerNode, double coreFlopsPerS) implements Processors {
    @Override
    public int cores(int node) {
        return coresPerNode;
    }

    @Override
    public double flopsPerS(int node) {
        return coreFlopsPerS;
    }
}
