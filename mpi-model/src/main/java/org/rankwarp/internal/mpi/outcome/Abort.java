package org.rankwarp.internal.mpi.outcome;

/**
 * Why a program ended the run.
 *
 * @param reason completes the sentence "rank N ...", and may hold a stack trace
 */
public record Abort(int rank, int code, long timePs, String reason) {
    public String describe() {
        return "rank " + rank + " " + reason;
    }
}
