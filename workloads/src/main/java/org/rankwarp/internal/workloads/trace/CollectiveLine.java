package org.rankwarp.internal.workloads.trace;

import org.rankwarp.internal.input.InputException;

/** A view of one rank's line for a collective, which knows what each field means. */
final class CollectiveLine {
    /** The capacity of a receive whose type has no recorded size. */
    static final long UNLIMITED = Long.MAX_VALUE;

    private static final int ABSENT = -1;

    private final RecordCursor record;
    private final int rankCount;
    private final int defaultTypeBytes;
    private final String rankRange;

    private Action action = Action.LINK;
    private int indexAt;
    private int fieldsAt;
    private int fieldCount;
    private boolean wide;

    // The places of the fields.
    private int sendCounts;
    private int receiveCounts;
    private int flops;
    private int root;
    private int sendType;
    private int receiveType;

    CollectiveLine(RecordCursor record, Trace trace) {
        this.record = record;
        this.rankCount = trace.rankCount();
        this.defaultTypeBytes = trace.defaultTypeBytes();
        this.rankRange = trace.rankRange();
    }

    /** Takes the fields of the record that was just opened. */
    void open(Action opened) {
        action = opened;
        indexAt = record.take(Integer.BYTES);
        long shape = record.number();
        fieldCount = (int) (shape >> 1);
        wide = (shape & 1) != 0;
        fieldsAt = record.take(fieldCount * (wide ? Double.BYTES : Integer.BYTES));
        int n = rankCount;
        switch (action) {
            case BCAST -> lay(0, 0, ABSENT, 1, 2, 2);
            case REDUCE -> lay(0, 0, 1, 2, 3, 3);
            case ALLREDUCE, SCAN, EXSCAN -> lay(0, 0, 1, ABSENT, 2, 2);
            case GATHER, SCATTER -> lay(0, 1, ABSENT, 2, 3, 4);
            case ALLGATHER, ALLTOALL -> lay(0, 1, ABSENT, ABSENT, 2, 3);
            case GATHERV -> lay(0, 1, ABSENT, n + 1, n + 2, n + 3);
            case SCATTERV -> lay(0, n, ABSENT, n + 1, n + 2, n + 3);
            case ALLGATHERV -> {
                boolean onlyDisplacements = fieldCount > n + 3 && fieldCount == 2L * n + 1;
                lay(0, 1, ABSENT, ABSENT, onlyDisplacements ? ABSENT : n + 1, onlyDisplacements ? ABSENT : n + 2);
            }
            case ALLTOALLV -> lay(1, n + 2, ABSENT, ABSENT, 2 * n + 2, 2 * n + 3);
            case REDUCE_SCATTER -> lay(0, 0, n, ABSENT, n + 1, n + 1);
            default -> lay(ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT);
        }
    }

    /** Whether the line could be one from which the recorder has left out a receive count of 0. */
    boolean mayLackReceiveCount() {
        boolean isRooted = action == Action.GATHER || action == Action.SCATTER;
        return isRooted
                ? fieldCount == 4 && Datatypes.isCode(field(2)) && Datatypes.isCode(field(3))
                : (action == Action.ALLGATHER || action == Action.ALLTOALL) && fieldCount == 3 && field(0) == 0;
    }

    /** Reads it so. */
    void dropReceiveCount() {
        lay(0, ABSENT, ABSENT, root == ABSENT ? ABSENT : 1, sendType - 1, receiveType - 1);
    }

