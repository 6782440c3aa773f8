package org.rankwarp.internal.hardware.routing;

/** A crossbar has no links of its own, so every routing gives the same route. */
final class FlatRouter extends FabricRouter {
    FlatRouter(Endpoints endpoints) {
        super(endpoints);
    }

    @Override
    public int linkCount() {
        return firstFabricLink;
    }

    @Override
    String switchName(int endpoint) {
        return "the switch";
    }

    @Override
    double fabricBandwidthBytesPerS(int link) {
        throw new IndexOutOfBoundsException(link);
    }

    @Override
    double largestFabricBandwidthBytesPerS() {
        return 0;
    }

    @Override
    String fabricLinkName(int link) {
        throw new IndexOutOfBoundsException(link);
    }

    @Override
    String fabricLinkTier(int link) {
        throw new IndexOutOfBoundsException(link);
    }

    @Override
    long leastFabricLatencyPs() {
        return 0;
    }

    @Override
    long fabricLatencyPs(int source, int destination) {
        return 0;
    }

    @Override
    void crossFabric(int source, int destination, int choice, Route route) {}
}
