package org.rankwarp.internal.mpi.call.pointtopoint;

import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.PointToPoint;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.process.Envelope;

/** What the handle that a matched probe returns stands for. */
record ClaimedMessage(Envelope envelope, int comm, Communicator on) {
    /** Begins to receive a message, and frees its handle. */
    static BufferReceive receive(MpiRank rank, Memory buffer, int count, int type, int message) {
        if (message == PointToPoint.MESSAGE_NO_PROC) {
            return Transfer.incoming(
                            rank, buffer, count, type, PointToPoint.PROC_NULL, PointToPoint.ANY_TAG, Communicator.WORLD)
                    .receive(rank.process());
        }
        if (!(rank.handles().find(message) instanceof ClaimedMessage(Envelope envelope, int comm, Communicator on))) {
            throw rank.raise(
                    Communicator.WORLD, new MpiError(ErrorClass.REQUEST, "the message is null or has been received"));
        }
        Datatype layout;
        try {
            layout = Transfer.receivable(rank, buffer, count, type, envelope.source());
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
        rank.handles().remove(message);
        rank.process().settle();
        BufferReceive receive =
                new BufferReceive(new Transfer(buffer, count, layout, envelope.source(), envelope.tag(), comm, on));
        receive.postFor(rank.process(), envelope);
        return receive;
    }
}
