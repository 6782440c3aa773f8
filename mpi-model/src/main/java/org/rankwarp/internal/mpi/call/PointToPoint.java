package org.rankwarp.internal.mpi.call;

import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.process.Receipt;

/** Sending, receiving, probing, and completing requests. A request that completes is freed, and its handle invalid. */
public interface PointToPoint {
    int PROC_NULL = -1;
    int ANY_SOURCE = -2;
    int ANY_TAG = -1;
    int REQUEST_NULL = 0x2c000000;

    @MpiFunction("MPI_Send")
    void send(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Ssend")
    void ssend(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Isend")
    int isend(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Issend")
    int issend(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Recv")
    Receipt recv(Memory buffer, int count, int type, int source, int tag, int comm);

    @MpiFunction("MPI_Irecv")
    int irecv(Memory buffer, int count, int type, int source, int tag, int comm);

    @MpiFunction("MPI_Probe")
    Receipt probe(int source, int tag, int comm);

    @MpiFunction("MPI_Wait")
    Receipt waitFor(int request);

    @MpiFunction("MPI_Cancel")
    void cancel(int request);
}
