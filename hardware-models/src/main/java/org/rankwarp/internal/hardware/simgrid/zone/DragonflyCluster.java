package org.rankwarp.internal.hardware.simgrid.zone;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.topology.Divisor;

/** Groups of chassis of routers: green cables inside a chassis, black ones inside a group, blue ones between groups. */
public final class DragonflyCluster extends ClusterZone {
    private final Shape shape;
    private final Divisor hostsPerRouter;
    private final Divisor routersPerChassis;
    private final Divisor chassisPerGroup;
    private final LinkGroup hostCables;
    private final LinkGroup green;
    private final LinkGroup black;
    private final LinkGroup blue;
    private final @Nullable LinkGroup routerLimiters;

    /** The count at each level; a colour is the factor on the bandwidth of the cables at that level. */
    public record Shape(int groups, int blue, int chassis, int black, int routers, int green, int hosts) {}

    /** There are at most as many groups as routers in a chassis. */
    public DragonflyCluster(Place place, Parts parts, Shape shape, Links links) {
        super(place, parts, links);
        this.shape = shape;
        this.hostsPerRouter = Divisor.of(shape.hosts());
        this.routersPerChassis = Divisor.of(shape.routers());
        this.chassisPerGroup = Divisor.of(shape.chassis());
        long routers = hostCount() / shape.hosts();
        this.hostCables = cables(hostCount(), "endpoint", HOST_CABLE, links);
        this.green = links.add(routers * shape.routers(), cable().times(shape.green()), "green", "green", this);
        this.black = links.add(routers * shape.chassis(), cable().times(shape.black()), "black", "black", this);
        this.blue =
                links.add((long) shape.groups() * shape.groups(), cable().times(shape.blue()), "blue", "blue", this);
        this.routerLimiters = limiters(routers, "router", links);
    }

    @Override
    public String routing() {
        return "DRAGONFLY";
    }

    @Override
    public String describe() {
        return "dragonfly of " + shape.groups() + "x" + shape.chassis() + "x" + shape.routers() + " routers with "
                + shape.hosts() + (shape.hosts() == 1 ? " host" : " hosts") + " each";
    }

    @Override
    void walkCables(int from, int to, Trail trail) {
        int source = hostsPerRouter.quotient(from);
        int blade = routersPerChassis.remainder(source);
        int chassis = chassisPerGroup.remainder(routersPerChassis.quotient(source));
        int group = chassisPerGroup.quotient(routersPerChassis.quotient(source));
        int target = hostsPerRouter.quotient(to);
        int toBlade = routersPerChassis.remainder(target);
        int toChassis = chassisPerGroup.remainder(routersPerChassis.quotient(target));
        int toGroup = chassisPerGroup.quotient(routersPerChassis.quotient(target));
        addHostLimiter(from, trail);
        addCable(hostCables, from, true, trail);
        if (group != toGroup) {
            if (blade != toGroup) {
                addGreen(group, chassis, blade, toGroup, trail);
            }
            if (chassis != 0) {
                addBlack(group, chassis, 0, toGroup, trail);
            }
            trail.add(blue, pair(group, toGroup, shape.groups()));
            trail.addIfPresent(routerLimiters, router(group, 0, toGroup));
            chassis = 0;
            blade = group;
        }
        if (blade != toBlade) {
            addGreen(toGroup, chassis, blade, toBlade, trail);
            // SimGrid goes on from the first chassis, whichever one the hop was in.
            chassis = 0;
        }
        if (chassis != toChassis) {
            addBlack(toGroup, chassis, toChassis, toBlade, trail);
        }
        trail.addIfPresent(routerLimiters, target);
        addCable(hostCables, to, false, trail);
        addHostLimiter(to, trail);
    }

    private void addGreen(int group, int chassis, int blade, int toBlade, Trail trail) {
        trail.addIfPresent(routerLimiters, router(group, chassis, blade));
        trail.add(green, router(group, chassis, 0) * shape.routers() + pair(blade, toBlade, shape.routers()));
    }

    private void addBlack(int group, int chassis, int toChassis, int blade, Trail trail) {
        trail.addIfPresent(routerLimiters, router(group, chassis, blade));
        int column = group * shape.routers() + blade;
        trail.add(black, column * shape.chassis() * shape.chassis() + pair(chassis, toChassis, shape.chassis()));
    }

    private int router(int group, int chassis, int blade) {
        return (group * shape.chassis() + chassis) * shape.routers() + blade;
    }

    /** Numbers the links among {@code count} routers that are all joined to one another. */
    private int pair(int from, int to, int count) {
        return splitDuplex() || from < to ? from * count + to : to * count + from;
    }

    @Override
    double leastLatencyS() {
        return hostCount() < 2 ? Double.POSITIVE_INFINITY : (shape.hosts() > 1 ? 2 : 3) * cable().latencyS();
    }

    @Override
    String fabricLinkName(LinkGroup group, int offset) {
        int routers = shape.routers();
        int chassis = shape.chassis();
        return switch (group.name()) {
            case "green" ->
                "green cable " + ends("router", offset, routers) + " in chassis " + offset / routers / routers % chassis
                        + " of group " + offset / routers / routers / chassis;
            case "black" ->
                "black cable " + ends("chassis", offset, chassis) + " at router " + offset / chassis / chassis % routers
                        + " of group " + offset / chassis / chassis / routers;
            case "blue" -> "blue cable " + ends("group", offset, shape.groups());
            default -> "limiter of router " + offset;
        };
    }

    private String ends(String what, int offset, int count) {
        return (splitDuplex() ? "from " : "between ") + what + " " + offset / count % count
                + (splitDuplex() ? " to " : " and ") + offset % count;
    }
}
