package org.rankwarp.internal.hardware.simgrid.config;

import java.util.Map;
import org.rankwarp.internal.hardware.node.SizeTable;
import org.rankwarp.internal.kernel.time.Time;

/** A time {@code a + b * size}, with a and b from the last row whose size is below the message's, or else the first. */
public final class OverheadTable {
    /** SimGrid lengthens a shorter sleep to this. */
    private static final long SHORTEST_SLEEP_PS = 1000;

    private final long[] aboveBytes;
    private final double[][] terms;
    private final boolean free;

    private OverheadTable(Map<Long, double[]> rows) {
        aboveBytes = new long[rows.size()];
        terms = rows.values().toArray(new double[0][]);
        int index = 0;
        for (long size : rows.keySet()) {
            aboveBytes[index++] = size;
        }
        free = terms.length == 0 || (terms.length == 1 && terms[0][0] == 0 && terms[0][1] == 0);
    }

    public static OverheadTable parse(String text) {
        return new OverheadTable(SizeRows.parse(text.isBlank() ? "0:0:0" : text, 2, "0:1e-6:2e-10;1024:3e-6:1e-10"));
    }

    static long sleepPs(double seconds) {
        return seconds > 0 ? Math.max(SHORTEST_SLEEP_PS, Time.round(seconds * Time.PS_PER_S)) : 0;
    }

    public long timePs(long sizeBytes) {
        if (free) {
            return 0;
        }
        int row = terms.length - 1;
        while (row > 0 && aboveBytes[row] >= sizeBytes) {
            row--;
        }
        return sleepPs(terms[row][0] + terms[row][1] * (double) sizeBytes);
    }

    /** In steps, each with the time at the start of its row. */
    public SizeTable steps() {
        long[] fromBytes = new long[Math.max(1, terms.length)];
        long[] timesPs = new long[fromBytes.length];
        for (int row = 0; row < fromBytes.length; row++) {
            fromBytes[row] = row == 0 ? 0 : aboveBytes[row] + 1;
            timesPs[row] = timePs(fromBytes[row]);
        }
        return new SizeTable(fromBytes, timesPs);
    }
}
