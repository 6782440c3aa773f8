package org.rankwarp.internal.input.expression;

import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.Suggestions;

/** Reads one formula by recursive descent, with a method for each level of precedence. */
final class Parser {
    private static final int MOST_NESTING = 64;
    private static final int SHOWN_CHARACTERS = 20;

    private final Setting where;
    private final Names names;
    private final Terms terms;
    private final String text;
    private int at;
    private int nesting;

    Parser(Setting formula, Names names) {
        this.where = formula;
        this.names = names;
        this.terms = new Terms(formula);
        this.text = formula.text();
    }

    Expression parse() {
        Expression result = disjunction();
        if (peek() != 0 || at < text.length()) {
            throw expected("an operator such as +, ==, and");
        }
        return result;
    }

    private Expression disjunction() {
        Expression result = conjunction();
        while (takeWord("or")) {
            result = terms.or(result, conjunction());
        }
        return result;
    }

    private Expression conjunction() {
        Expression result = negation();
        while (takeWord("and")) {
            result = terms.and(result, negation());
        }
        return result;
    }

    private Expression negation() {
        int count = 0;
        while (takeWord("not")) {
            count++;
        }
        Expression result = comparison();
        for (int i = 0; i < count; i++) {
            result = terms.not(result);
        }
        return result;
    }

    private Expression comparison() {
        Expression left = sum();
        if (take("==")) {
            return terms.join(Operator.EQUAL, left, sum());
        }
        if (take("!=")) {
            return terms.join(Operator.UNEQUAL, left, sum());
        }
        if (take("<")) {
            return terms.join(takeAdjacent('=') ? Operator.AT_MOST : Operator.LESS, left, sum());
        }
        if (take(">")) {
            return terms.join(takeAdjacent('=') ? Operator.AT_MOST : Operator.LESS, sum(), left);
        }
        return left;
    }

    private Expression sum() {
        Expression result = product();
        while (peek() == '+' || peek() == '-') {
            Operator operator = text.charAt(at++) == '+' ? Operator.ADD : Operator.SUBTRACT;
            result = terms.join(operator, result, product());
        }
        return result;
    }

    private Expression product() {
        Expression result = signed();
        while (true) {
            if (take("*")) {
                result = terms.join(Operator.MULTIPLY, result, signed());
            } else if (take("/")) {
                result = terms.join(takeAdjacent('/') ? Operator.FLOOR_DIVIDE : Operator.DIVIDE, result, signed());
            } else if (take("%")) {
                result = terms.join(Operator.MODULO, result, signed());
            } else {
                return result;
            }
        }
    }

    private Expression signed() {
        if (++nesting > MOST_NESTING) {
            throw where.error("a formula may nest at most " + MOST_NESTING + " deep");
        }
        Expression result = take("-") ? terms.negated(signed()) : power();
        nesting--;
        return result;
    }

    private Expression power() {
        Expression base = atom();
        return take("^") ? terms.join(Operator.POWER, base, signed()) : base;
    }

    private Expression atom() {
        if (take("(")) {
            Expression inner = disjunction();
            requireClosingBracket();
            return inner;
        }
        if (isDigit(peek()) || peek() == '.') {
            return quantity();
        }
        if (!Character.isLetter(peek()) && peek() != '_') {
            throw expected("a number, a name or '('");
        }
        String name = word().transform(LetterCase.LOWER);
        return take("(") ? call(name) : named(name);
    }

    private Expression named(String name) {
        if (name.equals("true") || name.equals("false")) {
            return Expression.number(name.equals("true") ? 1 : 0);
        }
        Expression value = names.value(name);
        if (value == null) {
            throw where.error("unknown name '" + name + "'" + Suggestions.didYouMean(name, names.known()));
        }
        return value;
    }

    private Expression call(String name) {
        List<Expression> arguments = new ArrayList<>();
        if (peek() != ')') {
            do {
                arguments.add(disjunction());
            } while (take(","));
        }
        requireClosingBracket();
        Expression result = terms.call(name, arguments);
        result = result == null ? names.call(name, arguments, where) : result;
        if (result == null) {
            List<String> known = new ArrayList<>(Terms.FUNCTIONS);
            known.addAll(names.known());
            known.remove(name);
            throw where.error("unknown function '" + name + "'" + Suggestions.didYouMean(name, known));
        }
        return result;
    }

    private Expression quantity() {
        int start = at;
        while (isDigit(charAt(at)) || charAt(at) == '.' || charAt(at) == '_') {
            at++;
        }
        int signs = charAt(at + 1) == '-' || charAt(at + 1) == '+' ? 1 : 0;
        if (Character.toLowerCase(charAt(at)) == 'e' && isDigit(charAt(at + 1 + signs))) {
            at += 1 + signs;
            while (isDigit(charAt(at))) {
                at++;
            }
        }
        String digits = text.substring(start, at);
        if (!Character.isLetter(peek()) || isAtWord("and") || isAtWord("or")) {
            return Expression.number(where.withText(digits).number());
        }
        String unit = word();
        if (text.startsWith("/s", at) && !isNamePart(charAt(at + 2))) {
            unit += "/s";
            at += 2;
        }
        try {
            return Unit.quantity(digits, unit);
        } catch (InputException unplaced) {
            throw where.error(String.valueOf(unplaced.getMessage()));
        }
    }

    private void requireClosingBracket() {
        if (!take(")")) {
            throw expected(peek() == 0 ? "')' (inside {...} or [...], quote a formula that has commas)" : "')'");
        }
    }

    private String word() {
        int start = at;
        while (isNamePart(charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    private boolean isAtWord(String word) {
        return peek() != 0
                && text.regionMatches(true, at, word, 0, word.length())
                && !isNamePart(charAt(at + word.length()));
    }

    private boolean takeWord(String word) {
        boolean found = isAtWord(word);
        at += found ? word.length() : 0;
        return found;
    }

    private boolean take(String symbol) {
        boolean found = peek() != 0 && text.startsWith(symbol, at);
        at += found ? symbol.length() : 0;
        return found;
    }

    private boolean takeAdjacent(char symbol) {
        boolean found = charAt(at) == symbol;
        at += found ? 1 : 0;
        return found;
    }

    /** Skips blanks, and returns the next character, or 0 at the end. */
    private char peek() {
        while (Character.isWhitespace(charAt(at))) {
            at++;
        }
        return charAt(at);
    }

    private char charAt(int index) {
        return index < text.length() ? text.charAt(index) : 0;
    }

    private InputException expected(String what) {
        String rest = text.substring(at, Math.min(text.length(), at + SHOWN_CHARACTERS));
        return where.error("expected " + what + ", but found " + (rest.isEmpty() ? "the end" : "'" + rest + "'"));
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isNamePart(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '.';
    }
}
