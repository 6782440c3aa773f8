package org.rankwarp.internal.workloads.goal;

import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.program.GraphProgram;
import org.rankwarp.internal.mpi.program.GraphShape;

/** Reads one operation or dependency into a block. */
final class StatementParser {
    static final long MAX_TAG = 0xFFFF_FFFEL;
    static final long MAX_DURATION_NS = Long.MAX_VALUE / Time.PS_PER_NS;
    static final int MAX_CPU_OR_NIC = 255;

    private static final int NOT_GIVEN = -2;

    private static final Keyword SEND = Keyword.of("send");
    private static final Keyword RECV = Keyword.of("recv");
    private static final Keyword CALC = Keyword.of("calc");
    private static final Keyword TO = Keyword.of("to");
    private static final Keyword FROM = Keyword.of("from");
    private static final Keyword TAG = Keyword.of("tag");
    private static final Keyword CPU = Keyword.of("cpu");
    private static final Keyword NIC = Keyword.of("nic");
    private static final Keyword REQUIRES = Keyword.of("requires");
    private static final Keyword IREQUIRES = Keyword.of("irequires");
    private static final Keyword RANK = Keyword.of("rank");

    private final TokenScanner scanner;
    private final Block block;

    StatementParser(TokenScanner scanner, Block block) {
        this.scanner = scanner;
        this.block = block;
    }

    /** Reads up to the end of the line or of the block. What follows the first word tells whether that is a label. */
    void parse(int rankCount) {
        if (!TokenScanner.isLetter(scanner.peek())) {
            throw scanner.expected("an operation, a label (which begins with a letter) or '}'");
        }
        scanner.takeWord();
        if (scanner.peek() == ':') {
            scanner.skipByte();
            block.labels.define(scanner.wordIn(block.labels), block.operationCount);
            if (!parseOperation(rankCount)) {
                throw scanner.expected("'send', 'recv' or 'calc' after the label", "send", "recv", "calc");
            }
            return;
        }
        boolean untilDone = scanner.take(REQUIRES);
        if (untilDone || scanner.take(IREQUIRES)) {
            parseDependency(untilDone);
            return;
        }
        scanner.untakeWord();
        if (!parseOperation(rankCount)) {
            throw unknownStatement();
        }
    }

    private LineProblem unknownStatement() {
        if (scanner.take(RANK)) {
            return scanner.problem("expected '}' to close the block before the next 'rank'");
        }
        scanner.takeWord();
        if (TokenScanner.isLetter(scanner.peek())) {
            return scanner.expected("':', 'requires' or 'irequires' after the label", "requires", "irequires");
        }
        scanner.untakeWord();
        return scanner.expected(
                "'send', 'recv', 'calc', or a label of letters, digits and '_' before ':', 'requires' or 'irequires'",
                "send",
                "recv",
                "calc");
    }

    private void parseDependency(boolean untilDone) {
        int waiting = scanner.wordIn(block.labels);
        if (!TokenScanner.isLetter(scanner.peek())) {
            throw scanner.expected("the label to wait for");
        }
        scanner.takeWord();
        int awaited = scanner.wordIn(block.labels);
        if (!atStatementEnd()) {
            throw scanner.expected("the end of the line after one dependency");
        }
        block.addDependency(waiting, awaited, untilDone, scanner.line());
    }

    private boolean parseOperation(int rankCount) {
        boolean isSend = scanner.take(SEND);
        if (isSend || scanner.take(RECV)) {
            parseMessage(isSend, rankCount);
            return true;
        }
        if (scanner.take(CALC)) {
            long durationNs = placedNumber(NumberPlaces.DURATION, "a duration in nanoseconds", MAX_DURATION_NS);
            parseOptions(GraphShape.COMPUTE, 0, durationNs * Time.PS_PER_NS);
            return true;
        }
        return false;
    }

    private void parseMessage(boolean isSend, int rankCount) {
        long sizeBytes = placedNumber(NumberPlaces.SIZE, "a size in bytes", Long.MAX_VALUE);
        if (!scanner.takeLetter('b')) {
            throw scanner.expected("'b' after the size, which is in bytes");
        }
        if (!scanner.take(isSend ? TO : FROM)) {
            throw isSend ? scanner.expected("'to'") : scanner.expected("'from'");
        }
        long peer = !isSend && scanner.takeMinusOne()
                ? GraphProgram.ANY
                : placedNumber(
                        NumberPlaces.PEER, isSend ? "a destination rank" : "-1 or a source rank", rankCount - 1L);
        parseOptions(isSend ? GraphShape.SEND : GraphShape.RECEIVE, (int) peer, sizeBytes);
    }

    private void parseOptions(byte kind, int peer, long amount) {
        boolean isMessage = kind != GraphShape.COMPUTE;
        long tag = NOT_GIVEN;
        int cpu = NOT_GIVEN;
        int nic = NOT_GIVEN;
        while (!atStatementEnd()) {
            if (isMessage && scanner.take(TAG)) {
                requireFirst(tag, "tag");
                tag = scanner.takeMinusOne()
                        ? GraphProgram.ANY
                        : placedNumber(NumberPlaces.TAG, "-1 or a tag", MAX_TAG);
            } else if (scanner.take(CPU)) {
                requireFirst(cpu, "cpu");
                cpu = (int) number("a cpu", MAX_CPU_OR_NIC);
            } else if (isMessage && scanner.take(NIC)) {
                requireFirst(nic, "nic");
                nic = (int) number("a nic", MAX_CPU_OR_NIC);
            } else if (isMessage) {
                throw scanner.expected("'tag', 'cpu', 'nic' or the end of the line", "tag", "cpu", "nic");
            } else {
                throw scanner.expected("'cpu' or the end of the line", "cpu");
            }
        }
        int code = Structure.operationCode(kind, Math.max(cpu, 0), Math.max(nic, 0));
        block.addOperation(code, peer, tag == NOT_GIVEN ? 0 : tag, amount);
    }

    private void requireFirst(long earlier, String option) {
        if (earlier != NOT_GIVEN) {
            throw scanner.problem("'" + option + "' is given twice; expected it at most once in an operation");
        }
    }

    private boolean atStatementEnd() {
        int next = scanner.peek();
        return next == '\n' || next == '}';
    }

    /** A number that may differ between blocks of one shape. */
    private long placedNumber(int role, String meaning, long max) {
        scanner.peek();
        int start = scanner.position();
        long value = number(meaning, max);
        block.numbers.add(start, scanner.position(), block.operationCount, role);
        return value;
    }

    private long number(String meaning, long max) {
        long value = scanner.takeNumber(max);
        if (value < 0) {
            throw scanner.expected(meaning + " (a whole number from 0 to " + max + ")");
        }
        return value;
    }
}
