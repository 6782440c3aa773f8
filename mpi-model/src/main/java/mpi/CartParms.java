package mpi;

import org.rankwarp.internal.mpi.call.Topologies;

/** A grid's shape, and the caller's place in it. */
public final class CartParms {
    private final int dimCount;
    private final Topologies.Grid grid;

    CartParms(int dimCount, Topologies.Grid grid) {
        this.dimCount = dimCount;
        this.grid = grid;
    }

    public int getDimCount() {
        return dimCount;
    }

    public int getDim(int dim) {
        return grid.dims()[dim];
    }

    public boolean getPeriod(int dim) {
        return grid.periods()[dim];
    }

    public int getCoord(int dim) {
        return grid.coords()[dim];
    }
}
