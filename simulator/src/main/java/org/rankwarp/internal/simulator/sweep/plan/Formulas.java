package org.rankwarp.internal.simulator.sweep.plan;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.Suggestions;
import org.rankwarp.internal.input.expression.Expression;
import org.rankwarp.internal.input.expression.Names;
import org.rankwarp.internal.input.expression.Unit;
import org.rankwarp.internal.simulator.sweep.store.Amount;

/** Works out the formulas of one point. Each may use the point's values, other formulas, and the run's settings. */
final class Formulas implements Names {
    private static final double PS_PER_S = 1e12;

    private final Map<String, Setting> formulas;
    private final Map<String, Setting> values;
    private final Setting run;
    private final Set<String> underWay = new LinkedHashSet<>();

    Formulas(Map<String, Setting> formulas, Map<String, Setting> swept, Setting run) {
        this.formulas = formulas;
        this.values = new HashMap<>(swept);
        this.run = run;
    }

    /** The formula's value, as a setting at its place. */
    Setting evaluate(String name, Setting formula) {
        Setting known = values.get(name);
        if (known != null) {
            return known;
        }
        if (!underWay.add(name)) {
            throw formula.error("formulas depend on one another in a cycle: " + String.join(", ", underWay));
        }
        if (formula.text().matches("[A-Za-z][\\w-]*") && value(formula.text().transform(LetterCase.LOWER)) == null) {
            throw formula.error("expected a list such as [" + formula.text() + "], a range or a formula"
                    + Suggestions.didYouMean(formula.text(), known()));
        }
        Setting value = formula.withText(
                amountOf(Expression.compile(formula, this), formula).rounded().text());
        underWay.remove(name);
        values.put(name, value);
        return value;
    }

    @Override
    public @Nullable Expression value(String name) {
        Setting formula = formulas.get(name);
        Setting value = formula != null ? evaluate(name, formula) : values.getOrDefault(name, Grid.at(run, name));
        if (!value.isPresent() || value.isMap() || value.isList()) {
            return null;
        }
        if (name.equals("loggops.o") || name.equals("loggops.g")) {
            throw value.error("formulas ignore letter case, so they cannot tell o from O or g from G; use 'together'");
        }
        Amount amount = Amount.parse(value.text());
        if (amount == null) {
            throw value.error("a formula uses this, so it must be a number, but is '" + value.text() + "'");
        }
        return Expression.constant(amount.value().doubleValue() / scaleOf(amount.kind()), unitOf(amount.kind()));
    }

    @Override
    public Collection<String> known() {
        Set<String> names = new LinkedHashSet<>(formulas.keySet());
        names.addAll(values.keySet());
        addLeaves("", run, names);
        names.removeAll(underWay);
        return names;
    }

    private static void addLeaves(String prefix, Setting map, Set<String> names) {
        for (String key : map.keys()) {
            if (map.get(key).isMap()) {
                addLeaves(prefix + key + ".", map.get(key), names);
            } else {
                names.add(prefix + key);
            }
        }
    }

    private static Amount amountOf(Expression expression, Setting formula) {
        double value = expression.value();
        if (!Double.isFinite(value)) {
            throw formula.error("this formula has no finite value");
        }
        for (Amount.Kind kind : Amount.Kind.values()) {
            if (unitOf(kind).equals(expression.unit())) {
                return new Amount(BigDecimal.valueOf(value).multiply(BigDecimal.valueOf(scaleOf(kind))), kind);
            }
        }
        throw formula.error("expected this formula to give a number, a size, a time, a bandwidth or a speed");
    }

    /** Formulas count rates by the picosecond. */
    private static double scaleOf(Amount.Kind kind) {
        return kind == Amount.Kind.BANDWIDTH || kind == Amount.Kind.SPEED ? PS_PER_S : 1;
    }

    private static Unit unitOf(Amount.Kind kind) {
        return switch (kind) {
            case NUMBER -> Unit.NUMBER;
            case SIZE -> Unit.SIZE;
            case TIME -> Unit.TIME;
            case BANDWIDTH -> Unit.BANDWIDTH;
            case SPEED -> Unit.SPEED;
        };
    }
}
