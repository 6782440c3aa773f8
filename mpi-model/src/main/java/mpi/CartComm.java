package mpi;

import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.topology.Cartesian;

/** A communicator with a Cartesian topology. */
public final class CartComm extends Intracomm {
    CartComm(int handle) {
        super(handle);
    }

    @Override
    public CartComm dup() throws MPIException {
        return (CartComm) super.dup();
    }

    @Override
    public CartComm dupWithInfo(Info info) throws MPIException {
        return (CartComm) super.dupWithInfo(info);
    }

    @Override
    public CartComm iDup() throws MPIException {
        return (CartComm) super.iDup();
    }

    @Override
    public CartComm clone() {
        return (CartComm) super.clone();
    }

    @Override
    CartComm sibling(int copy) {
        return new CartComm(copy);
    }

    /** Fills in the zeros of {@code dims}, as evenly as it can. */
    public static void createDims(int nodes, int[] dims) throws MPIException {
        try {
            System.arraycopy(topologies().createDims(nodes, dims), 0, dims, 0, dims.length);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public CartParms getTopo() throws MPIException {
        try {
            return new CartParms(
                    topologies().dimensionCount(handle), topologies().grid(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public int getRank(int[] coords) throws MPIException {
        try {
            return topologies().rankAt(handle, coords);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public int[] getCoords(int rank) throws MPIException {
        try {
            return topologies().coords(handle, rank);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public ShiftParms shift(int direction, int displacement) throws MPIException {
        try {
            Cartesian.Shift shift = topologies().shift(handle, direction, displacement);
            return new ShiftParms(shift.source(), shift.destination());
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public CartComm sub(boolean[] remain) throws MPIException {
        try {
            return new CartComm(topologies().sub(handle, remain));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** The caller's rank in such a grid, or {@code MPI.UNDEFINED}. */
    public int map(int[] dims, boolean[] periods) throws MPIException {
        try {
            return topologies().mapCart(handle, dims, periods);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
