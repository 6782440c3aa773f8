package org.rankwarp.internal.workloads.trace;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.program.Call;

/**
 * Turns lines into records. It checks what one line can show; a collective's fields are only copied, since their
 * meaning depends on the count of ranks. One thread uses it at a time.
 */
final class LineEncoder {
    /** For a file that may hold any rank. */
    static final int ANY_RANK = -1;

    static final int LAST_RANK = (1 << 30) - 1;

    private static final int ANY_SOURCE = -555;
    private static final int ANY_TAG = -444;

    /** SimGrid stores a request under its source less one, even if that is a wildcard. */
    private static final int STORED_ANY_SOURCE = ANY_SOURCE - 1;

    /** What the recorder writes for a peer that is no rank. */
    private static final int UNDEFINED = -333;

    private static final int MOST_SCALAR_FIELDS = 5;
    private static final double LONGEST_SLEEP_S = 9e6;

    /** After so many lines in a row that were not plain, the rest of a period is not tried. */
    private static final int PATIENCE = 8;

    private static final int PERIOD = 64;

    private final PlainLines plain = new PlainLines();
    private final boolean triesPlainLines;
    private final ActionNames names = new ActionNames();
    private final Fields fields = new Fields();
    private final PageBuilder keptPage = new PageBuilder();
    private final PageBuilder othersPage = new PageBuilder();
    private final @Nullable IntPredicate keeps;
    private PageBuilder page = keptPage;
    private double[] numbers = new double[16];

    private Piece piece = new Piece();
    private Action action = Action.LINK;
    private int rank;

    /** @param keeps the ranks whose records are kept, or null for all */
    LineEncoder(@Nullable IntPredicate keeps) {
        this(keeps, true);
    }

    LineEncoder(@Nullable IntPredicate keeps, boolean triesPlainLines) {
        this.triesPlainLines = triesPlainLines;
        this.keeps = keeps;
    }

    /** Scans lines, which end with a line end, up to the first mistake. */
    Piece encode(byte[] text, int length, int ownRank, PageStore store) {
        piece = new Piece();
        fields.open(text);
        try {
            int unusualLines = 0;
            while (fields.position() < length) {
                int start = fields.position();
                if (triesPlainLines && unusualLines < PATIENCE) {
                    fields.moveTo(encodePlainLines(text, start, length, ownRank));
                }
                unusualLines = fields.position() > start ? 0 : (unusualLines + 1) % PERIOD;
                if (fields.position() < length) {
                    encodeLine(text, length, ownRank);
                }
            }
        } catch (BadLine e) {
            piece.problem = e.getMessage();
        }
        keptPage.finish(piece, store);
        if (keeps != null) {
            Piece others = new Piece();
            othersPage.finish(others, store);
            store.markTransient(others.page);
            piece.ofOthers = others;
        }
        return piece;
    }

    /** Returns the start of the first line that is not plain. */
    private int encodePlainLines(byte[] text, int start, int length, int ownRank) {
        int at = start;
        while (at < length) {
            int next = plain.split(text, at, length);
            if (next == PlainLines.DECLINED || !plain.fits() || (ownRank != ANY_RANK && ownRank != plain.rank())) {
                break;
            }
            boolean isKept = keeps == null || keeps.test(plain.rank());
            PageBuilder target = isKept ? keptPage : othersPage;
            target.beginLine(plain.rank(), ++piece.lineCount);
            int bytesBefore = target.stagedBytes();
            plain.encode(piece, target);
            if (!isKept) {
                target.rewind(bytesBefore);
            }
            at = next;
        }
        return at;
    }

