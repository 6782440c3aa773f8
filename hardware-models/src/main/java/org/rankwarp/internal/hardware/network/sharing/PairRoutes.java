package org.rankwarp.internal.hardware.network.sharing;

import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.routing.Router;

/** The routes of the endpoint pair that was last asked for. The ranks of one NIC often ask for the same in turn. */
final class PairRoutes {
    private static final int MOST_CHOICES = 8;

    private final Router router;
    private final LinkTable links;
    private final Route buffer = new Route();
    private final Numbered[] choices = new Numbered[MOST_CHOICES];
    private long pair = -1;
    private int knownChoices;

    /** A route with its links numbered as in the {@link LinkTable}. */
    static final class Numbered {
        int[] links = {};
        int[] weights = {};
        int hopCount;
        long latencyPs;
    }

    PairRoutes(Router router, LinkTable links) {
        this.router = router;
        this.links = links;
        for (int choice = 0; choice < MOST_CHOICES; choice++) {
            choices[choice] = new Numbered();
        }
    }

    /** The result holds until another pair is asked for. */
    Numbered route(int source, int destination, int choice) {
        long asked = (long) source << Integer.SIZE | destination;
        if (asked != pair) {
            pair = asked;
            knownChoices = 0;
        }
        if ((knownChoices & 1 << choice) == 0) {
            knownChoices |= 1 << choice;
            router.route(source, destination, choice, buffer);
            copyBuffer(choices[choice]);
        }
        return choices[choice];
    }

    private void copyBuffer(Numbered route) {
        route.hopCount = buffer.hopCount();
        route.latencyPs = buffer.latencyPs();
        if (route.links.length < route.hopCount) {
            route.links = new int[2 * route.hopCount];
            route.weights = new int[2 * route.hopCount];
        }
        for (int hop = 0; hop < route.hopCount; hop++) {
            route.links[hop] = links.numberOf(buffer.link(hop));
            route.weights[hop] = buffer.weight(hop);
        }
    }
}
