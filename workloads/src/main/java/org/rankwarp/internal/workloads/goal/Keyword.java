package org.rankwarp.internal.workloads.goal;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A word of up to nine characters that matches in any letter case. It is a record because the JIT compiler turns the
 * fields of a constant record into constants.
 *
 * @param head the first eight characters, with their lower-case bits set
 * @param headMask covers those of the eight that the word has
 */
record Keyword(long head, long headMask, int length, char last) {
    static Keyword of(String word) {
        int length = word.length();
        byte[] padded = Arrays.copyOf(word.getBytes(StandardCharsets.US_ASCII), Long.BYTES);
        long mask = length < Long.BYTES ? EightBytes.first(-1L, length) : -1L;
        long head = (EightBytes.at(padded, 0) | EightBytes.LOWER_CASE_BITS) & mask;
        return new Keyword(head, mask, length, word.charAt(length - 1));
    }

    boolean standsAt(byte[] text, int index) {
        return ((EightBytes.at(text, index) | EightBytes.LOWER_CASE_BITS) & headMask) == head
                && (length <= Long.BYTES || Character.toLowerCase(text[index + Long.BYTES]) == last);
    }
}
