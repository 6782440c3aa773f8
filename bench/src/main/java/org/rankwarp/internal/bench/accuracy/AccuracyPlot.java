package org.rankwarp.internal.bench.accuracy;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Ellipse2D;
import java.io.IOException;
import java.nio.file.Path;
import java.text.ChoiceFormat;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;
import org.rankwarp.internal.bench.harness.SvgCharts;
import org.rankwarp.internal.input.Quantities;

/** Draws times by message size, measured as dots and simulated as lines, above the errors. */
final class AccuracyPlot {
    private static final int WIDTH = 860;
    private static final int HEIGHT = 680;
    private static final int TICKS = 9;
    private static final int DOUBLINGS_PER_TICK = 5;
    private static final double PS_PER_US = 1e6;
    private static final double BAND_PERCENT = 15;

    /** Okabe and Ito's, which stay apart for the colour-blind. */
    private static final List<Color> COLOURS = List.of(
            new Color(0x999999), new Color(0x009E73), new Color(0x0072B2), new Color(0xD55E00), new Color(0xCC79A7));

    private AccuracyPlot() {}

    static void write(String machine, List<Curve> curves, Path file) throws IOException {
        LogAxis time = timeAxis();
        XYPlot times =
                new XYPlot(dataset(curves, point -> point.measuredPs() / PS_PER_US), null, time, renderer(false));
        times.setDataset(1, dataset(curves, point -> point.simulatedPs() / PS_PER_US));
        times.setRenderer(1, renderer(true));
        XYPlot errors = new XYPlot(
                dataset(curves, point -> 100 * point.error()),
                null,
                new NumberAxis("Error (%); band: \u00b115%"),
                renderer(false));
        errors.addRangeMarker(new IntervalMarker(-BAND_PERCENT, BAND_PERCENT, new Color(0xE8E8E8)), Layer.BACKGROUND);
        errors.setRangeZeroBaselineVisible(true);

        CombinedDomainXYPlot both = new CombinedDomainXYPlot(sizeAxis());
        both.add(times, 2);
        both.add(errors, 1);
        both.setGap(16);
        LegendItemCollection legend = errors.getLegendItems();
        both.setFixedLegendItems(legend);
        JFreeChart chart = new JFreeChart(
                machine + ": measured (dots) and simulated (lines)",
                new Font(Font.SANS_SERIF, Font.BOLD, 16),
                both,
                true);
        chart.setBackgroundPaint(Color.WHITE);

        SvgCharts.write(List.of(chart), WIDTH, HEIGHT, file);
    }

    private static LogAxis timeAxis() {
        LogAxis axis = new LogAxis("Time (\u00b5s)");
        axis.setTickUnit(new NumberTickUnit(1));
        axis.setNumberFormatOverride(new DecimalFormat("#,##0.#", DecimalFormatSymbols.getInstance(Locale.ROOT)));
        return axis;
    }

    private static LogAxis sizeAxis() {
        LogAxis axis = new LogAxis("Message size");
        axis.setBase(2);
        axis.setUpperMargin(0.08);
        axis.setTickUnit(new NumberTickUnit(DOUBLINGS_PER_TICK));
        double[] ticks = new double[TICKS];
        String[] labels = new String[TICKS];
        for (int tick = 0; tick < TICKS; tick++) {
            long bytes = 1L << (tick * DOUBLINGS_PER_TICK);
            // Each label holds from its limit up, and a tick's value may be rounded down.
            ticks[tick] = bytes / 2.0;
            labels[tick] = Quantities.formatBytes(bytes);
        }
        axis.setNumberFormatOverride(new ChoiceFormat(ticks, labels));
        return axis;
    }

    /** A logarithmic axis has no place for 0 B. */
    private static XYSeriesCollection dataset(List<Curve> curves, ToDoubleFunction<Curve.Point> value) {
        XYSeriesCollection all = new XYSeriesCollection();
        for (Curve curve : curves) {
            XYSeries series = new XYSeries(curve.label());
            curve.points().stream()
                    .filter(point -> point.sizeBytes() > 0)
                    .forEach(point -> series.add((double) point.sizeBytes(), value.applyAsDouble(point)));
            all.addSeries(series);
        }
        return all;
    }

    private static XYLineAndShapeRenderer renderer(boolean lines) {
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(lines, !lines);
        renderer.setDrawSeriesLineAsPath(true);
        for (int series = 0; series < COLOURS.size(); series++) {
            renderer.setSeriesPaint(series, COLOURS.get(series));
            renderer.setSeriesShape(series, new Ellipse2D.Double(-3, -3, 6, 6));
            renderer.setSeriesStroke(series, new BasicStroke(1.5f));
        }
        return renderer;
    }
}
