package mpi;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.error.MpiError;

/** A communicator within one group. A rank that a constructor leaves out gets an object whose isNull is true. */
public class Intracomm extends ConnectingComm {
    Intracomm(int handle) {
        super(handle);
    }

    @Override
    public Intracomm dup() throws MPIException {
        return (Intracomm) super.dup();
    }

    @Override
    public Intracomm dupWithInfo(Info info) throws MPIException {
        return (Intracomm) super.dupWithInfo(info);
    }

    @Override
    public Intracomm iDup() throws MPIException {
        return (Intracomm) super.iDup();
    }

    @Override
    public Intracomm clone() {
        return (Intracomm) super.clone();
    }

    @Override
    Intracomm sibling(int copy) {
        return new Intracomm(copy);
    }

    public final Intracomm split(int colour, int key) throws MPIException {
        try {
            return new Intracomm(communicators().split(handle, colour, key));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Intracomm splitType(int type, int key, Info info) throws MPIException {
        try {
            return new Intracomm(communicators().splitType(handle, type, key, info.handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Intracomm create(Group group) throws MPIException {
        try {
            return new Intracomm(communicators().create(handle, group.handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Only the group's members have to call it. */
    public final Intracomm createGroup(Group group, int tag) throws MPIException {
        try {
            return new Intracomm(communicators().createGroup(handle, group.handle, tag));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder) throws MPIException {
        try {
            return new CartComm(topologies().createCart(handle, dims, periods, reorder));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final GraphComm createGraph(int[] index, int[] edges, boolean reorder) throws MPIException {
        try {
            return new GraphComm(topologies().createGraph(handle, index, edges, reorder));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final GraphComm createDistGraph(
            int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights, Info info, boolean reorder)
            throws MPIException {
        try {
            return new GraphComm(topologies()
                    .createDistGraph(handle, sources, degrees, destinations, weights, info.handle, reorder));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final GraphComm createDistGraph(int[] sources, int[] degrees, int[] destinations, Info info, boolean reorder)
            throws MPIException {
        return createDistGraph(sources, degrees, destinations, null, info, reorder);
    }

    public final GraphComm createDistGraphAdjacent(
            int[] sources,
            int @Nullable [] sourceWeights,
            int[] destinations,
            int @Nullable [] destinationWeights,
            Info info,
            boolean reorder)
            throws MPIException {
        try {
            return new GraphComm(topologies()
                    .createDistGraphAdjacent(
                            handle, sources, sourceWeights, destinations, destinationWeights, info.handle, reorder));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final GraphComm createDistGraphAdjacent(int[] sources, int[] destinations, Info info, boolean reorder)
            throws MPIException {
        return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
    }
}
