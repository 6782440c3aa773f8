package org.rankwarp.internal.simulator.calibrate.measured;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.Suggestions;

/** Reads measurements from a CSV file, whose columns are known by their names. */
final class CsvTable {
    private static final Pattern NUMBER = Pattern.compile("([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?) ?(.*)");
    private static final Pattern BRACKETED_UNIT = Pattern.compile("(.*?) ?[(\\[](.*)[)\\]]");
    private static final Pattern SUFFIXED_UNIT = Pattern.compile("(?i)(.*)[_ ]([pnum]?s|usec|seconds|bytes)");
    private static final String BANDWIDTH = "bandwidth";

    /** The columns that can give a time, the best first. */
    private static final List<String> TIMES = List.of(
            "time",
            "latency",
            "t",
            "median",
            "median_time",
            "max_time",
            "t_max",
            "max_latency",
            "avg_time",
            "t_avg",
            "avg_latency",
            "mean");

    private static final List<String> FACTS = List.of(
            Rows.BENCHMARK,
            Rows.SIZE,
            Rows.RANKS,
            Rows.NODES,
            Rows.RANKS_PER_NODE,
            Rows.SHAPE,
            Rows.ALGORITHM,
            Rows.WINDOW);

    private static final Map<String, String> OTHER_NAMES = Map.ofEntries(
            Map.entry("bytes", Rows.SIZE),
            Map.entry("message_size", Rows.SIZE),
            Map.entry("buffer_size", Rows.SIZE),
            Map.entry("operation", Rows.BENCHMARK),
            Map.entry("collective", Rows.BENCHMARK),
            Map.entry("collective_type", Rows.BENCHMARK),
            Map.entry("workload", Rows.BENCHMARK),
            Map.entry("processes", Rows.RANKS),
            Map.entry("nnodes", Rows.NODES),
            Map.entry("ppn", Rows.RANKS_PER_NODE),
            Map.entry("tasks_per_node", Rows.RANKS_PER_NODE),
            Map.entry("algo_name", Rows.ALGORITHM),
            Map.entry("throughput", BANDWIDTH));

    private static final Map<String, String> UNITS = Map.of(
            "seconds",
            "s",
            "sec",
            "s",
            "usec",
            "us",
            "microseconds",
            "us",
            "nanoseconds",
            "ns",
            "milliseconds",
            "ms",
            "bytes",
            "B");

    /** The unit is empty if the name gives none. */
    private record Column(int index, String name, String unit) {}

    private final Rows rows;
    private final Map<String, Column> columns = new HashMap<>();
    private List<String> header = List.of();
    private char delimiter = ',';
    private String timeName = "";

    CsvTable(Rows rows) {
        this.rows = rows;
    }

