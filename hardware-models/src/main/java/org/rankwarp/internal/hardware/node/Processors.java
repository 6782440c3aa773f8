package org.rankwarp.internal.hardware.node;

/** The cores of a machine's nodes, which may differ from node to node. */
public interface Processors {
    int cores(int node);

    /** Of one core. More computations than cores share them evenly. */
    double flopsPerS(int node);
}
