package org.rankwarp.internal.mpi.driver;

import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.mpi.program.Call;
import org.rankwarp.internal.mpi.program.CallProgram;

/** Where and why a rank of a {@link CallProgram} has stopped before its end, in a line for people. */
public record Standstill(Cause cause, int rank, String description) {
    /** In the order in which they tell most about what went wrong. */
    public enum Cause {
        MISTAKE,
        RECEIVE,
        OTHER_CALL,
        COLLECTIVE
    }

    /** The awaited cursor is that of the first request that the rank waits for, or else of the call itself. */
    static Standstill of(CallProgram program, int rank, CallState state, Call call, long awaitedCursor) {
        String place = program.place(rank, state.cursor());
        if (state.phase() == CallState.Phase.TRUNCATED) {
            return new Standstill(
                    Cause.MISTAKE,
                    rank,
                    place + ": this receive of rank " + rank + " has room for "
                            + Quantities.formatCount(call.capacityBytes) + " bytes, but its message has "
                            + Quantities.formatCount(state.note()));
        }
        if (state.phase() == CallState.Phase.WITHOUT_REQUEST) {
            return new Standstill(
                    Cause.MISTAKE,
                    rank,
                    place + ": rank " + rank + " waits, but has no request; expected an isend or an irecv before it");
        }
        String stands = "rank " + rank + " stands at " + place;
        if (call.kind == Call.Kind.COLLECTIVE) {
            String operation = program.collectives().get(call.collectiveIndex).operationName();
            return new Standstill(Cause.COLLECTIVE, rank, stands + ", in " + operation);
        }
        if (awaitedCursor == state.cursor()) {
            return new Standstill(causeOf(call), rank, stands + ", in " + nameOf(call));
        }
        program.newReader().read(rank, awaitedCursor, call);
        return new Standstill(
                causeOf(call),
                rank,
                stands + ", waiting for " + nameOf(call) + " at " + program.place(rank, awaitedCursor));
    }

    private static Cause causeOf(Call call) {
        return call.kind == Call.Kind.RECV || call.kind == Call.Kind.IRECV ? Cause.RECEIVE : Cause.OTHER_CALL;
    }

    private static String nameOf(Call call) {
        return switch (call.kind) {
            case RECV, IRECV ->
                (call.probesFirst ? "a probing receive" : "a receive") + " from " + sourceOf(call) + tagOf(call);
            case SEND, ISEND -> "a send to rank " + call.destination + tagOf(call);
            case SEND_RECV -> "a send to rank " + call.destination + " and a receive from " + sourceOf(call);
            default -> "a call";
        };
    }

    private static String sourceOf(Call call) {
        return call.source == Call.ANY ? "any rank" : "rank " + call.source;
    }

    private static String tagOf(Call call) {
        return call.tag == Call.ANY ? " with any tag" : " with tag " + call.tag;
    }
}
