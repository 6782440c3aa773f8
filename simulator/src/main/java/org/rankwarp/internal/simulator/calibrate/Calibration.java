package org.rankwarp.internal.simulator.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.machine.LoadedMachine;
import org.rankwarp.internal.hardware.machine.MachineFiles;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.simulator.calibrate.measured.Measurement;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** Fits a machine to measurements. */
public final class Calibration {
    public static final String STEPS = "steps";
    public static final String EAGER_LIMIT = "eager_limit";

    private static final int DIGITS = 4;

    /** A logarithm needs a start above 0. */
    private static final double START_FOR_NO_TIME_PS = 1e5;

    private final RunSettings run;
    private final LoadedMachine machine;

    /** {@code run} names the machine, and may change it or choose a network, a placement or algorithms. */
    public Calibration(RunSettings run) {
        this.run = run;
        for (String key : List.of(
                "workload", "goal", "trace", "skeleton", "java", "native", "ranks", "ranks_per_node", "loggops")) {
            if (run.tree().get(key).isPresent()) {
                throw run.tree().get(key).error("this is no setting of a calibration; the measurements say what ran");
            }
        }
        machine = MachineFiles.load(run.tree().get("machine"), run.tree());
        if (machine.isImported()) {
            throw run.tree()
                    .get("machine")
                    .error("expected a preset or a YAML file; a SimGrid platform cannot be fitted");
        }
    }

    /** The names of all that a fit can be told to leave alone. */
    public static List<String> holdable() {
        return Stream.concat(Arrays.stream(Family.values()).map(Family::label), Stream.of(EAGER_LIMIT, STEPS))
                .toList();
    }

    public LoadedMachine machine() {
        return machine;
    }

    /**
     * The fit never has a larger mean error than the machine had. If no values are found that do better, it has none.
     *
     * @param held some of {@link #holdable()}
     */
    public Fit fit(List<Measurement> rows, Set<String> held) {
        Predictor predictor = new Predictor(run);
        double[] beforePs = rows.stream().mapToDouble(predictor::timePs).toArray();
        Fit fit = search(predictor, rows, beforePs, held);
        if (fit == null) {
            throw new InputException("nothing is left to fit: the rows depend only on values that --hold keeps");
        }
        if (fit.meanError() < fit.meanErrorBefore() / 2) {
            return fit;
        }
        // A search starts from single values, and a few rows cannot give back the steps of the machine's tables.
        List<String> tables = Arrays.stream(Family.values())
                .filter(family -> !held.contains(family.label()) && hasTable(family))
                .map(Family::label)
                .toList();
        Set<String> moreHeld = new HashSet<>(held);
        Fit second = moreHeld.addAll(tables) ? search(predictor, rows, beforePs, moreHeld) : null;
        Fit best = second != null && second.meanError() < fit.meanError() ? second.keeping(tables) : fit;
        return best.meanError() > best.meanErrorBefore() ? best.withoutChanges() : best;
    }

    /** Null if the rows depend on no value that may change. */
    private @Nullable Fit search(Predictor predictor, List<Measurement> rows, double[] beforePs, Set<String> held) {
        long eagerLimitBytes = machine.machine().messageCosts().eagerLimitBytes();
        NavigableMap<Parameter, Double> start = new TreeMap<>();
        for (Family family : Family.values()) {
            if (!held.contains(family.label()) && canShow(rows, family)) {
                start.put(new Parameter(family, 0), prior(new Parameter(family, 0)));
            }
        }
        Candidate best = new Candidate(start, eagerLimitBytes);
        if (!start.isEmpty()) {
            best = new Search(predictor, rows, best, this::prior, !held.contains(STEPS), !held.contains(EAGER_LIMIT))
                    .best();
        }
        Tangent found = Tangent.of(predictor, rows, best, best.values().keySet());
        List<Family> felt = best.values().keySet().stream()
                .filter(found::feels)
                .map(Parameter::family)
                .toList();
        Candidate fitted = best.only(parameter -> felt.contains(parameter.family()) || wouldBind(parameter, found));
        if (fitted.values().isEmpty()) {
            return null;
        }
        List<String> unfelt = Arrays.stream(Family.values())
                .filter(family ->
                        !held.contains(family.label()) && !fitted.values().containsKey(new Parameter(family, 0)))
                .map(Family::label)
                .toList();
        return report(rows, beforePs, new Tangent(fitted, found.timesPs(), found.slopes()), unfelt);
    }

