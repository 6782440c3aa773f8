package org.rankwarp.internal.mpi.datatype;

import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** The constructors for parts of multidimensional arrays. Constants are those of MPICH's ABI. */
public final class ArrayTypes {
    public static final int ORDER_C = 56;
    public static final int ORDER_FORTRAN = 57;
    public static final int DISTRIBUTE_BLOCK = 121;
    public static final int DISTRIBUTE_CYCLIC = 122;
    public static final int DISTRIBUTE_NONE = 123;
    public static final int DISTRIBUTE_DFLT_DARG = -49767;

    private ArrayTypes() {}

    public static Datatype subarray(int[] sizes, int[] subsizes, int[] starts, int order, Datatype old) {
        int dimensions = checkDimensions(order, sizes, subsizes, starts);
        TypeMap map = old.map;
        for (int step = 0; step < dimensions; step++) {
            int d = order == ORDER_C ? dimensions - 1 - step : step;
            // Empty parts are allowed, as in MPICH: a decomposition may leave a rank with nothing.
            if (subsizes[d] < 0 || starts[d] < 0 || (long) starts[d] + subsizes[d] > sizes[d]) {
                throw new MpiError(
                        ErrorClass.ARG,
                        subsizes[d] + " elements from " + starts[d] + " do not fit in the " + sizes[d]
                                + " of dimension " + d);
            }
            long extentBytes = map.extentBytes();
            map = TypeMap.sequence(
                            new long[] {Checked.multiply(starts[d], extentBytes)},
                            new TypeMap[] {map.contiguous(subsizes[d])})
                    .resized(0, Checked.multiply(sizes[d], extentBytes));
        }
        int[][] integers = {{dimensions}, sizes, subsizes, starts, {order}};
        return Datatypes.derived(map, Combiner.SUBARRAY, old, new long[0], integers);
    }

    public static Datatype darray(
            int size,
            int rank,
            int[] sizes,
            int[] distributions,
            int[] arguments,
            int[] grid,
            int order,
            Datatype old) {
        int dimensions = checkDimensions(order, sizes, distributions, arguments, grid);
        int[] coordinates = coordinates(size, rank, grid);
        TypeMap map = old.map;
        for (int step = 0; step < dimensions; step++) {
            int d = order == ORDER_C ? dimensions - 1 - step : step;
            long blockLength = blockLength(distributions[d], arguments[d], sizes[d], grid[d]);
            map = cyclic(map, sizes[d], blockLength, coordinates[d], grid[d]);
        }
        int[][] integers = {{size, rank, dimensions}, sizes, distributions, arguments, grid, {order}};
        return Datatypes.derived(map, Combiner.DARRAY, old, new long[0], integers);
    }

    private static int checkDimensions(int order, int[] sizes, int[]... others) {
        Checked.argument(order == ORDER_C || order == ORDER_FORTRAN, "the order must be C's or Fortran's");
        Checked.argument(sizes.length > 0, "an array needs at least one dimension");
        for (int[] other : others) {
            Checked.argument(other.length == sizes.length, "every list needs one entry for each dimension");
        }
        for (int size : sizes) {
            Checked.argument(size > 0, "the array's sizes must be positive");
        }
        return sizes.length;
    }

    /** The process grid is in row-major order, whatever the array's. */
    private static int[] coordinates(int size, int rank, int[] grid) {
        Checked.argument(size > 0, "the number of processes must be positive");
        if (rank < 0 || rank >= size) {
            throw new MpiError(ErrorClass.RANK, "rank " + rank + " is not one of " + size);
        }
        int[] coordinates = new int[grid.length];
        int inner = size;
        for (int d = 0; d < grid.length; d++) {
            Checked.argument(grid[d] > 0 && inner % grid[d] == 0, "the process grid must hold exactly all processes");
            inner /= grid[d];
            coordinates[d] = rank / inner % grid[d];
        }
        Checked.argument(inner == 1, "the process grid must hold exactly all processes");
        return coordinates;
    }

    private static long blockLength(int distribution, int argument, int size, int processes) {
        if (distribution == DISTRIBUTE_NONE) {
            return size;
        }
        Checked.argument(
                distribution == DISTRIBUTE_BLOCK || distribution == DISTRIBUTE_CYCLIC,
                "a distribution must be block, cyclic or none");
        if (argument == DISTRIBUTE_DFLT_DARG) {
            return distribution == DISTRIBUTE_BLOCK ? Math.ceilDiv(size, processes) : 1;
        }
        Checked.argument(argument > 0, "a distribution's argument must be positive or the default");
        Checked.argument(
                distribution == DISTRIBUTE_CYCLIC || (long) argument * processes >= size,
                "the blocks of a block distribution must cover their dimension");
        return argument;
    }

    private static TypeMap cyclic(TypeMap inner, int size, long blockLength, int coordinate, int processes) {
        long extentBytes = inner.extentBytes();
        long totalBytes = Checked.multiply(size, extentBytes);
        long period = blockLength * processes;
        long first = Math.min(size, blockLength * coordinate);
        long wholeBlocks = (size - first + period - blockLength) / period;
        long tail = Math.min(size, first + wholeBlocks * period);
        TypeMap[] parts = {
            inner.contiguous(Math.min(size, blockLength)).repeated(wholeBlocks, Math.min(size, period) * extentBytes),
            inner.contiguous(size - tail)
        };
        return TypeMap.sequence(new long[] {first * extentBytes, tail * extentBytes}, parts)
                .resized(0, totalBytes);
    }
}
