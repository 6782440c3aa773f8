package org.rankwarp.internal.hardware.network.sharing;

import org.rankwarp.internal.hardware.routing.Router;

/** The routes of the endpoint pair that was last asked for. The ranks of one NIC often ask for the same in turn. */
final class PairRoutes {
    private static final int MOST_CHOICES = 8;

    private final Router router;
    private final LinkTable links;
    private final NumberedRoute[] choices = new NumberedRoute[MOST_CHOICES];
    private long pair = -1;
    private int knownChoices;

    PairRoutes(Router router, LinkTable links) {
        this.router = router;
        this.links = links;
        for (int choice = 0; choice < MOST_CHOICES; choice++) {
            choices[choice] = new NumberedRoute();
        }
    }

    /** The result holds until another pair is asked for. */
    NumberedRoute route(int source, int destination, int choice) {
        long asked = (long) source << Integer.SIZE | destination;
        if (asked != pair) {
            pair = asked;
            knownChoices = 0;
        }
        if ((knownChoices & 1 << choice) == 0) {
            knownChoices |= 1 << choice;
            choices[choice].find(router, source, destination, choice, links);
        }
        return choices[choice];
    }
}
