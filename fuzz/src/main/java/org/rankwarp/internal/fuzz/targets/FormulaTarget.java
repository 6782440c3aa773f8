package org.rankwarp.internal.fuzz.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.expression.Expression;
import org.rankwarp.internal.input.expression.Miscalculation;
import org.rankwarp.internal.input.expression.Names;

/** Formulas of {@code x}. Folded, evaluated or tabulated, plain arithmetic must agree with {@link Arithmetic}. */
final class FormulaTarget implements Target {
    private static final int X = 3;

    private record OfX(Expression x) implements Names {
        @Override
        public @Nullable Expression value(String name) {
            return name.equals("x") ? x : null;
        }

        @Override
        public List<String> known() {
            return List.of("x");
        }
    }

    @Override
    public List<byte[]> seeds() {
        return Disk.shortSeeds("formula");
    }

    @Override
    public void read(byte[] input) {
        String text = new String(input, UTF_8);
        Setting formula = Setting.ofText("formula", text, "--set").get("formula");
        Expression general = Expression.compile(formula, new OfX(Expression.variable(0)));
        double value;
        try {
            value = general.evaluate(new double[] {X});
        } catch (Miscalculation mistake) {
            throw mistake.toError("");
        }
        // Adding 0 makes the two zeros one.
        double folded =
                Expression.compile(formula, new OfX(Expression.number(X))).value();
        Fault.unlessEqual("folded, the value is another", value + 0.0, folded + 0.0);
        double tabulated = general.tabulated(0, X + 1).evaluate(new double[] {X});
        Fault.unlessEqual("tabulated, the value is another", value + 0.0, tabulated + 0.0);
        if (!Double.isFinite(value) || text.chars().anyMatch(c -> c < ' ' && !Character.isWhitespace(c))) {
            throw new Fault("what has no value is accepted");
        }
        Arithmetic.valueOf(text, X)
                .ifPresent(expected -> Fault.unlessEqual("the value of a formula", expected + 0.0, value + 0.0));
    }

    @Override
    public boolean namesItsPlace(String message, byte[] input) {
        return message.startsWith("--set: formula: ");
    }
}
