package org.rankwarp.internal.simulator.calibrate;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.rankwarp.internal.simulator.calibrate.measured.Measurement;

/**
 * What a calibration found.
 *
 * @param settings the fitted values in YAML, by dotted path; none if no fit did as well as the machine
 * @param confounded groups of values that the rows cannot tell apart
 * @param unfelt what was left as it is, since no row depends on it
 * @param kept the tables that were left as they are, since fitting them did worse
 */
public record Fit(
        Map<String, String> settings,
        List<Value> values,
        List<List<String>> confounded,
        List<String> unfelt,
        List<String> kept,
        List<Residual> residuals) {

    /**
     * One fitted number.
     *
     * @param spread its relative standard error, or NaN for the eager limit
     * @param loose whether the rows hardly determine it
     */
    public record Value(String name, String before, String after, double spread, boolean loose) {}

    /** A row with its simulated times before and after the fit. */
    public record Residual(Measurement row, double beforePs, double afterPs) {
        /** Above 0 if the prediction is too slow. */
        public double error() {
            return afterPs / row.timePs() - 1;
        }

        public double errorBefore() {
            return beforePs / row.timePs() - 1;
        }
    }

    /** Of the errors' sizes. */
    public static double median(double[] errors) {
        double[] sorted = Arrays.stream(errors).map(Math::abs).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    public double medianError() {
        return median(residuals.stream().mapToDouble(Residual::error).toArray());
    }

    double meanError() {
        return residuals.stream()
                .mapToDouble(Residual::error)
                .map(Math::abs)
                .average()
                .orElseThrow();
    }

    double meanErrorBefore() {
        return residuals.stream()
                .mapToDouble(Residual::errorBefore)
                .map(Math::abs)
                .average()
                .orElseThrow();
    }

    Fit keeping(List<String> tables) {
        return new Fit(settings, values, confounded, unfelt, tables, residuals);
    }

    Fit withoutChanges() {
        List<Residual> unchanged = residuals.stream()
                .map(residual -> new Residual(residual.row(), residual.beforePs(), residual.beforePs()))
                .toList();
        return new Fit(Map.of(), List.of(), List.of(), List.of(), List.of(), unchanged);
    }

    public double worstError() {
        return residuals.stream()
                .mapToDouble(residual -> Math.abs(residual.error()))
                .max()
                .orElseThrow();
    }
}