    private void encodeLine(byte[] text, int length, int ownRank) {
        piece.lineCount++;
        if (fields.hasField()) {
            readHead(text, ownRank);
            boolean isKept = keeps == null || keeps.test(rank);
            page = isKept ? keptPage : othersPage;
            page.beginLine(rank, piece.lineCount);
            int bytesBefore = page.stagedBytes();
            switch (action) {
                case SEND, ISEND, SSEND, ISSEND -> send();
                case RECV, IRECV -> receive();
                case SEND_RECV -> sendAndReceive();
                case WAIT, TEST -> request();
                case WAIT_ALL -> begin();
                case COMPUTE -> duration("flops", Double.MAX_VALUE);
                case SLEEP -> duration("seconds", LONGEST_SLEEP_S);
                case INIT -> init();
                case FINALIZE -> page.markSeen(Piece.SEEN_FINALIZE);
                case COMM_SIZE, COMM_SPLIT, COMM_DUP, LOCATION -> {}
                default -> collective();
            }
            if (!isKept && !action.isCollective()) {
                page.rewind(bytesBefore);
            }
        }
        fields.skipLine(length);
    }

    private void readHead(byte[] text, int ownRank) {
        double first = fields.number();
        rank = (int) first;
        if (rank != first || rank < 0 || rank > LAST_RANK) {
            throw new BadLine("expected a rank from 0 to " + LAST_RANK + " and an action, but the line begins with '"
                    + fields.shown() + "'");
        }
        if (rank != ownRank && ownRank != ANY_RANK) {
            throw new BadLine("this line is of rank " + rank + ", but the file's place in the list makes it rank "
                    + ownRank + "'s; is a rank missing from the list, or the list out of order?");
        }
        if (!fields.hasField()) {
            throw new BadLine("the line ends after the rank; expected an action. Is the trace truncated?");
        }
        fields.skipField();
        Action named = names.find(text, fields.fieldStart(), fields.position());
        if (named == null) {
            throw new BadLine(ActionNames.problemOf(fields.shown()));
        }
        action = named;
    }

    private void send() {
        int destination = destination();
        int tag = tag(false);
        long amount = amount(count("count"), false);
        if (destination != UNDEFINED) {
            countSend(destination, amount);
            piece.sendsSynchronously |= action == Action.SSEND || action == Action.ISSEND;
            put(destination + 1, tag + 1, amount);
        }
    }

    private void receive() {
        int source = source();
        int tag = tag(true);
        double count = number("count");
        long amount = amount(count <= -1 ? 0 : count("count", count), true);
        piece.probes |= count <= -1;
        put(source + 1, tag + 1, count <= -1 ? Records.PROBED : amount);
    }

    private void sendAndReceive() {
        long sendCount = count("scount");
        int destination = destination();
        long receiveCount = count("rcount");
        int source = source();
        requireField("stype");
        long sent = amount(sendCount, false);
        requireField("rtype");
        long received = amount(receiveCount, true);
        if (destination == UNDEFINED) {
            action = Action.RECV;
            put(source + 1, 1, received);
        } else if (destination != rank || source != rank) {
            countSend(destination, sent);
            put(destination + 1, source + 1, sent);
            page.putNumber(received);
        }
    }

    private void request() {
        double first = number("src");
        boolean isAny = first == ANY_SOURCE || first == STORED_ANY_SOURCE || first == UNDEFINED;
        int source = isAny ? Call.ANY : peer("src", first);
        int destination = destination();
        int tag = tag(true);
        if (destination != UNDEFINED) {
            put(source + 1, destination + 1, tag + 1L);
        }
    }

    private void duration(String field, double most) {
        double value = number(field);
        if (!(value >= 0 && value <= most)) {
            throw bad(field, most == LONGEST_SLEEP_S ? "a number from 0 to 9e6" : "a number that is not negative");
        }
        begin();
        page.putDouble(value);
    }

    private void init() {
        page.markSeen(Piece.SEEN_INIT);
        if (fields.hasField()) {
            piece.doubleInitLine = firstOf(piece.doubleInitLine);
        } else {
            piece.plainInitLine = firstOf(piece.plainInitLine);
        }
    }

    private void collective() {
        int most = action.hasCountLists() ? Integer.MAX_VALUE : MOST_SCALAR_FIELDS;
        int count = 0;
        boolean wide = false;
        while (count < most && fields.hasField()) {
            if (count == numbers.length) {
                numbers = Arrays.copyOf(numbers, 2 * count);
            }
            double value = fields.number();
            wide |= value != (int) value;
            numbers[count++] = value;
        }
        piece.hasCollectives = true;
        begin();
        page.putInt(0);
        page.putNumber(2L * count + (wide ? 1 : 0));
        page.reserve(count * Double.BYTES);
        for (int i = 0; i < count; i++) {
            if (wide) {
                page.putDouble(numbers[i]);
            } else {
                page.putInt((int) numbers[i]);
            }
        }
    }

