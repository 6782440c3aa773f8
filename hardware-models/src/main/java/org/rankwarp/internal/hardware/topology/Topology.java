package org.rankwarp.internal.hardware.topology;

/** The shape of a network. Immutable. Routers turn it into links and routes. */
public sealed interface Topology permits Flat, FatTree, Dragonfly, Torus {
    /** The most nodes that can be attached. */
    long nodeCapacity();

    /** The link between a NIC and its switch. */
    LinkSpec endpointLink();

    /** How many link numbers the cables between switches take, two a cable. It may be far beyond any integer. */
    double switchLinkCount();

    /** This shape, with as many more groups, pods or planes as it takes to hold that many nodes. */
    Topology grownTo(int nodes);

    /** One line for people. */
    String describe();
}
