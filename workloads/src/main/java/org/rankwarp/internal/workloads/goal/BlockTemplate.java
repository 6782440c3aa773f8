package org.rankwarp.internal.workloads.goal;

import java.util.Arrays;
import org.rankwarp.internal.kernel.time.Time;

/**
 * The text of a correct block, from after its opening brace to its closing one, and what it means. A block that differs
 * only in the digits of peers, tags and amounts has the same shape, so it is read by comparing and needs no check.
 */
final class BlockTemplate {
    static final int NO_MATCH = -1;

    private final byte[] text;
    /** As in {@link NumberPlaces}, counted from the start of the text, with a last place that lies beyond it. */
    private final int[] places;

    private final int[] peers;
    private final long[] tags;
    private final long[] amounts;
    private final RankProfile profile;
    private final int lineEnds;
    private final boolean isKept;
    private boolean changedProfile;

    /** Takes the block that was just read from between two positions of the window. */
    BlockTemplate(byte[] window, int start, int end, int lineEnds, Block block, RankProfile profile, boolean isKept) {
        this.text = Arrays.copyOfRange(window, start, end);
        int intCount = block.numbers.intCount;
        this.places = Arrays.copyOf(block.numbers.ints, intCount + NumberPlaces.INTS);
        for (int place = 0; place < intCount; place += NumberPlaces.INTS) {
            places[place + NumberPlaces.START] -= start;
            places[place + NumberPlaces.END] -= start;
        }
        places[intCount + NumberPlaces.START] = Integer.MAX_VALUE;
        places[intCount + NumberPlaces.END] = Integer.MAX_VALUE;
        this.peers = Arrays.copyOf(block.peers, block.operationCount);
        this.tags = Arrays.copyOf(block.tags, block.operationCount);
        this.amounts = Arrays.copyOf(block.amounts, block.operationCount);
        this.profile = profile;
        this.lineEnds = lineEnds;
        this.isKept = isKept;
    }

    int lineEnds() {
        return lineEnds;
    }

    /** Whether its profile's parts are in the pool, as those of a kept rank must be. */
    boolean isKept() {
        return isKept;
    }

    /** The profile of the block that has just matched. */
    RankProfile profileOf(Block block, ProfilePool pool, boolean isBlockKept) {
        return changedProfile ? pool.withNumbersOf(block, profile, isBlockKept) : profile;
    }

    /**
     * Gives the block the peers of the text at {@code start}, and its tags and amounts if any differ.
     *
     * @return the position after the closing brace, or {@link #NO_MATCH}, which may also mean a mistake
     */
    int match(byte[] window, int start, int limit, Block block, int rankCount) {
        System.arraycopy(peers, 0, block.peers, 0, peers.length);
        block.operationCount = peers.length;
        changedProfile = false;
        int own = 0;
        int at = start;
        for (int place = 0; ; place += NumberPlaces.INTS) {
            int equal = Arrays.mismatch(text, own, text.length, window, at, limit);
            // The window ends with a line end and the text does not, so something always differs.
            if (own + equal == text.length) {
                return at + equal;
            }
            while (places[place + NumberPlaces.END] < own + equal) {
                place += NumberPlaces.INTS;
            }
            int first = places[place + NumberPlaces.START];
            if (first > own + equal || at + equal == limit) {
                return NO_MATCH;
            }
            at += first - own;
            int digitsStart = at;
            long value = 0;
            for (int next = window[at]; TokenScanner.isDigit(next); next = window[++at]) {
                value = value * 10 + (next - '0');
            }
            if (at == digitsStart || at - digitsStart > TokenScanner.DIGITS_THAT_ALWAYS_FIT) {
                return NO_MATCH;
            }
            if (places[place + NumberPlaces.MEANING] == NumberPlaces.PEER && value < rankCount) {
                block.peers[places[place + NumberPlaces.OPERATION]] = (int) value;
            } else if (!setTagOrAmount(block, place, value)) {
                return NO_MATCH;
            }
            own = places[place + NumberPlaces.END];
        }
    }

    private boolean setTagOrAmount(Block block, int place, long value) {
        if (!changedProfile) {
            changedProfile = true;
            System.arraycopy(tags, 0, block.tags, 0, tags.length);
            System.arraycopy(amounts, 0, block.amounts, 0, amounts.length);
        }
        int operation = places[place + NumberPlaces.OPERATION];
        int meaning = places[place + NumberPlaces.MEANING];
        if (meaning == NumberPlaces.TAG && value <= StatementParser.MAX_TAG) {
            block.tags[operation] = value;
        } else if (meaning == NumberPlaces.SIZE) {
            block.amounts[operation] = value;
        } else if (meaning == NumberPlaces.DURATION && value <= StatementParser.MAX_DURATION_NS) {
            block.amounts[operation] = value * Time.PS_PER_NS;
        } else {
            return false;
        }
        return true;
    }
}
