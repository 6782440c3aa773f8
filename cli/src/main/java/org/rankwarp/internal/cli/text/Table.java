package org.rankwarp.internal.cli.text;

import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns. A row's last cell, if aligned left, may be of any length. */
final class Table {
    private static final String GUTTER = "  ";

    private final String alignments;
    private final List<String[]> rows = new ArrayList<>();

    /** One letter a column: {@code l} aligns it left, and {@code r} right. */
    Table(String alignments) {
        this.alignments = alignments;
    }

    Table row(String... cells) {
        rows.add(cells);
        return this;
    }

    /** The rows, each indented and with its line end. */
    String render() {
        int[] widths = new int[alignments.length()];
        for (String[] row : rows) {
            for (int column = 0; column < row.length; column++) {
                widths[column] = Math.max(widths[column], row[column].length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (String[] row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.length; column++) {
                String padding = " ".repeat(widths[column] - row[column].length());
                line.append(GUTTER);
                line.append(alignments.charAt(column) == 'r' ? padding + row[column] : row[column] + padding);
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
