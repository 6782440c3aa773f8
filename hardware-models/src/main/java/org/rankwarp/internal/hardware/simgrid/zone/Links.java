package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;

/** Numbers a platform's links. It grows only while the platform is read. */
public final class Links {
    private static final int MOST_LINKS = 1 << 29;

    private final List<LinkGroup> groups = new ArrayList<>();
    private int count;
    private double largestBandwidthBytesPerS;

    public LinkGroup addOne(String name, String tier, LinkQuality quality) {
        return add(1, quality, tier, name, null);
    }

    LinkGroup add(long links, LinkQuality quality, String tier, String name, @Nullable ClusterZone owner) {
        if (links > MOST_LINKS - count) {
            throw new InputException("a platform may have at most " + Quantities.formatCount(MOST_LINKS) + " links");
        }
        LinkGroup group = new LinkGroup(count, (int) links, quality, tier, name, owner);
        groups.add(group);
        count += (int) links;
        largestBandwidthBytesPerS = Math.max(largestBandwidthBytesPerS, quality.bandwidthBytesPerS());
        return group;
    }

    public int count() {
        return count;
    }

    public double largestBandwidthBytesPerS() {
        return largestBandwidthBytesPerS;
    }

    public LinkGroup groupOf(int link) {
        int low = 0;
        int high = groups.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (groups.get(middle).first() <= link) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return groups.get(low);
    }
}