    /** Throws an InputException unless every field that is used is there and in its range. */
    void check() {
        int needed =
                Math.max(flops, Math.max(lastOf(sendCounts, sendsList()), lastOf(receiveCounts, receivesList()))) + 1;
        if (fieldCount < needed) {
            throw error("the line ends too early; expected " + action.usage()
                    + (action.hasCountLists()
                            ? ", with " + rankCount
                                    + " numbers for each name in capitals. Is the trace truncated,"
                                    + " or is this a collective on a sub-communicator?"
                            : ". Is the trace truncated?"));
        }
        for (int i = 0; i < needed; i++) {
            if (i == flops) {
                require(field(i) >= 0 && field(i) <= Double.MAX_VALUE, i, "flops that are not negative");
            } else {
                require(field(i) > -1 && field(i) < Datatypes.MOST_ELEMENTS, i, "a count of elements");
            }
        }
        if (!isRank(rootField())) {
            throw badField(root, "a root among " + rankRange);
        }
        require(!has(sendType) || Datatypes.isCode(field(sendType)), sendType, Datatypes.EXPECTED);
        require(!has(receiveType) || Datatypes.isCode(field(receiveType)), receiveType, Datatypes.EXPECTED);
    }

    Action action() {
        return action;
    }

    /** The root as it is written, which may be no rank before the line is checked. */
    double rootField() {
        return has(root) ? field(root) : 0;
    }

    boolean isRank(double value) {
        return value >= 0 && value < rankCount && value == (int) value;
    }

    double flops() {
        return flops == ABSENT ? 0 : field(flops);
    }

    int sendTypeBytes() {
        return bytesOf(sendType);
    }

    long sendBytes(int peer) {
        return sendCounts == ABSENT ? 0 : ((long) field(sendCounts + (sendsList() ? peer : 0))) * bytesOf(sendType);
    }

    long capacityBytes(int peer) {
        if (receiveCounts == ABSENT) {
            return 0;
        }
        long count = (long) field(receiveCounts + (receivesList() ? peer : 0));
        return count > 0 && isDerived(receiveType) ? UNLIMITED : count * bytesOf(receiveType);
    }

    /** Notes that a peer's message in an alltoallv is empty, so that an algorithm may leave it out on both sides. */
    void clearCapacity(int peer) {
        if (wide) {
            record.bytes().putDouble(fieldsAt + (receiveCounts + peer) * Double.BYTES, 0);
        } else {
            record.bytes().putInt(fieldsAt + (receiveCounts + peer) * Integer.BYTES, 0);
        }
    }

    boolean usesDefaultType() {
        return sendCounts != ABSENT && !(has(sendType) && has(receiveType));
    }

    boolean sendsDerivedType() {
        return isDerived(sendType);
    }

    int planIndex() {
        return record.bytes().getInt(indexAt);
    }

    void setPlanIndex(int index) {
        record.bytes().putInt(indexAt, index);
    }

    String place() {
        return record.place();
    }

    InputException error(String problem) {
        return new InputException(place() + ": " + problem);
    }

    private void lay(int sent, int received, int work, int rootPlace, int sentType, int receivedType) {
        sendCounts = sent;
        receiveCounts = received;
        flops = work;
        root = rootPlace;
        sendType = sentType;
        receiveType = receivedType;
    }

    private boolean sendsList() {
        return action == Action.SCATTERV || action == Action.ALLTOALLV || action == Action.REDUCE_SCATTER;
    }

    private boolean receivesList() {
        return action.hasCountLists() && action != Action.SCATTERV;
    }

    private int lastOf(int first, boolean isList) {
        return isList ? first + rankCount - 1 : first;
    }

    private void require(boolean holds, int index, String expected) {
        if (!holds) {
            throw badField(index, expected);
        }
    }

    private InputException badField(int index, String expected) {
        double value = field(index);
        String shown = value == (long) value ? Long.toString((long) value) : Double.toString(value);
        return error("argument " + (index + 1) + " of " + action.label() + ": expected " + expected + ", not "
                + (Double.isNaN(value) ? "a word" : shown));
    }

    private int bytesOf(int type) {
        return has(type) ? Datatypes.bytesOf((int) field(type)) : defaultTypeBytes;
    }

    private boolean isDerived(int type) {
        return has(type) && field(type) == Datatypes.DERIVED;
    }

    private boolean has(int index) {
        return index != ABSENT && index < fieldCount;
    }

    private double field(int index) {
        return wide
                ? record.bytes().getDouble(fieldsAt + index * Double.BYTES)
                : record.bytes().getInt(fieldsAt + index * Integer.BYTES);
    }
}
