package org.rankwarp.internal.simulator.calibrate.measured;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankwarp.internal.input.LetterCase;

/** Reads what the OSU micro-benchmarks and the Intel MPI Benchmarks print, among whatever else a job's log holds. */
final class BenchmarkOutput {
    private static final Pattern OSU_TITLE = Pattern.compile("#? ?osu mpi(?:-\\w+)? ?(.{0,80}?) test\\b.*");
    private static final Pattern IMB_TITLE = Pattern.compile("# ?benchmarking ([\\w-]+)");
    private static final Pattern PROCESSES = Pattern.compile("#[ (]*#processes ?= ?(\\d+).*");
    private static final Pattern PAIRS =
            Pattern.compile("# ?\\[ ?pairs: ?(\\d{1,9}) ?] ?\\[ ?window size: ?(\\w+) ?].*");
    private static final Pattern OSU_COLUMN = Pattern.compile("[^ ][^()]*?\\([^()]*\\)|[^ ]+");
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d*)?(e[-+]?\\d+)?");
    private static final double PS_PER_US = 1e6;
    private static final double BYTES_PER_MB = 1e6;

    /** By a title's words, without "latency". */
    private static final Map<String, String> OSU = Map.ofEntries(
            Map.entry("", Trial.PINGPONG),
            Map.entry("multi", Trial.PINGPONG),
            Map.entry("bandwidth", Trial.BANDWIDTH),
            Map.entry("multiple bandwidth / message rate", Trial.BANDWIDTH),
            Map.entry("bi-directional bandwidth", Trial.BIBANDWIDTH),
            Map.entry("broadcast", "bcast"),
            Map.entry("all-to-all personalized exchange", "alltoall"),
            Map.entry("reduce_scatter", "reduce_scatter_block"));

    private static final Map<String, String> IMB = Map.of(
            "pingpong", Trial.PINGPONG,
            "pingpongspecificsource", Trial.PINGPONG,
            "pingponganysource", Trial.PINGPONG,
            "pingping", Trial.SENDRECV,
            "sendrecv", Trial.SENDRECV,
            "uniband", Trial.BANDWIDTH,
            "biband", Trial.BIBANDWIDTH,
            "reduce_scatter", "reduce_scatter_block");

    /** The columns that can give the figure, the best first. */
    private static final List<String> TIMES =
            List.of("t_max[usec]", "t[usec]", "maxlatency(us)", "avglatency(us)", "latency(us)");

    private static final List<String> RATES =
            List.of("msg/sec", "messages/s", "bandwidth(mb/s)", "bi-bandwidth(mb/s)", "mb/s");

    private final Rows rows;

    /** Of the present table. Without a benchmark, its rows are passed over. */
    private final Map<String, String> facts = new HashMap<>();

    private List<String> columns = List.of();
    private String title = "";
    private boolean hasRows;

    BenchmarkOutput(Rows rows) {
        this.rows = rows;
    }

    static boolean isTitle(String line) {
        String plain = plain(line);
        return (OSU_TITLE.matcher(plain).matches() && !plain.matches(".*[,;].*"))
                || IMB_TITLE.matcher(plain).matches();
    }

    private static String plain(String line) {
        return line.strip().replaceAll("\\s+", " ").transform(LetterCase.LOWER);
    }

    void read(List<String> lines) {
        for (int index = 0; index < lines.size(); index++) {
            String line = plain(lines.get(index));
            if (isTitle(line) || line.startsWith("# osu ")) {
                // Several ranks may print one title, and a late one must not undo the lines between.
                if (hasRows || !line.equals(title) || !facts.containsKey(Rows.BENCHMARK)) {
                    begin(line, index + 1);
                }
            } else if (line.matches("# ?(size|bytes) .*") && (hasRows || title.isEmpty())) {
                rows.note("left out the table at line " + (index + 1) + ", which has no title of its own");
                facts.clear();
            } else if (facts.containsKey(Rows.BENCHMARK) && !line.isEmpty()) {
                readInTable(line, index + 1);
            }
        }
    }

    private void begin(String line, int number) {
        facts.clear();
        columns = List.of();
        title = line;
        hasRows = false;
        Matcher osu = OSU_TITLE.matcher(line);
        Matcher imb = IMB_TITLE.matcher(line);
        String name = "";
        if (osu.matches()) {
            String words = osu.group(1).replace("latency", "").strip();
            name = OSU.getOrDefault(words, words);
            if (words.equals("multi")) {
                if (!rows.options.get(Rows.RANKS).isPresent()) {
                    throw rows.error(number, "osu_multi_lat does not say on how many ranks it ran; give --ranks");
                }
                facts.put(Rows.RANKS, rows.options.get(Rows.RANKS).text());
            }
        } else if (imb.matches()) {
            name = IMB.getOrDefault(imb.group(1), imb.group(1));
        }
        if (Trial.BENCHMARKS.contains(name)) {
            facts.put(Rows.BENCHMARK, name);
        } else {
            leaveOut("which cannot be simulated here");
        }
    }

    private void leaveOut(String reason) {
        rows.note("left out '" + title.replaceFirst("^# ?", "") + "', " + reason);
        facts.clear();
    }

    private void readInTable(String line, int number) {
        Matcher processes = PROCESSES.matcher(line);
        Matcher pairs = PAIRS.matcher(line);
        if (processes.matches()) {
            facts.put(Rows.RANKS, processes.group(1));
            if (processes.group(1).equals("1")) {
                leaveOut("on one process");
            }
        } else if (pairs.matches()) {
            facts.put(Rows.RANKS, Long.toString(2 * Long.parseLong(pairs.group(1))));
            facts.put(Rows.WINDOW, pairs.group(2));
            if (pairs.group(2).equals("varied")) {
                leaveOut("with a varied window");
            }
        } else if (line.startsWith("#bytes ") || line.startsWith("#repetitions ")) {
            columns = List.of(line.split(" ", -1));
        } else if (line.matches("#? ?(size|avg latency\\(us\\))( .*)?")) {
            columns = osuColumns(line.replaceFirst("^# ?", ""));
        } else if (line.startsWith("# all processes entering")) {
            facts.clear();
        } else if (Character.isDigit(line.charAt(0))) {
            readRow(line, number);
        }
    }

    /** A name may hold blanks, but then it ends in a unit. */
    private static List<String> osuColumns(String header) {
        List<String> names = new ArrayList<>();
        boolean sized = header.startsWith("size");
        if (sized) {
            names.add("#bytes");
        }
        Matcher column = OSU_COLUMN.matcher(sized ? header.substring("size".length()) : header);
        while (column.find()) {
            names.add(column.group().replace(" ", ""));
        }
        return names;
    }

    private void readRow(String line, int number) {
        String[] cells = line.split(" ", -1);
        if (!NUMBER.matcher(cells[0]).matches() || line.matches(".*(time-out|out-of-mem|int-overflow).*")) {
            rows.note("left out line " + number + ", which holds no measurement");
            return;
        }
        if (columns.isEmpty()) {
            throw rows.error(number, "expected the benchmark's line of column names before its figures");
        }
        boolean stream = Trial.BANDWIDTH.equals(facts.get(Rows.BENCHMARK))
                || Trial.BIBANDWIDTH.equals(facts.get(Rows.BENCHMARK));
        String name = (stream ? RATES : TIMES)
                .stream()
                        .filter(columns::contains)
                        .findFirst()
                        .orElseThrow(() -> rows.error(
                                number,
                                "expected one of the columns " + (stream ? RATES : TIMES) + ", but the table has "
                                        + columns));
        int column = columns.indexOf(name);
        if (cells.length < columns.size() || !NUMBER.matcher(cells[column]).matches()) {
            throw rows.error(
                    number,
                    name + ": expected a number in each of " + columns.size() + " columns, but found '" + line + "'");
        }
        if (line.contains("fail")) {
            throw rows.error(number, "the benchmark's own validation failed; remove this row");
        }
        if (!facts.containsKey(Rows.RANKS) && title.contains("message rate")) {
            throw rows.error(number, "expected the line '# [ pairs: N ] [ window size: W ]' before the figures");
        }
        hasRows = true;
        Rows.Row row = new Rows.Row(number);
        row.facts.putAll(facts);
        if (columns.getFirst().equals("#bytes")) {
            row.facts.put(Rows.SIZE, cells[0] + "B");
        }
        row.meanOfRanks = name.equals("avglatency(us)") || name.equals("latency(us)");
        // Messages a second are preferred, since IMB's megabyte changed from 2^20 to 10^6 bytes.
        double unit = !stream ? PS_PER_US : name.contains("mb/s") ? BYTES_PER_MB : Double.parseDouble(cells[0]);
        row.figure = Double.parseDouble(cells[column]) * unit;
        rows.add(row);
    }
}
