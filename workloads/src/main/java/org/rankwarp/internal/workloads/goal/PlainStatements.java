package org.rankwarp.internal.workloads.goal;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.program.GraphShape;

/**
 * A short way for statements as generators write them: a label of up to seven bytes, lower case, single blanks, options
 * in their usual order and no wildcard. Anything else, right or wrong, is left untouched for {@link StatementParser}.
 */
final class PlainStatements {
    private static final int DECLINED = -1;

    /** After so many tries in a row that took nothing, the rest of a period is skipped. */
    private static final int PATIENCE = 4;

    private static final int PERIOD = 64;

    private static final long SEND = spelling(": send ");
    private static final long RECV = spelling(": recv ");
    private static final long CALC = spelling(": calc ");
    private static final int VERB_BYTES = 7;
    private static final long TO = spelling("b to ");
    private static final int TO_BYTES = 5;
    private static final long FROM = spelling("b from ");
    private static final int FROM_BYTES = 7;
    private static final long TAG = spelling(" tag ");
    private static final long CPU = spelling(" cpu ");
    private static final long NIC = spelling(" nic ");
    private static final int OPTION_BYTES = 5;
    private static final long REQUIRES = spelling("requires");

    private final TokenScanner scanner;
    private final Block block;
    private final byte[] text;
    private int misses;
    private int at;

    /** Negative once a number of the line was missing or too large. */
    private long validity;

    PlainStatements(TokenScanner scanner, Block block) {
        this.scanner = scanner;
        this.block = block;
        this.text = scanner.window().bytes();
    }

    /** Takes plain lines with their ends, from the start of a statement on, and returns whether there were any. */
    boolean take(int rankCount) {
        int lines = misses < PATIENCE && block.hasRoomForWindow() ? takeLines(rankCount) : 0;
        misses = lines > 0 ? 0 : (misses + 1) % PERIOD;
        return lines > 0;
    }

    private int takeLines(int rankCount) {
        int start = scanner.position();
        int lines = 0;
        while (start < scanner.limit() && TokenScanner.isLetter(text[start])) {
            long bytes = EightBytes.at(text, start);
            int length = EightBytes.wordLength(bytes);
            if (length == Long.BYTES) {
                break;
            }
            long label = EightBytes.first(bytes, length);
            int end = text[start + length] == ' '
                    ? dependency(label, start + length + 1, scanner.line() + lines)
                    : operation(label, start + length, rankCount);
            if (end == DECLINED) {
                break;
            }
            start = end;
            lines++;
        }
        scanner.skipTo(start, lines);
        return lines;
    }

    private int dependency(long waiting, int verbStart, long line) {
        boolean untilDone = text[verbStart] != 'i';
        int from = untilDone ? verbStart : verbStart + 1;
        int start = from + Long.BYTES + 1;
        if (EightBytes.at(text, from) != REQUIRES || text[start - 1] != ' ' || !TokenScanner.isLetter(text[start])) {
            return DECLINED;
        }
        long bytes = EightBytes.at(text, start);
        int length = EightBytes.wordLength(bytes);
        int end = length == Long.BYTES ? DECLINED : afterLineEnd(start + length);
        if (end != DECLINED) {
            block.addDependency(numberOf(waiting), numberOf(EightBytes.first(bytes, length)), untilDone, line);
        }
        return end;
    }

    private int operation(long label, int labelEnd, int rankCount) {
        int placeInts = block.numbers.intCount;
        at = labelEnd;
        validity = 0;
        byte kind;
        long amount;
        long peer = 0;
        long tag = 0;
        if (passes(CALC, VERB_BYTES)) {
            kind = GraphShape.COMPUTE;
            amount = placedNumber(NumberPlaces.DURATION, StatementParser.MAX_DURATION_NS) * Time.PS_PER_NS;
        } else {
            boolean isSend = passes(SEND, VERB_BYTES);
            if (!isSend && !passes(RECV, VERB_BYTES)) {
                return DECLINED;
            }
            kind = isSend ? GraphShape.SEND : GraphShape.RECEIVE;
            amount = placedNumber(NumberPlaces.SIZE, Long.MAX_VALUE);
            if (!passes(isSend ? TO : FROM, isSend ? TO_BYTES : FROM_BYTES)) {
                validity = -1;
            }
            peer = placedNumber(NumberPlaces.PEER, rankCount - 1L);
            tag = passes(TAG, OPTION_BYTES) ? placedNumber(NumberPlaces.TAG, StatementParser.MAX_TAG) : 0;
        }
        long cpu = passes(CPU, OPTION_BYTES) ? number(StatementParser.MAX_CPU_OR_NIC) : 0;
        long nic = kind != GraphShape.COMPUTE && passes(NIC, OPTION_BYTES) ? number(StatementParser.MAX_CPU_OR_NIC) : 0;
        int end = afterLineEnd(at);
        if ((validity | end) < 0) {
            block.numbers.intCount = placeInts;
            return DECLINED;
        }
        block.labels.define(numberOf(label), block.operationCount);
        block.addOperation(Structure.operationCode(kind, (int) cpu, (int) nic), (int) peer, tag, amount);
        return end;
    }

    private boolean passes(long spelling, int length) {
        boolean stands = EightBytes.first(EightBytes.at(text, at), length) == spelling;
        at += stands ? length : 0;
        return stands;
    }

    private long placedNumber(int meaning, long max) {
        int start = at;
        long value = number(max);
        block.numbers.add(start, at, block.operationCount, meaning);
        return value;
    }

    private long number(long max) {
        int end = at;
        long value = 0;
        for (int next = text[end]; TokenScanner.isDigit(next); next = text[++end]) {
            value = value * 10 + (next - '0');
        }
        validity |= (end - at - 1) | (TokenScanner.DIGITS_THAT_ALWAYS_FIT - (end - at)) | (max - value);
        at = end;
        return value;
    }

    private int afterLineEnd(int position) {
        int last = text[position] == '\r' ? position + 1 : position;
        return text[last] == '\n' ? last + 1 : DECLINED;
    }

    /** A short label is its own key, so the table needs no text. */
    private int numberOf(long label) {
        return block.labels.numberOf(label, text, 0, 0);
    }

    private static long spelling(String words) {
        return EightBytes.at(Arrays.copyOf(words.getBytes(StandardCharsets.US_ASCII), Long.BYTES), 0);
    }
}
