package org.rankwarp.internal.mpi.tool;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.MpiFunction;
import org.rankwarp.internal.mpi.call.MpiRank;

/** Makes sense of intercepted calls, and remembers what it has found out about each function. Thread-safe. */
public final class Calls {
    private final Map<Method, Known> functions = new ConcurrentHashMap<>();

    private record Known(String name, Pattern pattern) {}

    public Call of(MpiRank rank, Method function, @Nullable Object[] arguments) {
        Known known = functions.computeIfAbsent(function, _ -> {
            String name = function.getAnnotation(MpiFunction.class).value()[0];
            return new Known(name, Pattern.of(name));
        });
        return new Call(rank, known.name, known.pattern, new Arguments(arguments));
    }
}
