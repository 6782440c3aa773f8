package org.rankwarp.internal.cli.text;

import java.util.List;
import java.util.Locale;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.simulator.calibrate.Fit;
import org.rankwarp.internal.simulator.calibrate.measured.Trial;

/** What {@code calibrate} prints. */
public final class FitTexts {
    private static final double POOR_MEDIAN_ERROR = 0.15;

    private FitTexts() {}

    public static String of(Fit fit) {
        double before = Fit.median(
                fit.residuals().stream().mapToDouble(Fit.Residual::errorBefore).toArray());
        StringBuilder text = new StringBuilder("Residuals\n\n" + residuals(fit)
                + (fit.values().isEmpty() ? "" : "\nFitted values\n\n" + values(fit)) + "\n");
        text.append(String.format(
                Locale.ROOT,
                "Over %s, the median error is %.1f%% (%.1f%% before the fit), and the worst %.1f%%.\n",
                Figures.counted(fit.residuals().size(), "row"),
                100 * fit.medianError(),
                100 * before,
                100 * fit.worstError()));
        if (fit.medianError() > POOR_MEDIAN_ERROR) {
            text.append("That is a poor fit. Check the rows' ranks, ranks a node and algorithms.\n");
        }
        if (fit.settings().isEmpty()) {
            text.append("No fit matched these rows as well as the machine does, so it is left as it is.\n");
        }
        if (!fit.kept().isEmpty()) {
            text.append("Left alone, as these rows are too few to replace their tables: "
                    + String.join(", ", fit.kept()) + ".\n");
        }
        if (fit.settings().containsKey("mpi.send_overhead")) {
            text.append("The send and the receive overhead are fitted as one value.\n");
        }
        if (fit.values().stream()
                        .filter(value -> value.name().matches("overhead|latency") && !value.loose())
                        .count()
                == 2) {
            text.append(
                    "Mainly the handshake tells latency from overhead. If you know the latency, set and --hold it.\n");
        }
        for (List<String> group : fit.confounded()) {
            text.append(
                    "The data cannot tell apart: " + String.join(", ", group) + ". Trust only their joint effect.\n");
        }
        if (!fit.unfelt().isEmpty()) {
            text.append("Left alone, as no row depends on them: " + String.join(", ", fit.unfelt()) + ".\n");
        }
        return text.toString();
    }

    private static String residuals(Fit fit) {
        Table table = new Table("lrrrrr").row("benchmark", "size", "measured", "fitted", "error", "before");
        for (Fit.Residual residual : fit.residuals()) {
            Trial trial = residual.row().trial();
            table.row(
                    trial.describe() + (trial.isStream() ? ", " + trial.window() + " messages" : ""),
                    Quantities.formatBytes(trial.sizeBytes()),
                    Quantities.formatTime(Math.round(residual.row().timePs())),
                    Quantities.formatTime(Math.round(residual.afterPs())),
                    percent("%+.1f%%", residual.error()),
                    percent("%+.1f%%", residual.errorBefore()));
        }
        return table.render();
    }

    private static String values(Fit fit) {
        Table table = new Table("lrrr").row("name", "before", "fitted", "standard error");
        for (Fit.Value value : fit.values()) {
            String spread = Double.isNaN(value.spread()) ? "" : percent("%.1f%%", value.spread());
            table.row(value.name(), value.before(), value.after(), value.loose() ? "undetermined" : spread);
        }
        return table.render();
    }

    private static String percent(String format, double fraction) {
        return String.format(Locale.ROOT, format, 100 * fraction);
    }
}
