package org.rankwarp.internal.workloads.trace;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.node.Processors;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.collective.CollectiveRequest;
import org.rankwarp.internal.mpi.collective.WorldCall;
import org.rankwarp.internal.mpi.program.Call;
import org.rankwarp.internal.mpi.program.CallProgram;

/** Turns records into calls. */
final class CallDecoder implements CallProgram.Reader {
    /** SimGrid's shortest sleep. */
    private static final long LEAST_SLEEP_PS = Time.PS_PER_NS;

    private final RecordCursor record;
    private final CollectiveLine line;
    private final OwnPairs pairs;
    private final CollectivePlanner.Planned collectives;
    private final Placement placement;
    private final Processors processors;
    private final int defaultTypeBytes;
    private @Nullable CollectiveCall alltoallv;

    CallDecoder(Trace trace, CollectivePlanner.Planned collectives, Placement placement, Processors processors) {
        this.record = new RecordCursor(trace.store());
        this.line = new CollectiveLine(record, trace);
        this.pairs = new OwnPairs(line, trace.rankCount(), collectives.largestBytes(), collectives.messageCount());
        this.collectives = collectives;
        this.placement = placement;
        this.processors = processors;
        this.defaultTypeBytes = trace.defaultTypeBytes();
    }

    @Override
    public long read(int rank, long cursor, Call call) {
        Action action = record.open(cursor);
        call.kind = switch (action) {
            case SEND, SSEND -> send(rank, call, Call.Kind.SEND, action == Action.SSEND);
            case ISEND, ISSEND -> send(rank, call, Call.Kind.ISEND, action == Action.ISSEND);
            case RECV -> receive(rank, call, Call.Kind.RECV);
            case IRECV -> receive(rank, call, Call.Kind.IRECV);
            case SEND_RECV -> sendAndReceive(call);
            case WAIT -> request(call, Call.Kind.WAIT);
            case TEST -> request(call, Call.Kind.TEST);
            case WAIT_ALL -> Call.Kind.WAIT_ALL;
            case COMPUTE -> {
                call.durationPs = computePs(rank, record.real());
                yield Call.Kind.COMPUTE;
            }
            case SLEEP -> {
                double seconds = record.real();
                call.durationPs = seconds == 0 ? 0 : Math.max(LEAST_SLEEP_PS, Time.round(seconds * Time.PS_PER_S));
                yield Call.Kind.SLEEP;
            }
            case LINK -> Call.Kind.END;
            default -> collective(rank, call, action);
        };
        return record.cursor();
    }

    private Call.Kind send(int rank, Call call, Call.Kind kind, boolean synchronous) {
        call.source = rank;
        call.destination = record.rankOrTag();
        call.tag = record.rankOrTag();
        call.sizeBytes = bytesOf(record.number());
        call.synchronous = synchronous;
        return kind;
    }

    private Call.Kind receive(int rank, Call call, Call.Kind kind) {
        call.source = record.rankOrTag();
        call.destination = rank;
        call.tag = record.rankOrTag();
        long amount = record.number();
        call.capacityBytes = bytesOf(amount);
        call.probesFirst = amount == Records.PROBED;
        return kind;
    }

    private Call.Kind sendAndReceive(Call call) {
        call.destination = record.rankOrTag();
        call.source = record.rankOrTag();
        call.tag = 0;
        call.sizeBytes = bytesOf(record.number());
        call.capacityBytes = bytesOf(record.number());
        call.synchronous = false;
        return Call.Kind.SEND_RECV;
    }

    private Call.Kind request(Call call, Call.Kind kind) {
        call.source = record.rankOrTag();
        call.destination = record.rankOrTag();
        call.tag = record.rankOrTag();
        return kind;
    }

    private Call.Kind collective(int rank, Call call, Action action) {
        line.open(action);
        call.collectiveIndex = line.planIndex();
        call.durationPs = computePs(rank, line.flops());
        if (action != Action.ALLTOALLV) {
            call.collective = collectives.calls().get(call.collectiveIndex);
            return Call.Kind.COLLECTIVE;
        }
        if (alltoallv == null) {
            alltoallv = new WorldCall(collectives.choices().plan(CollectiveRequest.alltoallv(pairs)));
        }
        pairs.belongTo(rank);
        call.collective = alltoallv;
        return Call.Kind.COLLECTIVE;
    }

    private long bytesOf(long amount) {
        return switch ((int) amount & ((1 << Records.UNIT_BITS) - 1)) {
            case Records.IN_BYTES -> amount >> Records.UNIT_BITS;
            case Records.IN_DEFAULT_TYPE -> (amount >> Records.UNIT_BITS) * defaultTypeBytes;
            default -> Long.MAX_VALUE;
        };
    }

    private long computePs(int rank, double flops) {
        return flops == 0
                ? 0
                : Time.round(flops / processors.flopsPerS(placement.nodeOf(placement.hostOf(rank))) * Time.PS_PER_S);
    }
}
