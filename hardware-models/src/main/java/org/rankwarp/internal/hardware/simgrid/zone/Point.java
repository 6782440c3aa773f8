package org.rankwarp.internal.hardware.simgrid.zone;

/** A host, router or zone, by its place among the members of the zone that holds it. */
public record Point(Zone zone, int member) {
    public boolean isHost() {
        return zone.isHost(member);
    }

    public String name() {
        return zone.memberName(member);
    }
}
