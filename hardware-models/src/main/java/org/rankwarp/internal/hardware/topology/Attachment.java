package org.rankwarp.internal.hardware.topology;

/**
 * How nodes plug into a row of switches. The switches form bundles of {@code switchesPerNode}; a node gives each switch
 * of a bundle an equal share of its NICs, and nodes fill one bundle before the next.
 */
public final class Attachment {
    private final Divisor nics;
    private final Divisor endpointsPerSwitch;
    private final Divisor nicsPerShare;
    private final int switchesPerNode;

    /** {@code switchesPerNode} divides {@code nics}. */
    public Attachment(int nics, int endpointsPerSwitch, int switchesPerNode) {
        this.nics = Divisor.of(nics);
        this.endpointsPerSwitch = Divisor.of(endpointsPerSwitch);
        this.nicsPerShare = Divisor.of(nics / switchesPerNode);
        this.switchesPerNode = switchesPerNode;
    }

    public int nics() {
        return nics.value();
    }

    public int endpointsPerSwitch() {
        return endpointsPerSwitch.value();
    }

    public int switchesPerNode() {
        return switchesPerNode;
    }

    /** The nodes that fit on that many switches. */
    public long nodesOn(long switches) {
        return switches / switchesPerNode * endpointsPerSwitch.value() / nicsPerShare.value();
    }

    /** The fewest switches that hold that many nodes. */
    public long switchesFor(int nodes) {
        return Math.ceilDiv((long) nodes * nicsPerShare.value(), endpointsPerSwitch.value()) * switchesPerNode;
    }

    /** Whether a switch may serve more than one node. */
    public boolean nodesShareSwitches() {
        return nicsPerShare.value() % endpointsPerSwitch.value() != 0;
    }

    /** The endpoint's port, counted through the row: {@code switch * endpointsPerSwitch + port on that switch}. */
    public int portOf(int endpoint) {
        if (switchesPerNode == 1) {
            return endpoint;
        }
        int node = nics.quotient(endpoint);
        int nic = endpoint - node * nics.value();
        int share = nicsPerShare.quotient(nic);
        int position = (node - share) * nicsPerShare.value() + nic;
        int bundle = endpointsPerSwitch.quotient(position);
        return position + (bundle * (switchesPerNode - 1) + share) * endpointsPerSwitch.value();
    }

    public int switchOf(int endpoint) {
        return endpointsPerSwitch.quotient(portOf(endpoint));
    }
}
