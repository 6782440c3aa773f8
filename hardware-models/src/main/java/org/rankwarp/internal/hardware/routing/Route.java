package org.rankwarp.internal.hardware.routing;

import java.util.Arrays;
import org.rankwarp.internal.kernel.time.Time;

/** The links that one transfer loads, and its latency. A buffer that its owner reuses. */
public final class Route {
    /** The weight of a link that carries every byte once. It divides into halves, thirds, sixteenths and twentieths. */
    public static final int FULL_WEIGHT = 240;

    private int[] links = new int[32];
    private int[] weights = new int[32];
    private int hopCount;
    private long latencyPs;
    private double share = 1;
    private double boundBytesPerS = Double.POSITIVE_INFINITY;
    private int[] pipes = {};
    private double[] pipeTriggersBytesPerS = {};
    private int pipeCount;

    public void clear() {
        hopCount = 0;
        latencyPs = 0;
        share = 1;
        boundBytesPerS = Double.POSITIVE_INFINITY;
        pipeCount = 0;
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
        if (hopCount + 1 == links.length) {
            links = Arrays.copyOf(links, 2 * hopCount);
            weights = Arrays.copyOf(weights, 2 * hopCount);
        }
        links[hopCount] = link;
        weights[hopCount++] = weight;
    }

    /** Adds that many hops, each of which the caller must {@link #set}, and returns the first. */
    public int extend(int hops) {
        int first = hopCount;
        hopCount += hops;
        if (hopCount >= links.length) {
            links = Arrays.copyOf(links, 2 * hopCount);
            weights = Arrays.copyOf(weights, 2 * hopCount);
        }
        return first;
    }

    public void set(int hop, int link, int weight) {
        links[hop] = link;
        weights[hop] = weight;
    }

    public void addLatency(long ps) {
        latencyPs = Time.plus(latencyPs, ps);
    }

    void setLatency(long ps) {
        latencyPs = ps;
    }

    /** Takes a link off the route, and leaves the latency. */
    void drop(int hop) {
        hopCount--;
        System.arraycopy(links, hop + 1, links, hop, hopCount - hop);
        System.arraycopy(weights, hop + 1, weights, hop, hopCount - hop);
    }

    /** Transfers that compete for a link get rates in proportion to their shares. */
    public void setShare(double relativeShare) {
        share = relativeShare;
    }

    /** Keeps the transfer's rate at or below this, as a window does, or a link that limits each transfer alone. */
    public void limitRate(double bytesPerS) {
        boundBytesPerS = Math.min(boundBytesPerS, bytesPerS);
    }

    /**
     * Crosses a pipe: a link that limits each transfer alone, but holds all its transfers to one level (rate divided by
     * share) as soon as one of them reaches its trigger rate. The caller limits the rate as well. Only the exact
     * network looks at pipes.
     *
     * @param triggerBytesPerS infinite if this transfer can be held, but holds no other
     */
    public void crossPipe(int link, double triggerBytesPerS) {
        if (pipeCount == pipes.length) {
            pipes = Arrays.copyOf(pipes, 2 * pipeCount + 2);
            pipeTriggersBytesPerS = Arrays.copyOf(pipeTriggersBytesPerS, pipes.length);
        }
        pipes[pipeCount] = link;
        pipeTriggersBytesPerS[pipeCount++] = triggerBytesPerS;
    }

    public double share() {
        return share;
    }

    public double boundBytesPerS() {
        return boundBytesPerS;
    }

    public int pipeCount() {
        return pipeCount;
    }

    public int pipe(int index) {
        return pipes[index];
    }

    public double pipeTriggerBytesPerS(int index) {
        return pipeTriggersBytesPerS[index];
    }

    /** The buffer itself, for an owner that renumbers the links. It has room for one more. */
    public int[] links() {
        return links;
    }

    /** The buffer itself. */
    public int[] weights() {
        return weights;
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
