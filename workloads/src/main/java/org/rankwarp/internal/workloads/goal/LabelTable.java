package org.rankwarp.internal.workloads.goal;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The labels of one block, numbered in the order of their first mention. The key of a label of up to seven bytes is
 * those bytes, so that finding it compares one long; a longer one is hashed and then compared by its text.
 */
final class LabelTable {
    static final int UNDEFINED = -1;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int FIRST_CAPACITY = 512;
    private static final int MAX_TEXT_BYTES = 1 << 30;

    /** Open addressing, at most half full. A slot holds a label's number plus one, or 0. */
    private int[] slots = new int[2 * FIRST_CAPACITY];

    private long[] keys = new long[FIRST_CAPACITY];
    private int[] operations = new int[FIRST_CAPACITY];
    private int[] textStarts = new int[FIRST_CAPACITY + 1];
    private byte[] texts = new byte[FIRST_CAPACITY];
    private int count;
    private int homeShift = Long.numberOfLeadingZeros(slots.length - 1L);

    /** Mixes eight more bytes into the key of a long label. It is negative, which no ASCII text is. */
    static long hashedKey(long key, long bytes) {
        return Long.rotateLeft((key ^ bytes) * GOLDEN_RATIO, 29) | Long.MIN_VALUE;
    }

    int count() {
        return count;
    }

    /** Whether one more label of any length might not fit. */
    boolean isFull() {
        return textStarts[count] > MAX_TEXT_BYTES - 2 * LineWindow.MAX_LINE_BYTES;
    }

    int numberOf(long key, byte[] text, int start, int length) {
        for (int slot = home(key); ; slot = (slot + 1) & (slots.length - 1)) {
            int label = slots[slot] - 1;
            if (label < 0) {
                return add(slot, key, text, start, length);
            }
            if (keys[label] == key && (key >= 0 || hasText(label, text, start, length))) {
                return label;
            }
        }
    }

    /** Lets the label mean this operation, unless it already means an earlier one. */
    void define(int label, int operation) {
        if (operations[label] == UNDEFINED) {
            operations[label] = operation;
        }
    }

    int operation(int label) {
        return operations[label];
    }

    String name(int label) {
        if (keys[label] >= 0) {
            StringBuilder name = new StringBuilder();
            for (long bytes = keys[label]; bytes != 0; bytes >>>= Byte.SIZE) {
                name.append((char) (bytes & 0xFF));
            }
            return name.toString();
        }
        int start = textStarts[label];
        return new String(texts, start, textStarts[label + 1] - start, StandardCharsets.US_ASCII);
    }

    void clear() {
        // One huge block must not slow all the small ones after it.
        if (keys.length > FIRST_CAPACITY && count < keys.length / 8) {
            count = 0;
            resize(FIRST_CAPACITY);
        } else if (count > 0) {
            count = 0;
            Arrays.fill(slots, 0);
        }
    }

    private int home(long key) {
        return (int) ((key * GOLDEN_RATIO) >>> homeShift);
    }

    private boolean hasText(int label, byte[] text, int start, int length) {
        return Arrays.equals(texts, textStarts[label], textStarts[label + 1], text, start, start + length);
    }

    private int add(int slot, long key, byte[] text, int start, int length) {
        int label = count++;
        int textEnd = textStarts[label];
        if (key < 0) {
            textEnd += length;
            if (textEnd > texts.length) {
                texts = Arrays.copyOf(texts, (int) Math.min(2L * textEnd, MAX_TEXT_BYTES));
            }
            System.arraycopy(text, start, texts, textStarts[label], length);
        }
        textStarts[label + 1] = textEnd;
        keys[label] = key;
        operations[label] = UNDEFINED;
        slots[slot] = label + 1;
        if (count == keys.length) {
            resize(2 * count);
        }
        return label;
    }

    private void resize(int capacity) {
        keys = Arrays.copyOf(keys, capacity);
        operations = Arrays.copyOf(operations, capacity);
        textStarts = Arrays.copyOf(textStarts, capacity + 1);
        slots = new int[2 * capacity];
        homeShift = Long.numberOfLeadingZeros(slots.length - 1L);
        for (int label = 0; label < count; label++) {
            int slot = home(keys[label]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = label + 1;
        }
    }
}