    void read(List<String> lines) {
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).strip();
            if (line.matches("[,;\\s\"]*")) {
                continue;
            }
            if (header.isEmpty()) {
                lookForHeader(lines.get(index), index + 1);
            } else if (!line.startsWith("#")) {
                readRow(cells(lines.get(index), index + 1), index + 1);
            }
        }
        if (header.isEmpty()) {
            throw new InputException(rows.file + ": expected the output of OSU or IMB with its title lines, or a CSV"
                    + " file with a header such as 'size,time (us)'");
        }
    }

    private List<String> cells(String line, int number) {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .get();
        try (CSVParser parser = CSVParser.parse(line, format)) {
            return parser.getRecords().getFirst().stream().map(String::strip).toList();
        } catch (IOException | UncheckedIOException e) {
            throw rows.error(number, "expected a row of CSV, but its quotes do not match");
        }
    }

    private void lookForHeader(String line, int number) {
        delimiter = line.contains("\t") ? '\t' : line.contains(";") ? ';' : line.contains(",") ? ',' : '|';
        List<String> cells = cells(line, number);
        List<Column> found = new ArrayList<>();
        for (String cell : cells) {
            found.add(column(found.size(), cell));
        }
        if (cells.size() < 2 || found.stream().noneMatch(column -> FACTS.contains(column.name()))) {
            if (!line.strip().startsWith("#")) {
                rows.note("left out the lines above the header");
            }
            return;
        }
        header = cells;
        timeName = TIMES.stream()
                .filter(name -> found.stream().anyMatch(column -> column.name().equals(name)))
                .findFirst()
                .orElse("");
        List<String> known = new ArrayList<>(FACTS);
        known.addAll(List.of(timeName.isEmpty() ? "time" : timeName, BANDWIDTH));
        StringBuilder hints = new StringBuilder();
        for (Column column : found) {
            String hint = Suggestions.didYouMean(column.name(), known);
            if (known.contains(column.name())) {
                if (columns.put(column.name(), column) != null) {
                    throw rows.error(number, "two columns give the " + column.name() + "; remove one");
                }
            } else if (!column.name().isEmpty()) {
                rows.note("the column '" + cells.get(column.index()) + "' is not used" + hint);
                hints.append(hint);
            }
        }
        if (timeName.isEmpty() && !columns.containsKey(BANDWIDTH)) {
            throw rows.error(number, "expected a column 'time' or 'bandwidth', but found " + cells + hints);
        }
    }

    private static Column column(int index, String title) {
        Matcher withUnit = BRACKETED_UNIT.matcher(title);
        if (!withUnit.matches()) {
            withUnit = SUFFIXED_UNIT.matcher(title);
        }
        String name = (withUnit.matches() ? withUnit.group(1) : title).replaceFirst("^# ?", "");
        name = name.transform(LetterCase.LOWER).replaceAll("[- ]", "_");
        String unit = withUnit.matches() ? withUnit.group(2).strip() : "";
        return new Column(
                index,
                OTHER_NAMES.getOrDefault(name, name),
                UNITS.getOrDefault(unit.transform(LetterCase.LOWER), unit));
    }

    private void readRow(List<String> cells, int number) {
        if (cells.equals(header)) {
            return;
        }
        if (cells.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
            throw rows.error(
                    number, "expected " + header.size() + " cells as in the header, but found " + cells.size());
        }
        Rows.Row row = new Rows.Row(number);
        for (String name : FACTS) {
            if (!cell(cells, name).isEmpty()) {
                row.facts.put(name, cell(cells, name));
            }
        }
        Column size = columns.get(Rows.SIZE);
        if (size != null && cell(cells, Rows.SIZE).matches(".*\\d")) {
            String unit = size.unit().isEmpty() ? "B" : size.unit();
            String text = cell(cells, Rows.SIZE);
            // Bytes are whole, so here any mark before three digits parts thousands.
            boolean grouped = unit.equals("B") && text.matches("[1-9]\\d{0,2}([,. ']\\d{3})+");
            row.facts.put(Rows.SIZE, (grouped ? text.replaceAll("\\D", "") : text) + unit);
        }
        if (!row.facts.containsKey(Rows.BENCHMARK)
                && !rows.options.get(Rows.BENCHMARK).isPresent()) {
            row.facts.put(Rows.BENCHMARK, impliedBenchmark(row));
        }
        String benchmark = rows.benchmarkOf(row);
        boolean stream = benchmark.equals(Trial.BANDWIDTH) || benchmark.equals(Trial.BIBANDWIDTH);
        row.meanOfRanks = timeName.contains("avg");
        row.figure = figure(cells, stream ? BANDWIDTH : timeName.isEmpty() ? "time" : timeName, number);
        rows.add(row);
    }

    /** Only a table of sizes and figures for two ranks can do without a name. */
    private String impliedBenchmark(Rows.Row row) {
        if (columns.containsKey(Rows.BENCHMARK)
                || columns.containsKey(Rows.ALGORITHM)
                || timeName.contains("max")
                || !row.facts.getOrDefault(Rows.RANKS, "2").equals("2")
                || !row.facts.getOrDefault(Rows.NODES, "2").matches("[12]")
                || columns.containsKey(Rows.SHAPE)) {
            throw rows.error(
                    row.line,
                    "the row does not say what was measured; give a column 'benchmark', or"
                            + " --benchmark with one of " + String.join(", ", Trial.BENCHMARKS));
        }
        String benchmark = timeName.isEmpty() ? Trial.BANDWIDTH : Trial.PINGPONG;
        rows.note("taken as " + benchmark + "; --benchmark says otherwise");
        return benchmark;
    }

    private String cell(List<String> cells, String name) {
        Column column = columns.get(name);
        return column == null || column.index() >= cells.size() ? "" : cells.get(column.index());
    }

    private double figure(List<String> cells, String name, int number) {
        String text = cell(cells, name);
        if (text.matches("[1-9]\\d{0,2},\\d{3}\\D*")) {
            throw rows.error(
                    number,
                    name + ": the comma in '" + text + "' may part decimals or thousands; use a point"
                            + " for decimals, and nothing for thousands");
        }
        Matcher value = NUMBER.matcher(
                text.matches("\\d{1,3}(,\\d{3})+\\.\\d.*") ? text.replace(",", "") : text.replaceFirst(",", "."));
        Column column = columns.get(name);
        if (column == null || !value.matches()) {
            throw rows.error(number, name + ": expected a number, but found '" + text + "'");
        }
        boolean rate = name.equals(BANDWIDTH);
        String unit = value.group(2).isEmpty() ? column.unit() : value.group(2);
        Setting option = rows.options.get("time_unit");
        if (unit.isEmpty() && !rate && option.isPresent()) {
            unit = option.choice(List.of("s", "ms", "us", "ns"));
        }
        if (unit.isEmpty()) {
            throw rows.error(
                    number,
                    name + ": '" + text + "' has no unit; name the column '" + name
                            + (rate ? " (MB/s)'" : " (us)', or give --time-unit"));
        }
        try {
            double perUnit = rate ? Quantities.bytesPerS("1" + unit) : Quantities.timePs("1" + unit);
            return Double.parseDouble(value.group(1)) * perUnit;
        } catch (InputException e) {
            throw rows.error(
                    number,
                    name + ": expected a number in a unit such as " + (rate ? "MB/s" : "us") + ", but found '"
                            + value.group(1) + "' in '" + unit + "'");
        }
    }
}
