package org.rankwarp.internal.input.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;

/** Joins the terms of one formula, and checks their units. */
final class Terms {
    static final List<String> FUNCTIONS = List.of(
            "if", "min", "max", "floor", "ceil", "round", "abs", "sqrt", "cbrt", "log2", "bit_and", "bit_or",
            "bit_xor");

    private static final Expression ZERO = Expression.number(0);

    private final Setting where;

    Terms(Setting where) {
        this.where = where;
    }

    Expression join(Operator operator, Expression a, Expression b) {
        Unit unit = switch (operator) {
            case MULTIPLY -> a.unit().times(b.unit(), 1);
            case DIVIDE, FLOOR_DIVIDE -> a.unit().times(b.unit(), -1);
            case ADD, SUBTRACT, MODULO, MIN, MAX -> commonUnit(a, b);
            case FLOOR, CEIL, ROUND, ABS -> a.unit();
            case EQUAL, UNEQUAL, LESS, AT_MOST -> {
                commonUnit(a, b);
                yield Unit.NUMBER;
            }
            default -> commonUnit(plain(a), plain(b));
        };
        return Expression.of(operator, unit, where, a, b);
    }

    Expression negated(Expression value) {
        return join(Operator.SUBTRACT, ZERO, value);
    }

    Expression not(Expression condition) {
        return join(Operator.EQUAL, plain(condition), ZERO);
    }

    Expression and(Expression a, Expression b) {
        return choice(a, truth(b), ZERO);
    }

    Expression or(Expression a, Expression b) {
        return choice(a, Expression.number(1), truth(b));
    }

    /** Null if all expressions have no function of that name. */
    @Nullable
    Expression call(String name, List<Expression> arguments) {
        if (!FUNCTIONS.contains(name)) {
            return null;
        }
        if (name.equals("if")) {
            requireCount(name, arguments, 3, "3 arguments");
            return choice(arguments.get(0), arguments.get(1), arguments.get(2));
        }
        Operator operator = Operator.valueOf(name.transform(LetterCase.UPPER));
        if (!name.startsWith("bit_") && operator != Operator.MIN && operator != Operator.MAX) {
            requireCount(name, arguments, 1, "1 argument");
            return join(operator, arguments.getFirst(), ZERO);
        }
        requireCount(name, arguments, Math.max(2, arguments.size()), "2 or more arguments");
        Expression result = arguments.getFirst();
        for (Expression next : arguments.subList(1, arguments.size())) {
            result = join(operator, result, next);
        }
        return result;
    }

    private void requireCount(String name, List<Expression> arguments, int count, String expected) {
        if (arguments.size() != count) {
            throw where.error(name + " takes " + expected + ", but has " + arguments.size());
        }
    }

    private Expression truth(Expression condition) {
        return join(Operator.UNEQUAL, plain(condition), ZERO);
    }

    private Expression choice(Expression condition, Expression ifTrue, Expression ifFalse) {
        return Expression.of(Operator.IF, commonUnit(ifTrue, ifFalse), where, plain(condition), ifTrue, ifFalse);
    }

    private Expression plain(Expression value) {
        if (!value.unit().is(Unit.NUMBER)) {
            throw where.error("conditions, powers, roots, logarithms and bits need numbers without a unit, but found "
                    + value.unit().describe());
        }
        return value;
    }

    private Unit commonUnit(Expression a, Expression b) {
        if (!a.unit().is(b.unit()) && !a.isPlainZero() && !b.isPlainZero()) {
            throw where.error("cannot combine " + a.unit().describe() + " with "
                    + b.unit().describe());
        }
        return a.isPlainZero() ? b.unit() : a.unit();
    }
}
