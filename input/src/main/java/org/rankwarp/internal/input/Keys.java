package org.rankwarp.internal.input;

import java.util.ArrayList;
import java.util.List;

/** When two spellings are the same key, and how a dotted path splits into keys. */
final class Keys {
    private Keys() {}

    static String fold(String name) {
        return name.transform(LetterCase.LOWER).replace('-', '_');
    }

    /** Equal for all spellings of one key. LogGOPS has both o and O, and both g and G, so those keep their case. */
    static String identity(String key) {
        return key.equals("O") || key.equals("G") ? key : fold(key);
    }

    /** Splits at dots, but not at the decimal point of a key such as {@code 1.5KiB}. */
    static List<String> split(String dottedPath) {
        List<String> keys = new ArrayList<>();
        int start = 0;
        boolean onlyDigits = true;
        for (int i = 0; i < dottedPath.length(); i++) {
            char c = dottedPath.charAt(i);
            boolean digitFollows = i + 1 < dottedPath.length() && Character.isDigit(dottedPath.charAt(i + 1));
            if (c == '.' && !(onlyDigits && i > start && digitFollows)) {
                keys.add(dottedPath.substring(start, i).strip());
                start = i + 1;
                onlyDigits = true;
            } else {
                onlyDigits &= Character.isDigit(c);
            }
        }
        keys.add(dottedPath.substring(start).strip());
        return keys;
    }

    static String join(String path, String key) {
        return path.isEmpty() ? key : path + "." + key;
    }
}
