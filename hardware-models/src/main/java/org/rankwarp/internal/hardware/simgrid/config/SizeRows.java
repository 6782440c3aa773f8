package org.rankwarp.internal.hardware.simgrid.config;

import java.util.Map;
import java.util.TreeMap;
import org.rankwarp.internal.hardware.routing.FactorTable;
import org.rankwarp.internal.input.InputException;

/** Reads SimGrid's tables by size, {@code size:value:...;size:value:...}, in any order. */
final class SizeRows {
    static final long MOST_BYTES = 1L << 53;

    private SizeRows() {}

    /** The rows by ascending size. Values may have a unit of time, as in SimGrid. */
    static Map<Long, double[]> parse(String text, int values, String example) {
        Map<Long, double[]> rows = new TreeMap<>();
        for (String row : text.split(";", -1)) {
            if (row.isBlank()) {
                continue;
            }
            String[] fields = row.split(":", -1);
            if (fields.length <= values) {
                throw new InputException("expected rows such as " + example + ", but found '" + row + "'");
            }
            double[] numbers = new double[fields.length - 1];
            for (int field = 1; field < fields.length; field++) {
                numbers[field - 1] = Units.seconds(fields[field]);
            }
            if (rows.put(Units.whole(fields[0], 0, MOST_BYTES), numbers) != null) {
                throw new InputException("the table has two rows for the size " + fields[0].strip());
            }
        }
        return rows;
    }

    /** A table, or one number for all sizes. */
    static FactorTable factors(String text, boolean zeroAllowed) {
        Map<Long, double[]> rows = parse(text.contains(":") ? text : "0:" + text, 1, "0:0.8;65472:0.94");
        long[] aboveBytes = new long[rows.size()];
        double[] factors = new double[rows.size()];
        int index = 0;
        for (Map.Entry<Long, double[]> row : rows.entrySet()) {
            if (row.getValue()[0] == 0 && !zeroAllowed) {
                throw new InputException("expected factors above 0, but found '" + text + "'");
            }
            aboveBytes[index] = row.getKey();
            factors[index++] = row.getValue()[0];
        }
        return new FactorTable(aboveBytes, factors);
    }
}
