package org.rankwarp.internal.mpi.topology;

import java.util.Arrays;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.group.Group;

/** A grid in row-major order: the last coordinate varies fastest. A grid of no dimensions holds one rank. */
public final class Cartesian implements ProcessTopology {
    private final int[] dims;
    private final boolean[] periods;
    private final int[] strides;
    private final int size;

    /** The result of MPI_Cart_shift. Beyond an open edge lies {@link Group#PROC_NULL}. */
    public record Shift(int source, int destination) {}

    private Cartesian(int[] dims, boolean[] periods) {
        this.dims = dims;
        this.periods = periods;
        this.strides = new int[dims.length];
        int product = 1;
        for (int dim = dims.length - 1; dim >= 0; dim--) {
            strides[dim] = product;
            product *= dims[dim];
        }
        this.size = product;
    }

    /** A grid on the first ranks of a communicator. The arrays are not kept. */
    public static Cartesian of(int[] dims, boolean[] periods, int communicatorSize) {
        if (periods.length < dims.length) {
            throw new MpiError(ErrorClass.ARG, periods.length + " periods for " + dims.length + " dimensions");
        }
        long product = 1;
        for (int dim : dims) {
            if (dim <= 0) {
                throw new MpiError(ErrorClass.DIMS, "dimensions must be positive: " + Arrays.toString(dims));
            }
            product *= dim;
            if (product > communicatorSize) {
                throw new MpiError(
                        ErrorClass.ARG,
                        "the grid " + Arrays.toString(dims) + " needs more than " + communicatorSize + " ranks");
            }
        }
        return new Cartesian(dims.clone(), Arrays.copyOf(periods, dims.length));
    }

    @Override
    public int size() {
        return size;
    }

    public int dimensionCount() {
        return dims.length;
    }

    public int[] dims() {
        return dims.clone();
    }

    public boolean[] periods() {
        return periods.clone();
    }

    /** MPI_Cart_map: ranks keep their order, and those that the grid leaves out get {@link Group#UNDEFINED}. */
    public int map(int communicatorRank) {
        return communicatorRank < size ? communicatorRank : Group.UNDEFINED;
    }

    public int[] coords(int rank) {
        TopologyChecks.rank(rank, size);
        int[] coords = new int[dims.length];
        for (int dim = 0; dim < dims.length; dim++) {
            coords[dim] = coordinate(rank, dim);
        }
        return coords;
    }

    /** Coordinates wrap round in periodic dimensions. */
    public int rank(int[] coords) {
        requireOnePerDimension(coords.length, "coordinates");
        int rank = 0;
        for (int dim = 0; dim < dims.length; dim++) {
            if (!periods[dim] && (coords[dim] < 0 || coords[dim] >= dims[dim])) {
                throw new MpiError(
                        ErrorClass.ARG,
                        "coordinate " + coords[dim] + " is outside dimension " + dim + ", of length " + dims[dim]);
            }
            rank += Math.floorMod(coords[dim], dims[dim]) * strides[dim];
        }
        return rank;
    }

    public Shift shift(int rank, int direction, int displacement) {
        TopologyChecks.rank(rank, size);
        if (direction < 0 || direction >= dims.length) {
            throw new MpiError(
                    direction < 0 ? ErrorClass.ARG : ErrorClass.DIMS,
                    "direction " + direction + " is not in a grid of " + dims.length + " dimensions");
        }
        return new Shift(moved(rank, direction, -(long) displacement), moved(rank, direction, displacement));
    }

    /** The shape of each part that MPI_Cart_sub makes. */
    public Cartesian sub(boolean[] remain) {
        requireOnePerDimension(remain.length, "flags");
        int[] keptDims = new int[dims.length];
        boolean[] keptPeriods = new boolean[dims.length];
        int kept = 0;
        for (int dim = 0; dim < dims.length; dim++) {
            if (remain[dim]) {
                keptDims[kept] = dims[dim];
                keptPeriods[kept++] = periods[dim];
            }
        }
        return new Cartesian(Arrays.copyOf(keptDims, kept), Arrays.copyOf(keptPeriods, kept));
    }

    /** The colour of the split that is MPI_Cart_sub. The old ranks are in the right order, so any one key will do. */
    public int subColour(int rank, boolean[] remain) {
        requireOnePerDimension(remain.length, "flags");
        int colour = 0;
        for (int dim = 0; dim < dims.length; dim++) {
            if (!remain[dim]) {
                colour = colour * dims[dim] + coordinate(rank, dim);
            }
        }
        return colour;
    }

    /** Dimension by dimension, the neighbour below and then the one above. */
    @Override
    public int[] sources(int rank) {
        TopologyChecks.rank(rank, size);
        int[] neighbours = new int[2 * dims.length];
        for (int dim = 0; dim < dims.length; dim++) {
            neighbours[2 * dim] = moved(rank, dim, -1);
            neighbours[2 * dim + 1] = moved(rank, dim, 1);
        }
        return neighbours;
    }

    @Override
    public int[] destinations(int rank) {
        return sources(rank);
    }

    /** What is sent upwards arrives from below, even in a ring so short that both neighbours are one rank. */
    @Override
    public int[] sendBlocksFor(int rank) {
        int[] blocks = sources(rank);
        for (int block = 0; block < blocks.length; block++) {
            blocks[block] = blocks[block] == Group.PROC_NULL ? -1 : block ^ 1;
        }
        return blocks;
    }

    private int coordinate(int rank, int dim) {
        return rank / strides[dim] % dims[dim];
    }

    private int moved(int rank, int dim, long distance) {
        int from = coordinate(rank, dim);
        long to = from + distance;
        if (!periods[dim] && (to < 0 || to >= dims[dim])) {
            return Group.PROC_NULL;
        }
        return rank + (Math.floorMod(to, dims[dim]) - from) * strides[dim];
    }

    private void requireOnePerDimension(int length, String what) {
        if (length < dims.length) {
            throw new MpiError(ErrorClass.ARG, length + " " + what + " for " + dims.length + " dimensions");
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Cartesian grid
                && Arrays.equals(dims, grid.dims)
                && Arrays.equals(periods, grid.periods);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(dims) + Arrays.hashCode(periods);
    }
}
