package org.rankwarp.internal.mpi.call.pointtopoint;

import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.DatatypeHandle;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.PointToPoint;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Packing;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.process.Envelope;
import org.rankwarp.internal.mpi.process.RankProcess;
import org.rankwarp.internal.mpi.process.Request;
import org.rankwarp.internal.mpi.process.Send;

/** The checked arguments of a send or a receive. It outlives the handles of its datatype and communicator. */
record Transfer(Memory buffer, int count, Datatype type, int peer, int tag, int comm, Communicator on) {
    static Transfer outgoing(MpiRank rank, Memory buffer, int count, int type, int target, int tag, int comm) {
        try {
            Communicator on = checkAddress(rank, target, tag, comm, false);
            Datatype layout = DatatypeHandle.committed(rank, count, type);
            if (target != PointToPoint.PROC_NULL && buffer.holdsData()) {
                Packing.checkFits(buffer, count, layout);
            }
            return new Transfer(buffer, count, layout, target, tag, comm, on);
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
    }

    static Transfer incoming(MpiRank rank, Memory buffer, int count, int type, int source, int tag, int comm) {
        try {
            Communicator on = checkAddress(rank, source, tag, comm, true);
            return new Transfer(buffer, count, receivable(rank, buffer, count, type, source), source, tag, comm, on);
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
    }

    /** A count beyond the end of a buffer is harmless until so long a message comes, so it passes here. */
    static Datatype receivable(MpiRank rank, Memory buffer, int count, int type, int source) {
        Datatype layout = DatatypeHandle.committed(rank, count, type);
        if (layout.sizeBytes(count) > 0 && source != PointToPoint.PROC_NULL && buffer.holdsData()) {
            buffer.checkWritable();
            if (buffer.sizeBytes() == 0) {
                Packing.checkFits(buffer, count, layout);
            }
        }
        return layout;
    }

    static Communicator checkAddress(MpiRank rank, int peer, int tag, int comm, boolean wildcards) {
        Communicator on = rank.communicator(comm);
        int size = on.shared().peersOf(rank.process().number()).size();
        if (peer >= size || peer < (wildcards ? PointToPoint.ANY_SOURCE : PointToPoint.PROC_NULL)) {
            throw new MpiError(ErrorClass.RANK, "there is no rank " + peer + " among " + size);
        }
        if (tag < (wildcards ? PointToPoint.ANY_TAG : 0)) {
            throw new MpiError(ErrorClass.TAG, "the tag " + tag + " is negative");
        }
        return on;
    }

    static String describe(String role, int peer, int tag, int comm) {
        String name = switch (comm) {
            case Communicator.WORLD -> "MPI_COMM_WORLD";
            case Communicator.SELF -> "MPI_COMM_SELF";
            default -> "communicator " + comm;
        };
        return role + " " + (peer == PointToPoint.ANY_SOURCE ? "any" : peer) + ", tag "
                + (tag == PointToPoint.ANY_TAG ? "any" : tag) + ", on " + name;
    }

    long sizeBytes() {
        return type.sizeBytes(count);
    }

    /** Runs the communicator's handler, and returns the error to throw. */
    MpiError raise(MpiRank rank, MpiError error) {
        on.handler().handle(rank, comm, error);
        return error;
    }

    Request send(MpiRank rank, boolean synchronous, boolean blocking) {
        if (peer != PointToPoint.PROC_NULL) {
            return dispatch(rank, synchronous, blocking);
        }
        rank.process().settle();
        Request nothing = new Request();
        nothing.complete(rank.process());
        return nothing;
    }

    /** Sends to a peer that is not MPI_PROC_NULL. */
    Send dispatch(MpiRank rank, boolean synchronous, boolean blocking) {
        RankProcess process = rank.process();
        process.settle();
        int target = on.shared().peersOf(process.number()).member(peer);
        Send send = new Send(envelope(rank), target) {
            @Override
            public String describe() {
                return Transfer.describe("destination", peer, tag, comm);
            }
        };
        send.start(process, synchronous, blocking);
        return send;
    }

    BufferReceive receive(RankProcess process) {
        process.settle();
        BufferReceive receive = new BufferReceive(this);
        if (peer == PointToPoint.PROC_NULL) {
            receive.complete(process);
        } else {
            receive.post(process, on.shared().context(), Math.max(peer, Entry.ANY), tag);
        }
        return receive;
    }

    private Envelope envelope(MpiRank rank) {
        try {
            byte[] packed = buffer.holdsData() ? Packing.pack(buffer, count, type) : null;
            return new Envelope(on.shared().context(), on.rank(), tag, sizeBytes(), packed);
        } catch (MpiError e) {
            throw raise(rank, e);
        }
    }
}
