package org.rankwarp.internal.mpi.call.pointtopoint;

import java.util.Objects;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.PointToPoint;
import org.rankwarp.internal.mpi.call.RequestHandle;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Packing;
import org.rankwarp.internal.mpi.datatype.Predefined;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.process.Envelope;
import org.rankwarp.internal.mpi.process.RankProcess;
import org.rankwarp.internal.mpi.process.Receipt;
import org.rankwarp.internal.mpi.process.Request;
import org.rankwarp.internal.mpi.process.Send;

/** Checks the arguments of point-to-point calls, and turns them into requests. */
public final class PointToPointCalls implements PointToPoint {
    static final Receipt FROM_NOBODY = new Receipt(PROC_NULL, ANY_TAG, 0, 0, false);

    @Override
    public void send(Memory buffer, int count, int type, int target, int tag, int comm) {
        MpiRank rank = MpiRank.enter("MPI_Send");
        rank.process().await(startSend(rank, buffer, count, type, target, tag, comm, false, true));
    }

    @Override
    public void ssend(Memory buffer, int count, int type, int target, int tag, int comm) {
        MpiRank rank = MpiRank.enter("MPI_Ssend");
        rank.process().await(startSend(rank, buffer, count, type, target, tag, comm, true, true));
    }

    @Override
    public int isend(Memory buffer, int count, int type, int target, int tag, int comm) {
        MpiRank rank = MpiRank.enter("MPI_Isend");
        return rank.handles()
                .add(new RequestHandle(startSend(rank, buffer, count, type, target, tag, comm, false, false), comm));
    }

    @Override
    public int issend(Memory buffer, int count, int type, int target, int tag, int comm) {
        MpiRank rank = MpiRank.enter("MPI_Issend");
        return rank.handles()
                .add(new RequestHandle(startSend(rank, buffer, count, type, target, tag, comm, true, false), comm));
    }

    @Override
    public Receipt recv(Memory buffer, int count, int type, int source, int tag, int comm) {
        MpiRank rank = MpiRank.enter("MPI_Recv");
        return complete(rank, startReceive(rank, buffer, count, type, source, tag, comm), comm);
    }

    @Override
    public int irecv(Memory buffer, int count, int type, int source, int tag, int comm) {
        MpiRank rank = MpiRank.enter("MPI_Irecv");
        return rank.handles().add(new RequestHandle(startReceive(rank, buffer, count, type, source, tag, comm), comm));
    }

    @Override
    public Receipt probe(int source, int tag, int comm) {
        MpiRank rank = MpiRank.enter("MPI_Probe");
        int context;
        try {
            context = checked(rank, source, tag, comm, true).shared().context();
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
        if (source == PROC_NULL) {
            return FROM_NOBODY;
        }
        RankProcess process = rank.process();
        process.catchUp();
        while (true) {
            Envelope found = process.mailbox().peek(context, Math.max(source, Entry.ANY), tag);
            if (found != null) {
                return found.receipt();
            }
            process.parkForMail(new Request() {
                @Override
                public String describe() {
                    return PointToPointCalls.describe("source", source, tag, comm);
                }
            });
        }
    }

    @Override
    public Receipt waitFor(int request) {
        MpiRank rank = MpiRank.enter("MPI_Wait");
        if (request == REQUEST_NULL) {
            return Receipt.EMPTY;
        }
        RequestHandle handle = requestOf(rank, request);
        rank.handles().remove(request);
        return complete(rank, handle.request(), handle.comm());
    }

    @Override
    public void cancel(int request) {
        MpiRank rank = MpiRank.enter("MPI_Cancel");
        RequestHandle handle = requestOf(rank, request);
        if (!handle.request().cancel(rank.process()) && !handle.request().isComplete()) {
            throw rank.raise(handle.comm(), new MpiError(ErrorClass.REQUEST, "this request cannot be cancelled"));
        }
    }

    static String describe(String role, int peer, int tag, int comm) {
        String name = switch (comm) {
            case Communicator.WORLD -> "MPI_COMM_WORLD";
            case Communicator.SELF -> "MPI_COMM_SELF";
            default -> "communicator " + comm;
        };
        return role + " " + (peer == ANY_SOURCE ? "any" : peer) + ", tag " + (tag == ANY_TAG ? "any" : tag) + ", on "
                + name;
    }

    private static RequestHandle requestOf(MpiRank rank, int request) {
        try {
            return rank.object(request, RequestHandle.class, ErrorClass.REQUEST);
        } catch (MpiError e) {
            throw rank.raise(Communicator.WORLD, e);
        }
    }

    private static Receipt complete(MpiRank rank, Request request, int comm) {
        rank.process().await(request);
        Receipt receipt = request.finish();
        if (receipt.error() != 0) {
            ErrorClass failure = Objects.requireNonNullElse(ErrorClass.withCode(receipt.error()), ErrorClass.OTHER);
            throw rank.raise(comm, new MpiError(failure, failure.text() + " (" + request.describe() + ")"));
        }
        return receipt;
    }

    private static Request startSend(
            MpiRank rank,
            Memory buffer,
            int count,
            int type,
            int target,
            int tag,
            int comm,
            boolean synchronous,
            boolean blocking) {
        RankProcess process = rank.process();
        process.settle();
        try {
            Communicator on = checked(rank, target, tag, comm, false);
            Datatype layout = typeOf(rank, count, type);
            if (target == PROC_NULL) {
                Request nothing = new Request();
                nothing.complete(process);
                return nothing;
            }
            byte[] packed = buffer.holdsData() ? Packing.pack(buffer, count, layout) : null;
            Envelope envelope = new Envelope(on.shared().context(), on.rank(), tag, layout.sizeBytes(count), packed);
            Send send = new Send(envelope, on.shared().peersOf(process.number()).member(target)) {
                @Override
                public String describe() {
                    return PointToPointCalls.describe("destination", target, tag, comm);
                }
            };
            send.start(process, synchronous, blocking);
            return send;
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
    }

    private static Request startReceive(
            MpiRank rank, Memory buffer, int count, int type, int source, int tag, int comm) {
        rank.process().settle();
        try {
            Communicator on = checked(rank, source, tag, comm, true);
            BufferReceive receive = new BufferReceive(buffer, count, typeOf(rank, count, type), source, tag, comm);
            if (source == PROC_NULL) {
                receive.complete(rank.process());
            } else {
                receive.post(rank.process(), on.shared().context(), Math.max(source, Entry.ANY), tag);
            }
            return receive;
        } catch (MpiError e) {
            throw rank.raise(comm, e);
        }
    }

    private static Communicator checked(MpiRank rank, int peer, int tag, int comm, boolean wildcards) {
        Communicator on = rank.communicator(comm);
        int size = on.shared().peersOf(rank.process().number()).size();
        if (peer >= size || peer < (wildcards ? ANY_SOURCE : PROC_NULL)) {
            throw new MpiError(ErrorClass.RANK, "there is no rank " + peer + " among " + size);
        }
        if (tag < (wildcards ? ANY_TAG : 0)) {
            throw new MpiError(ErrorClass.TAG, "the tag " + tag + " is negative");
        }
        return on;
    }

    private static Datatype typeOf(MpiRank rank, int count, int type) {
        if (count < 0) {
            throw new MpiError(ErrorClass.COUNT, "the count " + count + " is negative");
        }
        Predefined named = Predefined.withHandle(type);
        return named != null ? named.type() : rank.object(type, Datatype.class, ErrorClass.TYPE);
    }
}
