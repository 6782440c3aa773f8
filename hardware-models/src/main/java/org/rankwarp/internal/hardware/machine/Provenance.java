package org.rankwarp.internal.hardware.machine;

import java.util.Locale;

/**
 * How far a machine's value can be trusted.
 *
 * @param source the document, the arithmetic, the measurement or the reason behind it
 */
public record Provenance(Mark mark, String source) {
    /** The kinds of evidence, strongest first. */
    public enum Mark {
        /** Published for this machine. */
        SOURCED,
        /** Arithmetic on published values. */
        DERIVED,
        /** Chosen so that the model gives a measurement. */
        FITTED,
        /** A plausible guess. */
        ASSUMED;

        /** As machine files spell it. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
