package org.rankwarp.internal.mpi.call.pointtopoint;

import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Packing;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.process.Envelope;
import org.rankwarp.internal.mpi.process.Receipt;
import org.rankwarp.internal.mpi.process.Receive;

/** A receive into a program's buffer. A message that is too long fills the buffer, and fails the wait. */
final class BufferReceive extends Receive {
    private final Memory buffer;
    private final int count;
    private final Datatype type;
    private final int source;
    private final int tag;
    private final int comm;
    private Receipt receipt = PointToPointCalls.FROM_NOBODY;

    BufferReceive(Memory buffer, int count, Datatype type, int source, int tag, int comm) {
        this.buffer = buffer;
        this.count = count;
        this.type = type;
        this.source = source;
        this.tag = tag;
        this.comm = comm;
    }

    @Override
    protected void take(Envelope envelope) {
        receipt = envelope.receipt();
        long roomBytes = type.sizeBytes(count);
        if (envelope.sizeBytes() > roomBytes) {
            receipt = receipt.withSizeBytes(roomBytes).withError(ErrorClass.TRUNCATE.code());
        }
        if (envelope.contents() instanceof byte[] packed) {
            try {
                Packing.unpack(packed, buffer, count, type);
            } catch (MpiError e) {
                receipt = receipt.withError(e.errorClass().code());
            }
        }
    }

    @Override
    public Receipt finish() {
        return isCancelled() ? Receipt.CANCELLED : receipt;
    }

    @Override
    public String describe() {
        return PointToPointCalls.describe("source", source, tag, comm);
    }
}
