package org.rankwarp.internal.mpi.call.pointtopoint;

import java.util.ArrayDeque;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.PointToPoint;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.process.RankProcess;
import org.rankwarp.internal.mpi.process.Receipt;
import org.rankwarp.internal.mpi.process.Request;
import org.rankwarp.internal.mpi.process.Send;

/** The account of a rank's attached buffer. A message holds its share until a standard send of it would be complete. */
final class SendBuffer {
    private final PointToPoint.Detached storage;
    private final ArrayDeque<Send> sends = new ArrayDeque<>();
    private long usedBytes;

    SendBuffer(PointToPoint.Detached storage) {
        this.storage = storage;
    }

    /** The request is complete at once, and cancelling it withdraws the message. */
    Request send(MpiRank rank, Transfer transfer, boolean blocking) {
        RankProcess process = rank.process();
        reserve(rank, transfer);
        Send send = transfer.dispatch(rank, false, blocking);
        send.whenComplete(() -> usedBytes -= transfer.sizeBytes() + PointToPoint.BSEND_OVERHEAD);
        while (!sends.isEmpty() && sends.getFirst().isComplete()) {
            sends.removeFirst();
        }
        sends.add(send);
        send.awaitStart(process);
        Request copied = new Request() {
            @Override
            public boolean cancel(RankProcess owner) {
                return send.cancel(owner);
            }

            @Override
            public Receipt finish() {
                return send.finish();
            }
        };
        process.settle();
        copied.complete(process);
        return copied;
    }

    PointToPoint.Detached drain(RankProcess process) {
        for (Send send : sends) {
            process.await(send);
        }
        return storage;
    }

    private void reserve(MpiRank rank, Transfer transfer) {
        if (transfer.sizeBytes() > roomBytes()) {
            // The program may be ahead of sends that are over by its clock.
            rank.process().catchUp();
        }
        if (transfer.sizeBytes() > roomBytes()) {
            throw transfer.raise(
                    rank,
                    new MpiError(
                            ErrorClass.BUFFER,
                            "a message of " + transfer.sizeBytes() + " bytes and MPI_BSEND_OVERHEAD do not fit in the "
                                    + (storage.sizeBytes() - usedBytes) + " free bytes of the attached buffer"));
        }
        usedBytes += transfer.sizeBytes() + PointToPoint.BSEND_OVERHEAD;
    }

    private long roomBytes() {
        return storage.sizeBytes() - usedBytes - PointToPoint.BSEND_OVERHEAD;
    }
}
