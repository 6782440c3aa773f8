package org.rankwarp.internal.input;

import java.util.HexFormat;
import java.util.StringJoiner;

/** Something that the user wrote is wrong or over a limit. The message is complete, and is shown as it is. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int KEPT_AT_LINE_START = 2000;
    private static final int KEPT_AT_LINE_END = 1000;

    public InputException(String message) {
        super(legible(message));
    }

    public InputException(String message, Throwable cause) {
        super(legible(message), cause);
    }

    /** Messages quote the input, which may hold what a terminal hides or obeys, or a word that fills the screen. */
    private static String legible(String message) {
        StringJoiner lines = new StringJoiner("\n");
        for (String line : message.replace("\r\n", "\n").split("\n", -1)) {
            StringBuilder shown = new StringBuilder();
            for (int at = 0; at < line.length(); at++) {
                char next = line.charAt(at);
                if (Character.isISOControl(next) && next != '\t') {
                    shown.append("\\x").append(HexFormat.of().toHexDigits((byte) next));
                } else {
                    shown.append(next);
                }
            }
            if (shown.length() > KEPT_AT_LINE_START + KEPT_AT_LINE_END) {
                shown.replace(KEPT_AT_LINE_START, shown.length() - KEPT_AT_LINE_END, " ... ");
            }
            lines.add(shown);
        }
        return lines.toString();
    }
}
