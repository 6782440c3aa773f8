package org.rankwarp.internal.workloads.trace;

import java.util.Arrays;
import java.util.List;

/**
 * A short way for the lines that make up most of a trace: point-to-point calls and computations whose fields are all
 * there and all plain digits. It declines anything else, and so never has to explain a mistake. A scan is over before
 * a large method would be compiled, so the methods are small and gather their conditions into few branches.
 */
final class PlainLines {
    static final int DECLINED = -1;

    /** A double holds so many exactly, as it must for {@link Fields} to agree. */
    private static final int MOST_DIGITS = 15;

    private static final int LOWER_CASE_BIT = 0x20;
    private static final int SLOT_BITS = 8;
    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final int UNIT_TYPE_CODE = Datatypes.LAST_CODE + 1;

    /** By name and count of fields. Free slots hold any layout, since the key is compared. */
    private final PlainLayout[] layouts = new PlainLayout[1 << SLOT_BITS];

    private final long[] amountOfOne = new long[UNIT_TYPE_CODE + 1];
    private final long[] fields = new long[PlainLayout.UNIT_TYPE + 1];
    private final long[] record = new long[PlainLayout.MOST_FIELDS];
    private PlainLayout layout;
    private long rank;
    private long key;
    private int fieldCount;

    PlainLines() {
        List<PlainLayout> all = PlainLayout.all();
        layout = all.getFirst();
        Arrays.fill(layouts, layout);
        for (PlainLayout each : all) {
            layouts[slotOf(each.key, each.fieldCount)] = each;
        }
        for (int code = 0; code <= Datatypes.LAST_CODE; code++) {
            amountOfOne[code] = (long) Datatypes.bytesOf(code) << Records.UNIT_BITS | Records.IN_BYTES;
        }
        amountOfOne[UNIT_TYPE_CODE] = 1;
        fields[PlainLayout.UNIT_TYPE] = UNIT_TYPE_CODE;
    }

    /** The rank of the line that was just split and found to fit. */
    int rank() {
        return (int) rank;
    }

    /** Reads a line, and returns where the next one starts, or {@link #DECLINED}. */
    int split(byte[] text, int start, int length) {
        int at = start;
        int letter = text[at];
        long value = 0;
        for (; (char) (letter - '0') < 10; letter = text[++at]) {
            value = 10 * value + (letter - '0');
        }
        rank = value;
        // Negative once anything is unusual.
        int usual = (at - start - 1) | (start + MOST_DIGITS - at) | -((letter & 0xFF) ^ ' ');
        if (usual < 0) {
            return DECLINED;
        }
        int nameStart = ++at;
        long letters = 0;
        for (letter = text[at]; letter > ' '; letter = text[++at]) {
            letters = letters << Byte.SIZE | letter | LOWER_CASE_BIT;
        }
        key = letters;
        usual = nameStart + Long.BYTES - at;
        int count = 0;
        while (letter == ' ') {
            int first = ++at;
            value = 0;
            for (letter = text[at]; (char) (letter - '0') < 10; letter = text[++at]) {
                value = 10 * value + (letter - '0');
            }
            fields[count & (PlainLayout.MOST_FIELDS - 1)] = value;
            count += (first - at) >>> 31;
            usual |= first + MOST_DIGITS - at;
        }
        fieldCount = count;
        if (letter == '\r' && at + 1 < length) {
            letter = text[++at];
        }
        return (at + 1) | (usual | -((letter & 0xFF) ^ '\n')) >> 31;
    }

    /** Whether the line that was split is a known action with all its fields in range, and sends nothing to itself. */
    boolean fits() {
        PlainLayout found = layouts[slotOf(key, fieldCount)];
        layout = found;
        long usual = LineEncoder.LAST_RANK - rank;
        for (int i = 0; i < found.fieldCount; i++) {
            usual |= found.largest[i] - fields[i];
        }
        usual |= ((fields[found.first] ^ rank) - 1) & found.sendMask;
        return ((usual >> 63) | (found.key ^ key) | (found.fieldCount ^ fieldCount)) == 0;
    }

    /** Counts the line that fits as the piece's last, and writes its record. */
    void encode(Piece piece, PageBuilder page) {
        PlainLayout from = layout;
        long[] field = fields;
        long third = field[from.count] * amountOfOne[(int) field[from.type]] + from.offset;
        int peer = Math.max((int) field[from.first], (int) field[from.secondPeer]) | ~from.peerMask;
        if (peer > piece.highestPeer) {
            piece.highestPeer = peer;
            piece.highestPeerLine = piece.lineCount;
        }
        piece.messageCount -= from.sendMask;
        piece.largestBytes = Math.max(piece.largestBytes, third >> Records.UNIT_BITS & from.sendMask);
        piece.sendsSynchronously |= from.isSynchronous;
        record[0] = from.code;
        record[1] = piece.lineCount;
        record[2] = field[from.first] + 1;
        record[3] = field[from.second] + 1;
        record[4] = third;
        record[5] = field[from.lastCount] * amountOfOne[(int) field[from.lastType]];
        page.putNumbers(record, from.numberCount);
        if (from.hasReal) {
            page.putDouble((double) field[0]);
        }
    }

    private static int slotOf(long key, int fieldCount) {
        return (int) (((key + fieldCount) * MIXER) >>> (Long.SIZE - SLOT_BITS));
    }
}
