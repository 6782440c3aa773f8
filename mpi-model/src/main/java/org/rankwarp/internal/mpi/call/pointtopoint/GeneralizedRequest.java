package org.rankwarp.internal.mpi.call.pointtopoint;

import org.rankwarp.internal.mpi.call.Requests;
import org.rankwarp.internal.mpi.process.RankProcess;
import org.rankwarp.internal.mpi.process.Receipt;
import org.rankwarp.internal.mpi.process.Request;

/** A request that the program itself completes. */
final class GeneralizedRequest extends Request {
    private final Requests.Callbacks callbacks;
    private boolean abandoned;

    GeneralizedRequest(Requests.Callbacks callbacks) {
        this.callbacks = callbacks;
    }

    /** After MPI_Request_free the handle lives on, for MPI_Grequest_complete. */
    void abandon() {
        abandoned = true;
    }

    boolean isAbandoned() {
        return abandoned;
    }

    void free() {
        callbacks.free();
    }

    @Override
    public Receipt finish() {
        return callbacks.query();
    }

    @Override
    public boolean cancel(RankProcess process) {
        callbacks.cancel(isComplete());
        return true;
    }

    @Override
    public String describe() {
        return "a generalised request";
    }
}
