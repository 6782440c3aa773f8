package org.rankwarp.internal.kernels.reduction;

/**
 * One reduction on the CPU. It walks the tree depth first for one tile of columns at a time, so that each contribution
 * is read from memory once and the partial results stay in the cache.
 *
 * <p>Rows that are too short for a loop are gathered in blocks, each row at its number with the bits reversed. There,
 * every row's partner lies half a block further on, at each level, so a level is one long loop.
 */
final class TiledTree {
    /** Long enough for the prefetcher to get going, while the tiles of the lowest levels fit the nearest caches. */
    private static final int TILE_BYTES = 16 << 10;

    private static final int SHORT_ROW_BYTES = 128;

    /** Longer rows gain nothing from one sweep. */
    private static final int LONGEST_SWEPT_ROW_BYTES = 256;

    /** From here on, four rows are streams long enough for the prefetcher. */
    private static final int SHORTEST_STREAM_BYTES = 2 << 10;

    private static final int CACHE_LINE_BYTES = 64;
    private static final int LEAST_GATHERED_ROWS = 8;

    private final Loop loop;
    private final Rows rows;
    private final int tileBytes;

    /** The most rows that are gathered at once, or 0. */
    private final int gatheredRows;

    /** A tile for each level of the tree, then the gathered rows, and a byte for {@link #fetch}. */
    private final byte[] scratch;

    private final int gatheredAt;
    /** The most rows that are reduced level by level, or 0. */
    private final int levelledRows;

    /** How many rows are fetched into the cache before they are reduced, or 0. */
    private final int fetchedRows;

    private int columnBytes;
    private int widthBytes;

    /** For two rows or more, of at least one item. */
    TiledTree(Loop loop, int itemBytes, Rows rows) {
        this.loop = loop;
        this.rows = rows;
        int rowBytes = rows.rowBytes();
        tileBytes = tileBytes(itemBytes, rowBytes);
        gatheredRows =
                rowBytes < SHORT_ROW_BYTES ? Integer.highestOneBit(Math.min(rows.count(), TILE_BYTES / rowBytes)) : 0;
        gatheredAt = (Integer.SIZE - Integer.numberOfLeadingZeros(rows.count() - 1)) * tileBytes;
        boolean sweeps = gatheredRows == 0
                && rows instanceof Rows.Packed
                && loop instanceof Loop.Light light
                && rowBytes % light.stepBytes() == 0
                && rowBytes <= LONGEST_SWEPT_ROW_BYTES;
        levelledRows = sweeps ? Integer.highestOneBit(Math.min(rows.count(), 4 * TILE_BYTES / rowBytes)) : 0;
        boolean fetches = rows instanceof Rows.Packed
                && loop instanceof Loop.Light
                && rowBytes > LONGEST_SWEPT_ROW_BYTES
                && rowBytes < SHORTEST_STREAM_BYTES;
        fetchedRows = fetches ? Integer.highestOneBit(TILE_BYTES / rowBytes) : 0;
        scratch = new byte[gatheredAt + (gatheredRows + levelledRows / 4) * rowBytes + 1];
    }

    /** A whole row, or a part that holds whole items and whole vectors. */
    static int tileBytes(int itemBytes, int rowBytes) {
        return Math.min(rowBytes, Integer.highestOneBit(TILE_BYTES / itemBytes) * itemBytes);
    }

    void reduceInto(byte[] result) {
        for (columnBytes = 0; columnBytes < rows.rowBytes(); columnBytes += widthBytes) {
            widthBytes = Math.min(tileBytes, rows.rowBytes() - columnBytes);
            reduce(0, rows.count(), result, columnBytes, 0);
        }
    }

    /** Reduces two rows or more, and may use the scratch from {@code freeAt} on. */
    private void reduce(int first, int count, byte[] out, int outAt, int freeAt) {
        if (count == fetchedRows) {
            fetch(first, count);
        }
        if (count == 2) {
            int second = first + 1;
            loop.apply(rows.array(first), at(first), rows.array(second), at(second), out, outAt, widthBytes);
        } else if (count == 4 && loop instanceof Loop.Light light && widthBytes % light.stepBytes() == 0) {
            light.applyToFour(rows, first, columnBytes, out, outAt, widthBytes);
        } else if (count <= levelledRows
                && count > 4
                && Integer.bitCount(count) == 1
                && loop instanceof Loop.Light light) {
            reduceByLevels(light, first, count, out, outAt);
        } else if (count <= gatheredRows && count >= LEAST_GATHERED_ROWS && Integer.bitCount(count) == 1) {
            reduceGathered(first, count, out, outAt);
        } else {
            int half = Integer.highestOneBit(count - 1);
            int second = first + half;
            reduce(first, half, scratch, freeAt, freeAt);
            if (count - half == 1) {
                loop.apply(scratch, freeAt, rows.array(second), at(second), out, outAt, widthBytes);
            } else {
                int nextAt = freeAt + tileBytes;
                reduce(second, count - half, scratch, nextAt, nextAt);
                loop.apply(scratch, freeAt, scratch, nextAt, out, outAt, widthBytes);
            }
        }
    }

