package org.rankwarp.internal.mpi.call;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.process.Receipt;

/** Sending, receiving and probing. {@link Requests} completes what these functions begin. */
public interface PointToPoint {
    int PROC_NULL = -1;
    int ANY_SOURCE = -2;
    int ANY_TAG = -1;
    int REQUEST_NULL = 0x2c000000;
    int MESSAGE_NULL = 0x2c000000;
    int MESSAGE_NO_PROC = 0x6c000000;

    /** The bytes of the attached buffer that a message takes beside its data. */
    int BSEND_OVERHEAD = 96;

    /** What a matched probe has taken out of matching: a message's handle, and its status. */
    record Matched(int message, Receipt status) {}

    @MpiFunction("MPI_Send")
    void send(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Bsend")
    void bsend(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Ssend")
    void ssend(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Rsend")
    void rsend(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Isend")
    int isend(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Ibsend")
    int ibsend(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Issend")
    int issend(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Irsend")
    int irsend(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Send_init")
    int sendInit(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Bsend_init")
    int bsendInit(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Ssend_init")
    int ssendInit(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Rsend_init")
    int rsendInit(Memory buffer, int count, int type, int target, int tag, int comm);

    @MpiFunction("MPI_Recv")
    Receipt recv(Memory buffer, int count, int type, int source, int tag, int comm);

    @MpiFunction("MPI_Irecv")
    int irecv(Memory buffer, int count, int type, int source, int tag, int comm);

    @MpiFunction("MPI_Recv_init")
    int recvInit(Memory buffer, int count, int type, int source, int tag, int comm);

    @MpiFunction("MPI_Sendrecv")
    Receipt sendrecv(
            Memory sendBuffer,
            int sendCount,
            int sendType,
            int target,
            int sendTag,
            Memory receiveBuffer,
            int receiveCount,
            int receiveType,
            int source,
            int receiveTag,
            int comm);

    @MpiFunction("MPI_Sendrecv_replace")
    Receipt sendrecvReplace(
            Memory buffer, int count, int type, int target, int sendTag, int source, int receiveTag, int comm);

    @MpiFunction("MPI_Probe")
    Receipt probe(int source, int tag, int comm);

    /** Null if there is no such message yet. */
    @MpiFunction("MPI_Iprobe")
    @Nullable
    Receipt iprobe(int source, int tag, int comm);

    @MpiFunction("MPI_Mprobe")
    Matched mprobe(int source, int tag, int comm);

    /** Null if there is no such message yet. */
    @MpiFunction("MPI_Improbe")
    @Nullable
    Matched improbe(int source, int tag, int comm);

    @MpiFunction("MPI_Mrecv")
    Receipt mrecv(Memory buffer, int count, int type, int message);

    @MpiFunction("MPI_Imrecv")
    int imrecv(Memory buffer, int count, int type, int message);

    @MpiFunction("MPI_Buffer_attach")
    void bufferAttach(Memory buffer, int sizeBytes);

    /** Waits until the buffered messages have left. Without a buffer the result is empty, and of size 0. */
    @MpiFunction("MPI_Buffer_detach")
    Detached bufferDetach();

    /** What was given to {@link #bufferAttach}. */
    record Detached(Memory buffer, int sizeBytes) {}
}
