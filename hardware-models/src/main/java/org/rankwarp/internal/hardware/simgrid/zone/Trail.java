package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The links of a route while it is put together; a buffer that one thread reuses. Links are listed, and latencies are
 * summed, in the same two orders as in SimGrid, so that sums over them round alike.
 */
public final class Trail {
    private int[] links = new int[32];
    private LinkGroup[] groups = new LinkGroup[32];
    private int count;
    private double latencyS;

    /** Where the innermost route that is being built begins. */
    private int start;

    /** Links that are set aside lie at the end of the arrays, the latest first. */
    private int asideCount;

    private final List<Edge> edges = new ArrayList<>();
    private @Nullable Point exit;
    private @Nullable Point entry;
    private String gap = "";

    public void clear() {
        count = 0;
        latencyS = 0;
        start = 0;
        asideCount = 0;
        gap = "";
        edges.clear();
    }

    public int count() {
        return count;
    }

    public int link(int index) {
        return links[index];
    }

    public LinkQuality quality(int index) {
        return groups[index].quality();
    }

    public double latencyS() {
        return latencyS;
    }

    /** For people: the latest stretch for which no route was found. */
    public String gap() {
        return gap;
    }

    void add(LinkGroup group, int offset) {
        if (count + asideCount == links.length) {
            grow();
        }
        links[count] = group.first() + offset;
        groups[count++] = group;
        latencyS += group.quality().latencyS();
    }

    void addIfPresent(@Nullable LinkGroup group, int offset) {
        if (group != null) {
            add(group, offset);
        }
    }

    void add(Edge edge) {
        for (LinkGroup link : edge.links()) {
            add(link, 0);
        }
    }

    /** Puts the edge's links, last one first, before all links of the innermost route. */
    void prepend(Edge edge) {
        for (LinkGroup link : edge.links()) {
            add(link, 0);
            System.arraycopy(links, start, links, start + 1, count - 1 - start);
            System.arraycopy(groups, start, groups, start + 1, count - 1 - start);
            links[start] = link.first();
            groups[start] = link;
        }
    }

    /** Begins a route inside this one, and returns what {@link #setInnerAside} needs. */
    int beginInner() {
        int outerStart = start;
        start = count;
        return outerStart;
    }

    /** Takes the inner route's links out, but not their latency, and returns how many they are. */
    int setInnerAside(int outerStart) {
        int length = count - start;
        asideCount += length;
        System.arraycopy(links, start, links, links.length - asideCount, length);
        System.arraycopy(groups, start, groups, links.length - asideCount, length);
        count = start;
        start = outerStart;
        return length;
    }

    void takeBack(int length) {
        System.arraycopy(links, links.length - asideCount, links, count, length);
        System.arraycopy(groups, links.length - asideCount, groups, count, length);
        asideCount -= length;
        count += length;
    }

    /** A stack for walks that find their edges backwards. Each leaves it as it found it. */
    List<Edge> edgeStack() {
        return edges;
    }

    void setGateways(@Nullable Point exitGateway, @Nullable Point entryGateway) {
        exit = exitGateway;
        entry = entryGateway;
    }

    @Nullable
    Point exit() {
        return exit;
    }

    @Nullable
    Point entry() {
        return entry;
    }

    /** Notes why there is no route. Always false, so that a failing walk can return it. */
    boolean fail(String reason) {
        gap = reason;
        return false;
    }

    private void grow() {
        int old = links.length;
        links = Arrays.copyOf(links, 2 * old);
        groups = Arrays.copyOf(groups, 2 * old);
        System.arraycopy(links, old - asideCount, links, 2 * old - asideCount, asideCount);
        System.arraycopy(groups, old - asideCount, groups, 2 * old - asideCount, asideCount);
    }
}
