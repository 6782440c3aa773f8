package org.rankwarp.internal.input;

/** Something that the user wrote is wrong or over a limit. The message is complete, and is shown as it is. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
