package org.rankwarp.internal.mpi.tool;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import mpi.MPIException;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.Tool;
import org.rankwarp.internal.mpi.error.MpiError;

/** Puts a user's tool into the chain, with one instance for each rank. */
public final class UserTool implements Tool {
    private final Supplier<mpi.Tool> maker;
    private final Calls calls = new Calls();
    private final Map<MpiRank, mpi.Tool> instances = new ConcurrentHashMap<>();

    /** The maker runs in a rank's program, at its first call. */
    public UserTool(Supplier<mpi.Tool> maker) {
        this.maker = maker;
    }

    @Override
    public @Nullable Object intercept(Method function, @Nullable Object[] arguments, Supplier<@Nullable Object> rest) {
        MpiRank rank = MpiRank.current();
        mpi.Tool tool = instances.get(rank);
        if (tool == null) {
            // Not computeIfAbsent: a constructor may wait, and the map would stay locked.
            tool = maker.get();
            instances.put(rank, tool);
        }
        Seen seen = new Seen(calls.of(rank, function, arguments), rest);
        try {
            tool.intercept(seen);
        } catch (MPIException e) {
            if (seen.failure == null) {
                throw new IllegalStateException(
                        "a call of the tool " + tool.getClass().getName() + " failed", e);
            }
        }
        return seen.outcome();
    }

    private static final class Seen implements mpi.Tool.Call {
        private final Call call;
        private final Supplier<@Nullable Object> rest;
        private boolean passed;
        private @Nullable Object result;
        private @Nullable MpiError failure;

        Seen(Call call, Supplier<@Nullable Object> rest) {
            this.call = call;
            this.rest = rest;
        }

        @Override
        public String getName() {
            return call.name();
        }

        @Override
        public long getBytes() {
            return call.sizeBytes();
        }

        @Override
        public int getPeer() {
            return call.peerProcess();
        }

        @Override
        public int getTag() {
            return call.tag();
        }

        @Override
        public void proceed() throws MPIException {
            if (passed) {
                throw new IllegalStateException("a tool passed " + call.name() + " on twice");
            }
            passed = true;
            try {
                result = rest.get();
            } catch (MpiError e) {
                failure = e;
                throw new MPIException(e);
            }
        }

        @Nullable
        Object outcome() {
            if (failure != null) {
                throw failure;
            }
            return passed ? result : rest.get();
        }
    }
}
