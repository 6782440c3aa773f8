package org.rankwarp.internal.hardware.network.flow;

import org.rankwarp.internal.hardware.network.TransferNetwork;
import org.rankwarp.internal.kernel.state.StatePool;

/**
 * The transfers under way. All of a bundle drain at one rate, so each is marked with the bundle's progress at which it
 * ends, and a change of rate touches none of them. A bundle's transfers form a skew heap on that mark.
 */
final class FlowTransfers {
    static final int NONE = 0;

    private static final int MARK = 0;
    private static final int CHILDREN = 1;
    private static final int SIZE = 2;
    private static final int CARGO = 3;
    private static final int WORDS = 6;

    private final StatePool pool = new StatePool();

    int add(long sizeBytes, long first, long second, long third) {
        int transfer = pool.allocate(WORDS);
        pool.set(transfer + SIZE, sizeBytes);
        pool.set(transfer + CARGO, first);
        pool.set(transfer + CARGO + 1, second);
        pool.set(transfer + CARGO + 2, third);
        return transfer;
    }

    long sizeBytes(int transfer) {
        return pool.get(transfer + SIZE);
    }

    double markBytes(int transfer) {
        return Double.longBitsToDouble(pool.get(transfer + MARK));
    }

    /** Puts a transfer into the heap under {@code root}, and returns the new root. */
    int insert(int root, int transfer, double markBytes) {
        pool.set(transfer + MARK, Double.doubleToRawLongBits(markBytes));
        pool.set(transfer + CHILDREN, 0);
        return merge(root, transfer);
    }

    /** Delivers and frees the root of a heap, and returns the new root. */
    int deliver(int root, long timePs, TransferNetwork.Deliveries deliveries) {
        int cargo = root + CARGO;
        deliveries.deliver(timePs, sizeBytes(root), pool.get(cargo), pool.get(cargo + 1), pool.get(cargo + 2));
        int next = merge(pool.high(root + CHILDREN), pool.low(root + CHILDREN));
        pool.free(root, WORDS);
        return next;
    }

    /** Walks down both right spines, and hangs what it takes on the left. */
    private int merge(int first, int second) {
        int a = first;
        int b = second;
        int root = NONE;
        int parent = NONE;
        while (true) {
            boolean last = a == NONE || b == NONE;
            int taken = a == NONE || (b != NONE && markBytes(b) < markBytes(a)) ? b : a;
            if (parent == NONE) {
                root = taken;
            } else {
                pool.setHigh(parent + CHILDREN, taken);
            }
            if (last) {
                return root;
            }
            b = taken == a ? b : a;
            a = pool.low(taken + CHILDREN);
            pool.setLow(taken + CHILDREN, pool.high(taken + CHILDREN));
            parent = taken;
        }
    }
}
