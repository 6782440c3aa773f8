package org.rankwarp.internal.simulator.report;

import java.lang.reflect.Method;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.MpiFunction;
import org.rankwarp.internal.mpi.call.Tool;
import org.rankwarp.internal.mpi.process.RankProcess;

/**
 * Tells a program's sampled ranks which MPI function they are in. It only reads clocks.
 *
 * @param lanes gives null for a rank that is not sampled
 */
record CallSampler(Activities activities, IntFunction<@Nullable SampledRank> lanes) implements Tool {
    @Override
    public @Nullable Object intercept(Method function, @Nullable Object[] arguments, Supplier<@Nullable Object> rest) {
        RankProcess process = RankProcess.current();
        SampledRank lane = lanes.apply(process.number());
        if (lane == null) {
            return rest.get();
        }
        int activity =
                activities.ofFunction(function.getAnnotation(MpiFunction.class).value()[0]);
        int outer = lane.enter(activity, process.clockPs());
        try {
            return rest.get();
        } finally {
            lane.leave(outer, process.clockPs());
        }
    }
}
