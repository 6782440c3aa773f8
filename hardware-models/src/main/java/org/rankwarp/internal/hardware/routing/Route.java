package org.rankwarp.internal.hardware.routing;

import java.util.Arrays;
import org.rankwarp.internal.kernel.time.Time;

/** The links that one transfer loads, and its latency. A buffer that its owner reuses. */
public final class Route {
    /** The weight of a link that carries every byte once. It divides into halves, thirds, sixteenths and twentieths. */
    public static final int FULL_WEIGHT = 240;

    private int[] links = new int[16];
    private int[] weights = new int[16];
    private int hopCount;
    private long latencyPs;

    public void clear() {
        hopCount = 0;
        latencyPs = 0;
    }

    /** Crosses a link with all of the transfer's bytes. */
    public void cross(int link, long linkLatencyPs) {
        load(link, FULL_WEIGHT);
        addLatency(linkLatencyPs);
    }

    /** Puts {@code weight / FULL_WEIGHT} of the bytes on a link, at no latency. A link may be loaded more than once. */
    public void load(int link, int weight) {
        if (weight == 0) {
            return;
        }
        if (hopCount == links.length) {
            links = Arrays.copyOf(links, 2 * hopCount);
            weights = Arrays.copyOf(weights, 2 * hopCount);
        }
        links[hopCount] = link;
        weights[hopCount++] = weight;
    }

    public void addLatency(long ps) {
        latencyPs = Time.plus(latencyPs, ps);
    }

    public int hopCount() {
        return hopCount;
    }

    public int link(int hop) {
        return links[hop];
    }

    public int weight(int hop) {
        return weights[hop];
    }

    public long latencyPs() {
        return latencyPs;
    }
}
