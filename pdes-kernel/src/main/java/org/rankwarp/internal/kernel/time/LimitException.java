package org.rankwarp.internal.kernel.time;

/** A run outgrew what the simulator's numbers can hold. Its input is the cause, not a defect. */
public final class LimitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public LimitException(String message) {
        super(message);
    }

    public static LimitException ofTime() {
        return new LimitException("simulated time passed its limit of 2^63 ps (106 days)");
    }
}
