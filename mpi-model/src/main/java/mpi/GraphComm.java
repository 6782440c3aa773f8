package mpi;

import org.rankwarp.internal.mpi.error.MpiError;

/** A communicator with a graph or a distributed graph as its topology. */
public final class GraphComm extends Intracomm {
    GraphComm(int handle) {
        super(handle);
    }

    @Override
    public GraphComm dup() throws MPIException {
        return (GraphComm) super.dup();
    }

    @Override
    public GraphComm dupWithInfo(Info info) throws MPIException {
        return (GraphComm) super.dupWithInfo(info);
    }

    @Override
    public GraphComm iDup() throws MPIException {
        return (GraphComm) super.iDup();
    }

    @Override
    public GraphComm clone() {
        return (GraphComm) super.clone();
    }

    @Override
    GraphComm sibling(int copy) {
        return new GraphComm(copy);
    }

    public GraphParms getDims() throws MPIException {
        try {
            return new GraphParms(topologies().graphSize(handle), topologies().graphEdges(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Open MPI's binding lacks it. */
    public int getNeighborCount(int rank) throws MPIException {
        try {
            return topologies().neighbourCount(handle, rank);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public int[] getNeighbors(int rank) throws MPIException {
        try {
            return topologies().neighbours(handle, rank);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
        try {
            return new DistGraphNeighbors(
                    topologies().degrees(handle), topologies().distGraphNeighbours(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** The caller's rank in such a graph, or {@code MPI.UNDEFINED}. */
    public int map(int[] index, int[] edges) throws MPIException {
        try {
            return topologies().mapGraph(handle, index, edges);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
