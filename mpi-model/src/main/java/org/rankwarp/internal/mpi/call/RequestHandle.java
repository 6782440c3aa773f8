package org.rankwarp.internal.mpi.call;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.process.Receipt;
import org.rankwarp.internal.mpi.process.Request;

/** What a request's handle stands for. Its errors go to the handler of {@link #comm}. */
public final class RequestHandle {
    private final int comm;
    private final @Nullable Supplier<Request> starter;
    private @Nullable Request request;
    private @Nullable Receipt status;

    public RequestHandle(Request request, int comm) {
        this(request, null, comm);
    }

    private RequestHandle(@Nullable Request request, @Nullable Supplier<Request> starter, int comm) {
        this.request = request;
        this.starter = starter;
        this.comm = comm;
    }

    /**
     * Gives a request the handle that a nonblocking function returns. Its {@link Request#finish} runs once, in the
     * program, and may throw an MpiError.
     */
    public static int register(MpiRank rank, Request request, int comm) {
        return rank.handles().add(new RequestHandle(request, comm));
    }

    /** An inactive request, which calls the starter at every MPI_Start. */
    public static RequestHandle persistent(Supplier<Request> starter, int comm) {
        return new RequestHandle(null, starter, comm);
    }

    public int comm() {
        return comm;
    }

    public boolean isPersistent() {
        return starter != null;
    }

    public boolean isActive() {
        return request != null;
    }

    /** Only while it is active. */
    public Request request() {
        return Objects.requireNonNull(request);
    }

    /** The status of a complete request. */
    public Receipt status() {
        if (status == null) {
            status = request().finish();
        }
        return status;
    }

    public void forgetStatus() {
        status = null;
    }

    /** Only for an inactive persistent request. */
    public void start() {
        request = Objects.requireNonNull(starter).get();
    }

    public void deactivate() {
        request = null;
        status = null;
    }
}
