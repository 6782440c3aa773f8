package org.rankwarp.internal.workloads.trace;

import java.util.List;
import org.rankwarp.internal.hardware.node.Processors;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.program.CallProgram;

/** A trace on its nodes, ready to run any number of times. */
public final class TraceProgram implements CallProgram {
    /** A guess, since only the run shows how far ranks get ahead of each other. */
    private static final int MESSAGES_UNDER_WAY_PER_RANK = 8;

    private final Trace trace;
    private final Facts facts;
    private final CollectivePlanner.Planned collectives;
    private final Placement placement;
    private final Processors processors;
    private final Polling polling;

    TraceProgram(
            Trace trace,
            CollectivePlanner.Planned collectives,
            Placement placement,
            Processors processors,
            Polling polling) {
        this.trace = trace;
        this.facts = trace.facts();
        this.collectives = collectives;
        this.placement = placement;
        this.processors = processors;
        this.polling = polling;
    }

    /** What is doubtful in the trace, for people. */
    public List<String> warnings() {
        return trace.warnings();
    }

    /** Of the file, or of a list and its files, as {@code algorithm:digits}. It may have to be waited for. */
    public String contentHash() {
        return trace.contentHash();
    }

    /** The heap that the trace occupies. */
    public long heldBytes() {
        return trace.heldBytes();
    }

    @Override
    public int rankCount() {
        return trace.rankCount();
    }

    @Override
    public List<CollectiveCall> collectives() {
        return collectives.calls();
    }

    @Override
    public long messageCount() {
        return facts.messageCount + collectives.messageCount();
    }

    @Override
    public long peakMessageCount() {
        return Math.min(facts.messageCount, (long) MESSAGES_UNDER_WAY_PER_RANK * rankCount())
                + collectives.peakMessageCount();
    }

    @Override
    public long largestMessageBytes() {
        long defaultTypeBytes = facts.largestDefaultCount * trace.defaultTypeBytes();
        return Math.max(collectives.largestBytes(), Math.max(facts.largestBytes, defaultTypeBytes));
    }

    @Override
    public boolean probes() {
        return facts.probes;
    }

    @Override
    public boolean maySendToSelf() {
        return facts.sendsToSelf;
    }

    @Override
    public boolean sendsSynchronously() {
        return facts.sendsSynchronously;
    }

    @Override
    public long firstCursor(int rank) {
        return trace.firstCursor(rank);
    }

    @Override
    public Reader newReader() {
        return new CallDecoder(trace, collectives, placement, processors);
    }

    @Override
    public Polling polling() {
        return polling;
    }

    @Override
    public String place(int rank, long cursor) {
        RecordCursor record = new RecordCursor(trace.store());
        return record.open(cursor) == Action.LINK ? trace.lastPlace(rank) : record.place();
    }
}
