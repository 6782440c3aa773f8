package org.rankwarp.internal.workloads.goal;

import java.util.Arrays;

/** The peers of all operations of a file, each in as many bits as the rank count needs. Grows page by page. */
final class PeerColumn {
    private static final int PAGE_BITS = 16;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    private final int bits;
    private long[][] pages = new long[1][];
    private long size;

    PeerColumn(int rankCount) {
        // One is added to each peer, so that "any source" is 0.
        this.bits = PackedColumn.bitsFor(rankCount);
    }

    long size() {
        return size;
    }

    void append(int[] peers, int count) {
        int done = 0;
        while (done < count) {
            int page = (int) (size >>> PAGE_BITS);
            int index = (int) size & (PAGE_SIZE - 1);
            if (page == pages.length) {
                pages = Arrays.copyOf(pages, 2 * page);
            }
            if (index == 0) {
                pages[page] = PackedColumn.newWords(PAGE_SIZE, bits);
            }
            int run = Math.min(count - done, PAGE_SIZE - index);
            long[] words = pages[page];
            for (int i = 0; i < run; i++) {
                PackedColumn.write(words, bits, index + i, peers[done + i] + 1L);
            }
            done += run;
            size += run;
        }
    }

    int get(long index) {
        return (int) PackedColumn.read(pages[(int) (index >>> PAGE_BITS)], bits, (int) index & (PAGE_SIZE - 1)) - 1;
    }

    long heldBytes() {
        return Math.ceilDiv(size, PAGE_SIZE) * PAGE_SIZE * bits / Byte.SIZE;
    }
}
