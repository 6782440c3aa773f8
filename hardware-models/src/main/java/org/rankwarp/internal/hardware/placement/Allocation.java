package org.rankwarp.internal.hardware.placement;

/** The nodes that a job was given, in the order in which it fills them. */
interface Allocation {
    Allocation FIRST_NODES = new FirstNodes();

    int nodeOf(int host);

    /** Nodes 0, 1, 2 and so on. */
    record FirstNodes() implements Allocation {
        @Override
        public int nodeOf(int host) {
            return host;
        }
    }
}
