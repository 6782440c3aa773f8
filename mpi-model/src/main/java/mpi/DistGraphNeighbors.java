package mpi;

import org.rankwarp.internal.mpi.call.Topologies;

/** The caller's edges in a distributed graph. */
public final class DistGraphNeighbors {
    private final Topologies.Degrees degrees;
    private final Topologies.Neighbours neighbours;

    DistGraphNeighbors(Topologies.Degrees degrees, Topologies.Neighbours neighbours) {
        this.degrees = degrees;
        this.neighbours = neighbours;
    }

    public int getInDegree() {
        return degrees.in();
    }

    public int getOutDegree() {
        return degrees.out();
    }

    public boolean isWeighted() {
        return degrees.weighted();
    }

    public int getSource(int edge) {
        return neighbours.sources()[edge];
    }

    public int getSourceWeight(int edge) {
        return neighbours.sourceWeights()[edge];
    }

    public int getDestination(int edge) {
        return neighbours.destinations()[edge];
    }

    public int getDestinationWeight(int edge) {
        return neighbours.destinationWeights()[edge];
    }
}
