package org.rankwarp.internal.hardware.network.flow;

import org.rankwarp.internal.hardware.network.TimeQueue;
import org.rankwarp.internal.kernel.time.Time;

/**
 * Flows by the time at which their next transfer ends. Rates change far more often than transfers end, so a flow whose
 * end moves later stays where it is until it comes to the front.
 */
final class FlowEnds {
    private final WaterLevels water;
    private final TimeQueue queue = new TimeQueue();

    FlowEnds(WaterLevels water) {
        this.water = water;
    }

    void set(Flow flow, long endPs) {
        flow.endPs = endPs;
        if (endPs < flow.queuedPs) {
            requeue(flow);
        }
    }

    /** The earliest end, or {@link Time#NEVER}. */
    long earliestPs() {
        long earliestPs = queue.earliestPs();
        for (; earliestPs != Time.NEVER && first().endPs != earliestPs; earliestPs = queue.earliestPs()) {
            requeue(first());
        }
        return earliestPs;
    }

    /** Removes the flow whose end {@link #earliestPs} has just returned. */
    Flow takeEarliest() {
        Flow flow = first();
        queue.remove(flow.bundle);
        flow.queuedPs = Time.NEVER;
        return flow;
    }

    /** Setting first the queued time and then the end of each bundle, in this order, gives an equal queue. */
    int[] bundlesInOrder() {
        return queue.inOrder();
    }

    private Flow first() {
        return water.flow(queue.first());
    }

    private void requeue(Flow flow) {
        if (flow.queuedPs != Time.NEVER) {
            queue.remove(flow.bundle);
        }
        flow.queuedPs = flow.endPs;
        queue.add(flow.endPs, flow.bundle);
    }
}
