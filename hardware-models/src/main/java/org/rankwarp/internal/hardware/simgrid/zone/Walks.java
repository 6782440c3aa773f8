package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the way between any two points, through their lowest common zone. */
public final class Walks {
    /** Far more than the deepest zones need, so only bypass routes that lead to one another get here. */
    private static final int MOST_NESTING = 256;

    private Walks() {}

    /** Adds the way to the trail. If there is none it returns false, and the trail tells the gap. */
    public static boolean walk(Zone fromZone, int from, Zone toZone, int to, Trail trail, int nesting) {
        if (fromZone.place().number() != toZone.place().number()) {
            return betweenZones(fromZone, from, toZone, to, trail, nesting + 1);
        }
        Edge bypass = fromZone.memberBypasses().find(from, to);
        if (bypass == null) {
            return fromZone.walk(from, to, trail, nesting);
        }
        trail.add(bypass);
        return true;
    }

    /** Like a walk, but a point needs no links to reach itself. */
    static boolean connect(Point from, Point to, Trail trail, int nesting) {
        return connect(from.zone(), from.member(), to.zone(), to.member(), trail, nesting);
    }

    private static boolean connect(Zone fromZone, int from, Zone toZone, int to, Trail trail, int nesting) {
        return (from == to && fromZone.place().number() == toZone.place().number())
                || walk(fromZone, from, toZone, to, trail, nesting);
    }

    private static boolean betweenZones(Zone fromZone, int from, Zone toZone, int to, Trail trail, int nesting) {
        int depth = Math.min(fromZone.depth(), toZone.depth());
        Zone fromSide = fromZone.ancestor(fromZone.depth() - depth);
        Zone toSide = toZone.ancestor(toZone.depth() - depth);
        while (fromSide.ancestor(1).place().number()
                != toSide.ancestor(1).place().number()) {
            fromSide = fromSide.ancestor(1);
            toSide = toSide.ancestor(1);
        }
        Zone common = fromSide.ancestor(1);
        if (nesting > MOST_NESTING) {
            return trail.fail("the bypass routes of zone '" + common.place().name() + "' ("
                    + common.place().origin() + ") lead in a circle");
        }
        Edge bypass = common.zoneBypasses().all().isEmpty() ? null : bypass(common, fromZone, toZone);
        if (bypass != null) {
            // SimGrid walks to a bypass's gateway even from the gateway itself, which is over its loopback.
            Point exit = Objects.requireNonNull(bypass.exit());
            Point entry = Objects.requireNonNull(bypass.entry());
            if (!walk(fromZone, from, exit.zone(), exit.member(), trail, nesting)) {
                return false;
            }
            trail.add(bypass);
            return walk(entry.zone(), entry.member(), toZone, to, trail, nesting);
        }
        int outerStart = trail.beginInner();
        if (!common.walk(fromSide.place().member(), toSide.place().member(), trail, nesting)) {
            return false;
        }
        Point exit = Objects.requireNonNull(trail.exit());
        Point entry = Objects.requireNonNull(trail.entry());
        int middle = trail.setInnerAside(outerStart);
        if (!connect(fromZone, from, exit.zone(), exit.member(), trail, nesting)) {
            return false;
        }
        trail.takeBack(middle);
        return connect(entry.zone(), entry.member(), toZone, to, trail, nesting);
    }

    /** The bypass between the zones nearest to the two ends. */
    private static @Nullable Edge bypass(Zone common, Zone fromZone, Zone toZone) {
        int levels = Math.max(fromZone.depth(), toZone.depth()) - common.depth();
        for (int far = 0; far < levels; far++) {
            for (int near = 0; near <= far; near++) {
                Edge found = bypass(common, fromZone, near, toZone, far);
                found = found != null ? found : bypass(common, fromZone, far, toZone, near);
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    private static @Nullable Edge bypass(Zone common, Zone fromZone, int fromUp, Zone toZone, int toUp) {
        if (fromZone.depth() - fromUp <= common.depth() || toZone.depth() - toUp <= common.depth()) {
            return null;
        }
        return common.zoneBypasses()
                .find(
                        fromZone.ancestor(fromUp).place().number(),
                        toZone.ancestor(toUp).place().number());
    }
}
