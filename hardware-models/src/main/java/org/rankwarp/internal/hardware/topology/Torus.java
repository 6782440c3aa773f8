package org.rankwarp.internal.hardware.topology;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A torus, a mesh or a mix, with one node on each router. Node numbers run fastest along the last dimension. */
public record Torus(List<Dimension> dimensions, LinkSpec endpointLink, LinkSpec routerLink) implements Topology {
    /** The two routers along a dimension of size 2 are joined once, whether it wraps or not. */
    public record Dimension(int size, boolean wraps) {
        /** The links that leave a router along this dimension. */
        public int ports() {
            return Math.min(2, size - 1);
        }
    }

    public Torus {
        dimensions = List.copyOf(dimensions);
    }

    /** What one step along the dimension adds to a node's number. */
    public int stride(int dimension) {
        return Math.toIntExact(nodesFrom(dimension + 1));
    }

    private long nodesFrom(int firstDimension) {
        long nodes = 1;
        for (Dimension dimension : dimensions.subList(firstDimension, dimensions.size())) {
            nodes = Math.multiplyExact(nodes, dimension.size());
        }
        return nodes;
    }

    @Override
    public long nodeCapacity() {
        return nodesFrom(0);
    }

    @Override
    public double switchLinkCount() {
        double ports = 0;
        for (Dimension dimension : dimensions) {
            ports += dimension.ports();
        }
        return ports * nodeCapacity();
    }

    @Override
    public Torus grownTo(int nodes) {
        int longest = 0;
        for (int index = 1; index < dimensions.size(); index++) {
            if (dimensions.get(index).size() > dimensions.get(longest).size()) {
                longest = index;
            }
        }
        Dimension old = dimensions.get(longest);
        int size = (int) Math.max(old.size(), Math.ceilDiv(nodes, nodeCapacity() / old.size()));
        List<Dimension> grown = new ArrayList<>(dimensions);
        grown.set(longest, new Dimension(size, old.wraps()));
        return new Torus(grown, endpointLink, routerLink);
    }

    @Override
    public String describe() {
        StringJoiner sizes = new StringJoiner(" x ");
        int wrapping = 0;
        for (Dimension dimension : dimensions) {
            sizes.add(Integer.toString(dimension.size()));
            wrapping += dimension.wraps() ? 1 : 0;
        }
        String kind = wrapping == 0 ? "mesh" : wrapping == dimensions.size() ? "torus" : "mesh/torus";
        return dimensions.size() + "D " + kind + ", " + sizes;
    }
}
