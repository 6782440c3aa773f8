package org.rankwarp.internal.bench.tracking;

import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.CategoryLabelPositions;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.renderer.category.LineAndShapeRenderer;
import org.jfree.data.category.DefaultCategoryDataset;
import org.rankwarp.internal.bench.harness.SvgCharts;
import org.rankwarp.internal.input.InputException;

/** Draws stored scores by commit: a chart for each benchmark on each machine, and a line for each case. */
final class History {
    private static final int WIDTH = 900;
    private static final int HEIGHT = 400;
    private static final double MEDIAN = 50;

    private History() {}

    static List<Score> read(Path folder) throws IOException {
        List<Score> scores = new ArrayList<>();
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            for (Path file : files.filter(each -> each.toString().endsWith(".json"))
                    .sorted()
                    .toList()) {
                try {
                    List<Score> read = Score.read(file);
                    read.forEach(Score::requireWhole);
                    scores.addAll(read);
                } catch (IOException | IllegalArgumentException e) {
                    throw new InputException(file + ": not a result of scripts/bench: " + e.getMessage(), e);
                }
            }
        }
        if (scores.isEmpty()) {
            throw new InputException(folder + " holds no results yet; 'scripts/bench jmh' makes some");
        }
        return scores;
    }

    static void draw(List<Score> scores, boolean allocation, Path file) throws IOException {
        List<JFreeChart> charts = new ArrayList<>();
        groups(scores, score -> score.measured().method() + " on " + score.machine())
                .forEach((title, own) -> charts.add(
                        allocation
                                ? chart(title, "Bytes an operation", medians(own, Score::bytes))
                                : chart(title, "Nanoseconds an operation", medians(own, Score::ns))));
        SvgCharts.write(charts, WIDTH, HEIGHT, file);
    }

    /** A row for each case, and a column for each commit, the oldest first. */
    static DefaultCategoryDataset medians(List<Score> scores, ToDoubleFunction<Score> measure) {
        DefaultCategoryDataset table = new DefaultCategoryDataset();
        for (List<Score> ofCommit :
                groups(scores, score -> score.committed() + score.commit()).values()) {
            groups(ofCommit, score -> score.measured().label())
                    .forEach((label, same) -> table.addValue(
                            StatUtils.percentile(
                                    same.stream().mapToDouble(measure).toArray(), MEDIAN),
                            label,
                            same.getFirst().commit()));
        }
        return table;
    }

    private static Map<String, List<Score>> groups(List<Score> scores, Function<Score, String> key) {
        return scores.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
    }

    private static JFreeChart chart(String title, String unit, DefaultCategoryDataset table) {
        CategoryAxis commits = new CategoryAxis();
        commits.setCategoryLabelPositions(CategoryLabelPositions.UP_45);
        NumberAxis values = new NumberAxis(unit);
        values.setNumberFormatOverride(
                new DecimalFormat("#,##0.######", DecimalFormatSymbols.getInstance(Locale.ROOT)));
        CategoryPlot plot = new CategoryPlot(table, commits, values, new LineAndShapeRenderer(true, true));
        JFreeChart chart = new JFreeChart(title, new Font(Font.SANS_SERIF, Font.BOLD, 14), plot, true);
        chart.setBackgroundPaint(Color.WHITE);
        return chart;
    }
}
