package org.rankwarp.internal.mpi.tool;

import org.rankwarp.internal.input.LetterCase;

/** How a function uses its buffers. Blocking, nonblocking, persistent, v and w forms share a pattern. */
enum Pattern {
    SEND("i?[bsr]?send(_init)?"),
    RECEIVE("i?m?recv(_init)?"),
    SENDRECV("sendrecv"),
    REPLACE("sendrecv_replace"),
    BCAST("i?bcast"),
    GATHER("i?gatherv?"),
    SCATTER("i?scatterv?"),
    ALLGATHER("i?allgatherv?"),
    ALLTOALL("i?alltoall[vw]?"),
    NEIGHBOR_ALLGATHER("i?neighbor_allgatherv?"),
    NEIGHBOR_ALLTOALL("i?neighbor_alltoall[vw]?"),
    REDUCE("i?reduce"),
    ALLREDUCE("i?(allreduce|scan)"),
    EXSCAN("i?exscan"),
    REDUCE_SCATTER("i?reduce_scatter(_block)?"),
    REDUCE_LOCAL("reduce_local"),
    PUT("r?(put|accumulate)"),
    GET("r?get"),
    GET_ACCUMULATE("r?get_accumulate"),
    ATOMIC("fetch_and_op|compare_and_swap"),
    PACK("pack(_external)?"),
    UNPACK("unpack(_external)?"),
    START("start(all)?"),
    NONE(".*");

    private final String names;

    Pattern(String names) {
        this.names = names;
    }

    static Pattern of(String function) {
        String name = function.substring("MPI_".length()).transform(LetterCase.LOWER);
        for (Pattern pattern : values()) {
            if (name.matches(pattern.names)) {
                return pattern;
            }
        }
        return NONE;
    }

    boolean isPointToPoint() {
        return this == SEND || this == RECEIVE || this == SENDRECV || this == REPLACE;
    }

    boolean isCollective() {
        return isRooted() || isReduction() || isNeighborly() || this == ALLGATHER || this == ALLTOALL;
    }

    boolean isRooted() {
        return this == BCAST || this == GATHER || this == SCATTER || this == REDUCE;
    }

    boolean isReduction() {
        return this == REDUCE || this == ALLREDUCE || this == EXSCAN || this == REDUCE_SCATTER;
    }

    boolean isNeighborly() {
        return this == NEIGHBOR_ALLGATHER || this == NEIGHBOR_ALLTOALL;
    }
}
