package org.rankwarp.internal.fuzz.targets;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The manual's operators on numbers without units, by two stacks, which is not how the product parses them. */
final class Arithmetic {
    private static final Pattern TOKEN = Pattern.compile(
            "\\G\\s*(\\d+(?:\\.\\d+)?(?![\\w.])|(?:x|not|and|or)(?![\\w.])|//|[=!<>]=|[-+*/%^<>()])\\s*");
    private static final String NEGATE = "negate";
    private static final List<List<String>> LOOSEST_FIRST = List.of(
            List.of("("),
            List.of("or"),
            List.of("and"),
            List.of("not"),
            List.of("==", "!=", "<", "<=", ">", ">="),
            List.of("+", "-"),
            List.of("*", "/", "//", "%"),
            List.of(NEGATE),
            List.of("^"));

    private final Deque<Double> values = new ArrayDeque<>();
    private final Deque<String> operators = new ArrayDeque<>();

    private Arithmetic() {}

    /** For a formula that the product has accepted. Empty if it has functions, units or other spellings of numbers. */
    static OptionalDouble valueOf(String formula, double x) {
        List<MatchResult> tokens = TOKEN.matcher(formula).results().toList();
        if (tokens.isEmpty() || tokens.getLast().end() < formula.length()) {
            return OptionalDouble.empty();
        }
        Arithmetic stacks = new Arithmetic();
        boolean afterValue = false;
        for (MatchResult match : tokens) {
            String token = match.group(1);
            boolean isValue = token.equals("x") || Character.isDigit(token.charAt(0));
            if (isValue) {
                stacks.values.push(token.equals("x") ? x : Double.parseDouble(token));
            } else if (token.equals(")")) {
                stacks.applyFrom(1);
                stacks.operators.pop();
            } else if (afterValue) {
                stacks.applyFrom(tightness(token) + (token.equals("^") ? 1 : 0));
                stacks.operators.push(token);
            } else {
                stacks.operators.push(token.equals("-") ? NEGATE : token);
            }
            afterValue = isValue || token.equals(")");
        }
        stacks.applyFrom(1);
        return OptionalDouble.of(stacks.values.pop());
    }

    private static int tightness(String operator) {
        return IntStream.range(0, LOOSEST_FIRST.size())
                .filter(level -> LOOSEST_FIRST.get(level).contains(operator))
                .findFirst()
                .orElseThrow();
    }

    private void applyFrom(int leastTightness) {
        while (!operators.isEmpty() && tightness(operators.element()) >= leastTightness) {
            String operator = operators.pop();
            double right = values.pop();
            values.push(apply(operator, operator.equals(NEGATE) || operator.equals("not") ? 0 : values.pop(), right));
        }
    }

    private static double apply(String operator, double a, double b) {
        return switch (operator) {
            case "+" -> a + b;
            case "-", NEGATE -> a - b;
            case "*" -> a * b;
            case "/" -> a / b;
            case "//" -> Math.floor(a / b);
            case "%" -> a % b + (Math.signum(a % b) == -Math.signum(b) ? b : 0);
            case "^" -> StrictMath.pow(a, b);
            default -> holds(operator, a, b) ? 1 : 0;
        };
    }

    private static boolean holds(String operator, double a, double b) {
        return switch (operator) {
            case "==", "not" -> a == b;
            case "!=" -> a != b;
            case "<" -> a < b;
            case "<=" -> a <= b;
            case ">" -> a > b;
            case ">=" -> a >= b;
            case "and" -> a != 0 && b != 0;
            default -> a != 0 || b != 0;
        };
    }
}
