package org.rankwarp;

/** A setting or a file is wrong, or the run is over a limit. The message names the place, and is meant for people. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadInputException(RuntimeException cause) {
        super(cause.getMessage(), cause);
    }
}
