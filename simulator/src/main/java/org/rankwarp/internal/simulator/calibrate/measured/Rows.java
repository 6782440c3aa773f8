package org.rankwarp.internal.simulator.calibrate.measured;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;

/** Gathers the rows of one file. What a row does not say comes from the options, and then from the defaults. */
final class Rows {
    static final String BENCHMARK = "benchmark";
    static final String SIZE = "size";
    static final String RANKS = "ranks";
    static final String NODES = "nodes";
    static final String RANKS_PER_NODE = "ranks_per_node";
    static final String SHAPE = "shape";
    static final String ALGORITHM = "algorithm";
    static final String WINDOW = "window";

    private static final int MOST_RANKS = 1 << 24;
    private static final long MOST_STREAM_MESSAGES = 1 << 22;
    private static final long MOST_BYTES = 1L << 40;
    private static final double LEAST_PS = 1e3;
    private static final double MOST_PS = 1e16;
    private static final Map<String, String> OTHER_NAMES = Map.of(
            "ping_pong",
            Trial.PINGPONG,
            "latency",
            Trial.PINGPONG,
            "bw",
            Trial.BANDWIDTH,
            "bibw",
            Trial.BIBANDWIDTH,
            "broadcast",
            "bcast",
            "reduce_scatter",
            "reduce_scatter_block");

    /** A row's facts as text, by the names above, and its figure. */
    static final class Row {
        final long line;
        final Map<String, String> facts = new HashMap<>();
        boolean meanOfRanks;

        /** A time in ps or, for a stream, a rate in B/s. */
        double figure;

        Row(long line) {
            this.line = line;
        }
    }

    final String file;
    final Setting options;
    final List<Measurement> measurements = new ArrayList<>();
    final Set<String> notes = new LinkedHashSet<>();

    Rows(String file, Setting options) {
        this.file = file;
        this.options = options;
    }

    InputException error(long line, String problem) {
        return new InputException(file + ":" + line + ": " + problem);
    }

    void note(String text) {
        notes.add(file + ": " + text);
    }

    String benchmarkOf(Row row) {
        Setting name = fact(row, BENCHMARK).orElse(Trial.PINGPONG);
        String plain =
                name.text().transform(LetterCase.LOWER).replaceAll("[- ]", "_").replaceFirst("^(osu|mpi)_", "");
        return name.withText(OTHER_NAMES.getOrDefault(plain, plain)).choice(Trial.BENCHMARKS);
    }

    void add(Row row) {
        Trial trial = trialOf(row);
        if (trial.sizeBytes() == 0
                && !trial.benchmark().equals("barrier")
                && (trial.isCollective() || trial.isStream())) {
            note("left out the collectives and streams of 0 B, which measure no transfer");
            return;
        }
        double timePs = trial.isStream() ? 1e12 * trial.streamMessages() * trial.sizeBytes() / row.figure : row.figure;
        if (!(timePs >= LEAST_PS && timePs <= MOST_PS)) {
            throw error(
                    row.line,
                    "expected a figure that means a time from 1 ns to 10,000 s, but it means " + timePs / 1e12
                            + " s; check the value and its unit");
        }
        measurements.add(new Measurement(trial, timePs, file, row.line));
    }

    private Trial trialOf(Row row) {
        String benchmark = benchmarkOf(row);
        boolean collective = Trial.COLLECTIVES.contains(benchmark);
        boolean stream = benchmark.equals(Trial.BANDWIDTH) || benchmark.equals(Trial.BIBANDWIDTH);
        if (row.facts.getOrDefault(NODES, "").matches("\\d+([xX]\\d+)+")) {
            row.facts.putIfAbsent(SHAPE, row.facts.remove(NODES));
        }
        String shape = fact(row, SHAPE).isPresent() ? fact(row, SHAPE).text() : "";
        long nodes = row.facts.containsKey(NODES) ? fact(row, NODES).count(1, MOST_RANKS) : 0;
        long perNode = fact(row, RANKS_PER_NODE).orElse("1").count(1, MOST_RANKS);
        long ranks;
        if (row.facts.containsKey(RANKS)) {
            ranks = fact(row, RANKS).count(2, MOST_RANKS);
            if (nodes > 0 && !row.facts.containsKey(RANKS_PER_NODE)) {
                perNode = Math.ceilDiv(ranks, nodes);
            }
        } else if (nodes > 0 || row.facts.containsKey(SHAPE)) {
            ranks = (nodes > 0 ? nodes : nodesIn(fact(row, SHAPE))) * perNode;
        } else if (collective && !options.get(RANKS).isPresent() && !shape.isEmpty()) {
            ranks = nodesIn(fact(row, SHAPE)) * perNode;
        } else if (collective && !options.get(RANKS).isPresent()) {
            throw error(row.line, "the file does not say on how many ranks this " + benchmark + " ran; give --ranks");
        } else {
            ranks = collective ? options.get(RANKS).count(2, MOST_RANKS) : 2;
        }
        if (ranks < 2 || ranks > MOST_RANKS || (nodes > 0 && Math.ceilDiv(ranks, perNode) != nodes)) {
            throw error(
                    row.line,
                    "expected 2 to " + MOST_RANKS + " ranks that fill the nodes given, but found " + ranks
                            + " ranks at " + perNode + " a node" + (nodes > 0 ? " on " + nodes + " nodes" : ""));
        }
        Setting size = benchmark.equals("barrier") ? fact(row, SIZE).orElse("0B") : fact(row, SIZE);
        if (size.bytes() > MOST_BYTES) {
            throw size.error("expected at most 1TiB");
        }
        if (!fact(row, WINDOW).isPresent()) {
            // With too many ranks even the default is refused, and then the row is to blame.
            row.facts.put(WINDOW, Integer.toString(Trial.DEFAULT_WINDOW));
        }
        Setting window = fact(row, WINDOW);
        Setting algorithm = fact(row, ALGORITHM);
        boolean chosen =
                collective && algorithm.isPresent() && !algorithm.text().equalsIgnoreCase("default");
        Trial trial = new Trial(
                benchmark,
                size.bytes(),
                (int) ranks,
                (int) perNode,
                shape,
                chosen ? algorithm.text().transform(LetterCase.LOWER).replaceAll("[_ ]", "-") : "",
                stream ? (int) window.count(1, Math.max(1, MOST_STREAM_MESSAGES / ranks)) : 1,
                collective && row.meanOfRanks);
        if (trial.isPaired() && ranks % 2 != 0) {
            throw error(
                    row.line, "ranks: " + benchmark + " runs in pairs, so expected an even count, but found " + ranks);
        }
        return trial;
    }

    private static long nodesIn(Setting shape) {
        long nodes = 1;
        for (String length : shape.text().split("[xX\\u00d7]", -1)) {
            nodes = Math.min(
                    MOST_RANKS + 1L, nodes * shape.withText(length.strip()).count(1, MOST_RANKS));
        }
        return nodes;
    }

    private Setting fact(Row row, String name) {
        String text = row.facts.get(name);
        if (text != null) {
            return Setting.ofText(name, text, file + ":" + row.line).get(name);
        }
        if (name.equals(SIZE) && !benchmarkOf(row).equals("barrier")) {
            throw error(row.line, "size: expected a message size, but found none");
        }
        return options.get(name);
    }
}
