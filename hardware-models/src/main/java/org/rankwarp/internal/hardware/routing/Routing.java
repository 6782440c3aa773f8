package org.rankwarp.internal.hardware.routing;

import java.util.Locale;

/** How transfers find their way. */
public enum Routing {
    /** One shortest route per pair of endpoints. */
    MINIMAL,
    /** One route per pair, by way of a random intermediate. */
    VALIANT,
    /** Spread over parallel links, and over minimal and Valiant paths by their load. */
    ADAPTIVE;

    /** As machine files spell it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
