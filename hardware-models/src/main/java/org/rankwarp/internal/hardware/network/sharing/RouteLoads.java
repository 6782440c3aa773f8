package org.rankwarp.internal.hardware.network.sharing;

/** What a solver keeps of the routes in use: which links they cross, and with how many transfers. */
public interface RouteLoads {
    /** Adds a route with one transfer, and returns its bundle. Bundles are numbered densely, and numbers are reused. */
    int open(NumberedRoute route);

    void addTransfers(int bundle, int change);

    /**
     * Removes a bundle with its last {@code transfers}, if any, and books on its links the bytes that it has delivered.
     */
    void close(int bundle, int transfers, double deliveredBytes);

    /** The sum of hop weight times share over the transfers on a link. */
    double load(int link);

    /** The rate of a transfer of the bundle if every link were divided evenly. */
    double evenRateBytesPerPs(int bundle);
}
