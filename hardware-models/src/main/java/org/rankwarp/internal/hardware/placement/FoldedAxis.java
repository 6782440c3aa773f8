package org.rankwarp.internal.hardware.placement;

import java.util.Arrays;
import java.util.List;
import org.rankwarp.internal.hardware.topology.Torus;

/**
 * Lays one axis of a job's shape into a grid: rows run along the axis's own dimension, and columns along a path through
 * its spare dimensions. Successive positions are always neighbours. Where the grid allows, so are the last and the
 * first: the axis goes out in a zigzag and comes back along the edge.
 */
final class FoldedAxis {
    /** A line of nodes; {@code closes} if its ends are neighbours. */
    private record Line(int[] offsets, boolean closes) {
        int size() {
            return offsets.length;
        }

        Line first(int count) {
            return new Line(Arrays.copyOf(offsets, count), count <= 2 || (closes && count == size()));
        }
    }

    private final Line rows;
    private final Line columns;

    FoldedAxis(Torus torus, int axis, int axisCount) {
        rows = along(torus, axis);
        Line spare = new Line(new int[1], true);
        for (int dimension = axis + axisCount; dimension < torus.dimensions().size(); dimension += axisCount) {
            Line next = along(torus, dimension);
            spare = spare.size() == 1 ? next : new Line(zigzag(spare, next, 0), false);
        }
        columns = spare;
    }

    private static Line along(Torus torus, int dimension) {
        List<Torus.Dimension> dimensions = torus.dimensions();
        int[] offsets = new int[dimensions.get(dimension).size()];
        int stride = torus.stride(dimension);
        for (int position = 0; position < offsets.length; position++) {
            offsets[position] = position * stride;
        }
        return new Line(offsets, dimensions.get(dimension).wraps());
    }

    /** The longest axis that fits. */
    int room() {
        return rows.size() * columns.size();
    }

    /** What each position adds to a node's number. */
    int[] nodeOffsets(int length) {
        int width = bestWidth(length);
        Line usedRows = rows.first(Math.ceilDiv(length, width));
        Line usedColumns = columns.first(width);
        int[] offsets;
        if (loopsByRows(usedRows.size(), usedColumns.size(), usedColumns.closes())) {
            offsets = loop(usedRows, usedColumns);
        } else if (loopsByRows(usedColumns.size(), usedRows.size(), usedRows.closes())) {
            offsets = loop(usedColumns, usedRows);
        } else {
            offsets = zigzag(usedRows, usedColumns, 0);
        }
        return Arrays.copyOf(offsets, length);
    }

    /** A grid with a ring comes first, then one with fewer idle nodes, then the squarer one, then the wider. */
    private int bestWidth(int length) {
        int best = 0;
        long bestCost = Long.MAX_VALUE;
        for (int width = Math.min(length, columns.size()); (long) width * rows.size() >= length; width--) {
            int height = Math.ceilDiv(length, width);
            boolean ring = loopsByRows(height, width, width <= 2 || (columns.closes() && width == columns.size()))
                    || loopsByRows(width, height, height <= 2 || (rows.closes() && height == rows.size()));
            long idle = (long) width * height - length;
            long cost = (ring ? 0 : 1L << 62) + (idle << 31) + width + height;
            if (cost < bestCost) {
                best = width;
                bestCost = cost;
            }
        }
        return best;
    }

    /** Whether a zigzag over all columns but the first ends next to the first. */
    private static boolean loopsByRows(int rowCount, int columnCount, boolean columnsClose) {
        return columnCount > 1 && (rowCount % 2 == 0 || columnsClose);
    }

    private static int[] loop(Line rowLine, Line columnLine) {
        int[] out = zigzag(rowLine, columnLine, 1);
        int[] offsets = new int[rowLine.size() * columnLine.size()];
        System.arraycopy(out, 0, offsets, 1, out.length);
        for (int row = 1; row < rowLine.size(); row++) {
            offsets[offsets.length - row] = rowLine.offsets()[row];
        }
        return offsets;
    }

    /** Row after row from {@code firstColumn} on, every other one backwards. */
    private static int[] zigzag(Line rowLine, Line columnLine, int firstColumn) {
        int width = columnLine.size() - firstColumn;
        int[] offsets = new int[rowLine.size() * width];
        for (int row = 0; row < rowLine.size(); row++) {
            for (int step = 0; step < width; step++) {
                int column = firstColumn + (row % 2 == 0 ? step : width - 1 - step);
                offsets[row * width + step] =
                        rowLine.offsets()[row] + columnLine.offsets()[column];
            }
        }
        return offsets;
    }
}
