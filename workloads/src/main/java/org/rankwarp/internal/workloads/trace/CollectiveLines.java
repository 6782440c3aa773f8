package org.rankwarp.internal.workloads.trace;

/** The lines of all ranks for one collective. It moves through the trace's collectives, and checks each. */
final class CollectiveLines {
    private static final String SUBCOMMUNICATOR =
            ". All collectives are replayed on all ranks; was this one recorded on a sub-communicator?";

    private final Trace trace;
    private final int rankCount;
    private final RecordCursor record;
    private final CollectiveLine line;
    private final RecordCursor otherRecord;
    private final CollectiveLine otherLine;
    private final long[] cursors;
    private final long[] nextCursors;
    private final boolean[] lacksReceiveCount;
    private Action action = Action.LINK;
    private int root;

    CollectiveLines(Trace trace) {
        this.trace = trace;
        rankCount = trace.rankCount();
        record = new RecordCursor(trace.store());
        line = new CollectiveLine(record, trace);
        otherRecord = new RecordCursor(trace.store());
        otherLine = new CollectiveLine(otherRecord, trace);
        cursors = new long[rankCount];
        nextCursors = new long[rankCount];
        lacksReceiveCount = new boolean[rankCount];
        for (int rank = 0; rank < rankCount; rank++) {
            nextCursors[rank] = trace.firstCursor(rank);
        }
    }

    /** Moves to the next collective, if there is one. Throws an InputException unless all lines agree on it. */
    boolean advance() {
        action = advance(0);
        for (int rank = 1; rank < rankCount; rank++) {
            requireAction(rank, advance(rank));
        }
        if (action == Action.LINK) {
            return false;
        }
        int witness = findRoot();
        for (int rank = 0; rank < rankCount; rank++) {
            if (of(rank).mayLackReceiveCount()) {
                lacksReceiveCount[rank] = lacksReceiveCount(rank);
            }
            of(rank).check();
            if (line.rootField() != root) {
                throw line.error(
                        "rank " + rank + " gives this " + action.label() + " the root " + (int) line.rootField()
                                + ", but rank " + witness + " gives it " + root + " at "
                                + other(witness).place()
                                + SUBCOMMUNICATOR);
            }
        }
        return true;
    }

    Action action() {
        return action;
    }

    int root() {
        return root;
    }

    /** A rank's line, in a view that the next call reuses. */
    CollectiveLine of(int rank) {
        return open(rank, record, line);
    }

    /** The same in a second view. */
    CollectiveLine other(int rank) {
        return open(rank, otherRecord, otherLine);
    }

    /** Throws an InputException if a size of the rank's differs from the model rank's. */
    void requireSame(int rank, long sizeBytes, int modelRank, long modelBytes) {
        if (sizeBytes != modelBytes) {
            throw of(rank).error("rank " + rank + " gives this " + action.label() + " " + sizeBytes
                    + " bytes, but rank " + modelRank + " gives it " + modelBytes + " at "
                    + other(modelRank).place()
                    + SUBCOMMUNICATOR);
        }
    }

    /** Throws an InputException if a message exceeds its receive. */
    void requireRoom(int sender, long sizeBytes, int receiver, long capacityBytes) {
        if (sizeBytes > capacityBytes && sender != receiver) {
            throw of(receiver)
                    .error("in this " + action.label() + ", rank " + receiver + " has room for "
                            + capacityBytes + " bytes from rank " + sender + ", which sends " + sizeBytes + " at "
                            + other(sender).place());
        }
    }

    private CollectiveLine open(int rank, RecordCursor cursor, CollectiveLine view) {
        view.open(cursor.open(cursors[rank]));
        if (lacksReceiveCount[rank]) {
            view.dropReceiveCount();
        }
        return view;
    }

    private Action advance(int rank) {
        long cursor = nextCursors[rank];
        Action next = record.open(cursor);
        while (next != Action.LINK && !next.isCollective()) {
            record.skipFields(next);
            cursor = record.cursor();
            next = record.open(cursor);
        }
        if (next != Action.LINK) {
            line.open(next);
        }
        cursors[rank] = cursor;
        nextCursors[rank] = record.cursor();
        lacksReceiveCount[rank] = false;
        return next;
    }

    private void requireAction(int rank, Action own) {
        if (own == action) {
            return;
        }
        if (own != Action.LINK && action != Action.LINK) {
            throw of(rank).error("rank " + rank + " calls " + own.label() + " where rank 0 calls " + action.label()
                    + ", at " + other(0).place() + SUBCOMMUNICATOR);
        }
        int ended = own == Action.LINK ? rank : 0;
        throw of(rank - ended)
                .error("rank " + ended + " never joins this " + line.action().label() + ": it ends at "
                        + trace.lastPlace(ended)
                        + ". Is the trace truncated, or is this a collective on a sub-communicator?");
    }

    /**
     * The recorder leaves a receive count of 0 out, and then a line reads like one without its last type. Any line that
     * has only one reading decides the root. Returns its rank.
     */
    private int findRoot() {
        for (int rank = 0; rank < rankCount; rank++) {
            if (!of(rank).mayLackReceiveCount()) {
                line.check();
                root = (int) line.rootField();
                return rank;
            }
        }
        double asWritten = of(0).rootField();
        line.dropReceiveCount();
        double asRecorded = line.rootField();
        boolean writtenFits = line.isRank(asWritten);
        boolean recordedFits = line.isRank(asRecorded) && sendsNothing((int) asRecorded);
        if (writtenFits && recordedFits && asWritten != asRecorded) {
            throw of(0).error("this " + action.label() + " has two meanings: its root is " + (int) asWritten + ", or "
                    + (int) asRecorded + " if SimGrid's recorder has left out a receive count of 0; give all of "
                    + action.usage());
        }
        root = (int) (recordedFits ? asRecorded : asWritten);
        return 0;
    }

    private boolean sendsNothing(int rank) {
        of(rank).dropReceiveCount();
        return line.sendBytes(0) == 0;
    }

    /** The reading as written comes first, unless it has the wrong root. */
    private boolean lacksReceiveCount(int rank) {
        boolean writtenFits = of(rank).rootField() == root;
        line.dropReceiveCount();
        return !writtenFits && line.rootField() == root;
    }
}