    /** A cost that the fit lowered until it no longer limits anything has to stay low. */
    private boolean wouldBind(Parameter parameter, Tangent found) {
        return found.at().valueAt(parameter) < 0.99 * prior(parameter);
    }

    private static boolean canShow(List<Measurement> rows, Family family) {
        return rows.stream().map(Measurement::trial).anyMatch(trial -> switch (family) {
            case OVERHEAD -> true;
            case LATENCY, BANDWIDTH -> trial.ranks() > trial.ranksPerNode();
            case GAP -> trial.isStream();
            case INSIDE_LATENCY, INSIDE_BANDWIDTH -> trial.ranksPerNode() > 1;
            case REDUCTION_OVERHEAD, REDUCTION_RATE -> trial.reduces();
        });
    }

    private Fit report(List<Measurement> rows, double[] beforePs, Tangent tangent, List<String> unfelt) {
        Candidate fitted = tangent.at();
        Uncertainty uncertainty = new Uncertainty(
                tangent, rows.stream().mapToDouble(Measurement::timePs).toArray());
        Map<String, String> settings = new LinkedHashMap<>(fitted.settings(DIGITS));
        List<Fit.Value> values = new ArrayList<>();
        fitted.values()
                .forEach((parameter, value) -> values.add(new Fit.Value(
                        parameter.label(),
                        parameter.family().format(given(parameter), DIGITS),
                        parameter.family().format(value, DIGITS),
                        uncertainty.spread(parameter),
                        uncertainty.isLoose(parameter))));
        long limitBeforeBytes = machine.machine().messageCosts().eagerLimitBytes();
        if (fitted.eagerLimitBytes() != limitBeforeBytes) {
            String limit = Parameter.sizeText(fitted.eagerLimitBytes());
            settings.put(Candidate.EAGER_LIMIT, limit);
            values.add(new Fit.Value(EAGER_LIMIT, Parameter.sizeText(limitBeforeBytes), limit, Double.NaN, false));
        }
        // The residuals are those of the rounded values, as the file will hold them.
        Predictor after = new Predictor(Candidate.replacing(run, settings, "the fit"));
        List<Fit.Residual> residuals = new ArrayList<>();
        for (Measurement row : rows) {
            residuals.add(new Fit.Residual(row, beforePs[residuals.size()], after.timePs(row)));
        }
        List<List<String>> confounded = uncertainty.confounded().stream()
                .map(group -> group.stream().map(Parameter::label).toList())
                .toList();
        return new Fit(settings, values, confounded, unfelt, List.of(), residuals);
    }

    private double prior(Parameter parameter) {
        double given = given(parameter);
        return parameter.family().bounded(given > 0 ? given : START_FOR_NO_TIME_PS);
    }

    /** The machine's own value, as the mean of the family's settings. */
    private double given(Parameter parameter) {
        double sum = 0;
        for (String path : parameter.family().paths()) {
            Setting value = settingAt(path);
            value = value.isMap() ? rowAt(value, parameter.fromBytes()) : value.orElse("0s");
            sum += parameter.family().isPerByte() ? 1e12 / value.bytesPerS() : value.timePs();
        }
        return sum / parameter.family().paths().size();
    }

    private boolean hasTable(Family family) {
        return family.paths().stream().anyMatch(path -> settingAt(path).isMap());
    }

    private Setting settingAt(String path) {
        Setting value = machine.settings();
        for (String key : path.split("\\.", -1)) {
            value = value.get(key);
        }
        return value;
    }

    private static Setting rowAt(Setting table, long sizeBytes) {
        TreeMap<Long, Setting> rows = new TreeMap<>();
        table.keys().forEach(size -> rows.put(Quantities.bytes(size), table.get(size)));
        return rows.headMap(sizeBytes, true).sequencedValues().getLast();
    }
}