    private void reduceGathered(int first, int count, byte[] out, int outAt) {
        int gatheredBytes = loop instanceof Loop.Light light && canFold(light.stepBytes(), count)
                ? fold(light, first, count)
                : gather(first, count);
        for (int halfBytes = gatheredBytes / 2; halfBytes > widthBytes; halfBytes /= 2) {
            loop.apply(scratch, gatheredAt, scratch, gatheredAt + halfBytes, scratch, gatheredAt, halfBytes);
        }
        loop.apply(scratch, gatheredAt, scratch, gatheredAt + widthBytes, out, outAt, widthBytes);
    }

    /** Rows that lie back to back are read in one sweep, which the prefetcher follows better than four short ones. */
    private void reduceByLevels(Loop.Light light, int first, int count, byte[] out, int outAt) {
        light.applyToPackedFours(
                rows.array(first), rows.offset(first), widthBytes, scratch, gatheredAt, count / 4 * widthBytes);
        int left = count / 4;
        for (; left > 4; left /= 4) {
            light.applyToPackedFours(scratch, gatheredAt, widthBytes, scratch, gatheredAt, left / 4 * widthBytes);
        }
        if (left == 4) {
            light.applyToPackedFours(scratch, gatheredAt, widthBytes, out, outAt, widthBytes);
        } else {
            loop.apply(scratch, gatheredAt, scratch, gatheredAt + widthBytes, out, outAt, widthBytes);
        }
    }

    /** Touches each cache line of packed rows in order, so that memory sees one long stream and not many short ones. */
    private void fetch(int first, int count) {
        byte[] bytes = rows.array(first);
        int startAt = rows.offset(first);
        int sizeBytes = count * widthBytes;
        int seen = 0;
        for (int at = 0; at < sizeBytes; at += CACHE_LINE_BYTES) {
            seen |= bytes[startAt + at];
        }
        // The JIT would drop loads whose values go nowhere.
        scratch[scratch.length - 1] = (byte) seen;
    }

    private int gather(int first, int count) {
        if (rows instanceof Rows.Packed && widthBytes > Long.BYTES && widthBytes <= 2 * Long.BYTES) {
            return gatherTwoWords(rows.array(first), rows.offset(first), count);
        }
        int shift = Integer.numberOfLeadingZeros(count) + 1;
        for (int row = 0; row < count; row++) {
            int place = gatheredAt + (Integer.reverse(row) >>> shift) * widthBytes;
            Bytes.copy(rows.array(first + row), rows.offset(first + row), scratch, place, widthBytes);
        }
        return count * widthBytes;
    }

    /**
     * For rows such as one pair of a value and an index, where finding its place and calling arraycopy would cost more
     * than combining it. Four neighbours share one reversal, and go to the four quarters of the block.
     */
    private int gatherTwoWords(byte[] bytes, int startAt, int count) {
        byte[] block = scratch;
        int rowBytes = widthBytes;
        int quarterBytes = count / 4 * rowBytes;
        int shift = Integer.numberOfLeadingZeros(count / 4) + 1;
        for (int four = 0; four < count / 4; four++) {
            int from = startAt + 4 * four * rowBytes;
            int place = gatheredAt + (Integer.reverse(four) >>> shift) * rowBytes;
            Bytes.copyTwoWords(bytes, from, block, place, rowBytes);
            Bytes.copyTwoWords(bytes, from + rowBytes, block, place + 2 * quarterBytes, rowBytes);
            Bytes.copyTwoWords(bytes, from + 2 * rowBytes, block, place + quarterBytes, rowBytes);
            Bytes.copyTwoWords(bytes, from + 3 * rowBytes, block, place + 3 * quarterBytes, rowBytes);
        }
        return count * rowBytes;
    }

    private boolean canFold(int stepBytes, int count) {
        int rowsPerStep = stepBytes / widthBytes;
        return rows instanceof Rows.Packed
                && Integer.bitCount(widthBytes) == 1
                && rowsPerStep > 1
                && count >= rowsPerStep * rowsPerStep;
    }

    /**
     * Reduces packed rows to one step's worth without gathering them. Each of the first levels lays the two halves side
     * by side, as rows twice as long, so what is left are the totals of equal blocks, in the order of gathered rows.
     */
    private int fold(Loop.Light light, int first, int count) {
        int stepBytes = light.stepBytes();
        int sizeBytes = count / 2 * widthBytes;
        light.applyToNeighbours(rows.array(first), rows.offset(first), widthBytes, scratch, gatheredAt, sizeBytes);
        for (int rowBytes = 2 * widthBytes; sizeBytes > stepBytes; rowBytes = Math.min(2 * rowBytes, stepBytes)) {
            sizeBytes /= 2;
            light.applyToNeighbours(scratch, gatheredAt, rowBytes, scratch, gatheredAt, sizeBytes);
        }
        return stepBytes;
    }

    private int at(int row) {
        return rows.offset(row) + columnBytes;
    }
}
