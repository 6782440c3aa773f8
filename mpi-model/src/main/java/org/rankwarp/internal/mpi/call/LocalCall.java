package org.rankwarp.internal.mpi.call;

import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.error.MpiError;

/** The frame of a function that neither waits nor is called often, and so can afford a lambda. */
public final class LocalCall {
    private LocalCall() {}

    /** Errors go to the handler of MPI_COMM_WORLD. */
    public static <T extends @Nullable Object> T get(String function, Function<MpiRank, T> body) {
        return get(function, Communicator.WORLD, (rank, _) -> body.apply(rank));
    }

    public static <T extends @Nullable Object> T get(
            String function, int comm, BiFunction<MpiRank, Communicator, T> body) {
        MpiRank rank = MpiRank.enter(function);
        try {
            return body.apply(rank, rank.communicator(comm));
        } catch (MpiError e) {
            // A callback may have made calls of its own.
            rank.process().enter(function);
            throw rank.raise(comm, e);
        }
    }

    public static void run(String function, Consumer<MpiRank> body) {
        run(function, Communicator.WORLD, (rank, _) -> body.accept(rank));
    }

    public static void run(String function, int comm, BiConsumer<MpiRank, Communicator> body) {
        get(function, comm, (rank, on) -> {
            body.accept(rank, on);
            return on;
        });
    }
}