    private void begin() {
        page.reserve(Records.LONGEST_FIXED_RECORD);
        page.putNumber(action.code());
        page.putNumber(piece.lineCount);
    }

    private void put(int first, int second, long third) {
        begin();
        page.putNumber(Integer.toUnsignedLong(first));
        page.putNumber(Integer.toUnsignedLong(second));
        page.putNumber(third);
    }

    private void countSend(int destination, long amount) {
        piece.messageCount++;
        piece.sendsToSelf |= destination == rank;
        if ((amount & Records.IN_DEFAULT_TYPE) == 0) {
            piece.largestBytes = Math.max(piece.largestBytes, amount >> Records.UNIT_BITS);
        } else {
            piece.largestDefaultCount = Math.max(piece.largestDefaultCount, amount >> Records.UNIT_BITS);
        }
    }

    /** Reads the type of that many elements, if the line gives one. */
    private long amount(long count, boolean isCapacity) {
        if (!fields.hasField()) {
            piece.defaultTypeLine = firstOf(piece.defaultTypeLine);
            return count << Records.UNIT_BITS | Records.IN_DEFAULT_TYPE;
        }
        double code = fields.number();
        if (!Datatypes.isCode(code)) {
            throw bad("type", Datatypes.EXPECTED);
        }
        if (code != Datatypes.DERIVED) {
            return (count * Datatypes.bytesOf((int) code)) << Records.UNIT_BITS | Records.IN_BYTES;
        }
        if (isCapacity) {
            return Records.UNLIMITED;
        }
        piece.derivedTypeLine = firstOf(piece.derivedTypeLine);
        return Records.IN_BYTES;
    }

    /** A rank, or {@link #UNDEFINED}, which as a destination can only be the null process. */
    private int destination() {
        double value = number("dst");
        return value == UNDEFINED ? UNDEFINED : peer("dst", value);
    }

    private int source() {
        double value = number("src");
        if (value == UNDEFINED) {
            throw new BadLine("the source -333 has two meanings, since SimGrid records both MPI_ANY_SOURCE and"
                    + " MPI_PROC_NULL so; write -555 for any source, or remove a receive from the null process");
        }
        return value == ANY_SOURCE ? Call.ANY : peer("src", value);
    }

    private int peer(String field, double value) {
        int peer = (int) value;
        if (peer != value || peer < 0) {
            throw bad(field, "src".equals(field) ? "a rank, or -555 for any" : "a rank");
        }
        if (peer > piece.highestPeer) {
            piece.highestPeer = peer;
            piece.highestPeerLine = piece.lineCount;
        }
        return peer;
    }

    private int tag(boolean mayBeAny) {
        double value = number("tag");
        if (mayBeAny && value == ANY_TAG) {
            return Call.ANY;
        }
        if (value != (int) value || value < 0) {
            throw bad("tag", "a whole number from 0 to " + Integer.MAX_VALUE + (mayBeAny ? ", or -444 for any" : ""));
        }
        return (int) value;
    }

    private long count(String field) {
        return count(field, number(field));
    }

    private long count(String field, double value) {
        if (!(value > -1 && value < Datatypes.MOST_ELEMENTS)) {
            throw bad(field, "a count of elements from 0 to 2^56 - 1");
        }
        return (long) value;
    }

    private double number(String field) {
        requireField(field);
        return fields.number();
    }

    private void requireField(String field) {
        if (!fields.hasField()) {
            throw new BadLine("the line ends before the field " + field + "; expected " + action.usage()
                    + ". Is the trace truncated?");
        }
    }

    private BadLine bad(String field, String expected) {
        return new BadLine(
                field + " of " + action.label() + ": expected " + expected + ", not '" + fields.shown() + "'");
    }

    private int firstOf(int earlierLine) {
        return earlierLine == 0 ? piece.lineCount : earlierLine;
    }
}
