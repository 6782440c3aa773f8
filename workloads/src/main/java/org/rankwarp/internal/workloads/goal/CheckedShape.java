package org.rankwarp.internal.workloads.goal;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.program.GraphShape;

/**
 * A shape that has no cycle.
 *
 * @param sendsAtOnce the most sends that lie equally deep in the graph, and so may start together
 */
record CheckedShape(GraphShape shape, int sendsAtOnce) {
    /** Releases the operations level by level. Returns null if some are never released. */
    static @Nullable CheckedShape of(GraphShape shape) {
        int count = shape.operationCount();
        int[] signalsSeen = new int[count];
        int[] released = new int[count];
        int releasedCount = 0;
        for (int operation = 0; operation < count; operation++) {
            if (shape.dependencyCount(operation) == 0) {
                released[releasedCount++] = operation;
            }
        }
        int sendsAtOnce = 0;
        int next = 0;
        while (next < releasedCount) {
            int sends = 0;
            int levelEnd = releasedCount;
            while (next < levelEnd) {
                int operation = released[next++];
                sends += shape.kind(operation) == GraphShape.SEND ? 1 : 0;
                for (int edge = shape.firstStartEdge(operation); edge < shape.edgeLimit(operation); edge++) {
                    int dependent = shape.dependent(edge);
                    if (++signalsSeen[dependent] == shape.dependencyCount(dependent)) {
                        released[releasedCount++] = dependent;
                    }
                }
            }
            sendsAtOnce = Math.max(sendsAtOnce, sends);
        }
        return releasedCount == count ? new CheckedShape(shape, sendsAtOnce) : null;
    }
}
