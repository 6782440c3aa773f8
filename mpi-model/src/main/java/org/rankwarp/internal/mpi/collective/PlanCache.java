package org.rankwarp.internal.mpi.collective;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The plans of one communicator. Finding one takes no lock, and a program of ever new shapes does not fill memory. */
public final class PlanCache {
    private static final long WORDS_PER_PLAN = 64;
    private static final long MOST_WORDS = 1 << 23;

    private final Map<CollectiveShape, CollectivePlan> plans = new ConcurrentHashMap<>();
    private long words;

    public @Nullable CollectivePlan find(CollectiveShape shape) {
        return plans.get(shape);
    }

    /** Plans, unless another thread just has. */
    public synchronized CollectivePlan add(CollectiveShape shape, Supplier<CollectivePlan> planner) {
        CollectivePlan plan = plans.get(shape);
        if (plan == null) {
            if (words > MOST_WORDS) {
                plans.clear();
                words = 0;
            }
            plan = planner.get();
            plans.put(shape, plan);
            BlockSizes blocks = shape.blocks();
            words += WORDS_PER_PLAN + (blocks == null ? 0 : blocks.count());
        }
        return plan;
    }
}
