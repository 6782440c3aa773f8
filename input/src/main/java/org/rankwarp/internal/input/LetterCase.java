package org.rankwarp.internal.input;

import java.util.function.UnaryOperator;

/**
 * Changes the case of a user's text letter by letter, for {@link String#transform}. The JDK's own methods copy the
 * whole text again for each letter that becomes two, which is quadratic.
 */
public enum LetterCase implements UnaryOperator<String> {
    LOWER,
    UPPER;

    @Override
    public String apply(String text) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = this == LOWER ? Character.toLowerCase(letters[i]) : Character.toUpperCase(letters[i]);
        }
        return new String(letters);
    }
}
