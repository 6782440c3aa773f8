package org.rankwarp.internal.mpi.protocol.loggops;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.record.Halves;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.mpi.checkpoint.EventCodec;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;

/**
 * The events of a rank that wait for a busy CPU or NIC. LogGOPS puts each back at the time when its clocks are free,
 * with its key unchanged; done literally that is quadratic. Events that need the same clocks can only run in the order
 * of their keys, so they form a <em>line</em>: only the first is put back, and the others are parked until it has run.
 *
 * <pre>
 *   line     the rank's next line | the clocks it waits for;   heap of parked events | the last one parked;
 *            the first event's key (3 words)
 *   parked   an event's record, with its first child | next sibling in a pairing heap in place of the time
 * </pre>
 */
final class Waiters {
    private static final int NEXT_AND_RESOURCES = 0;
    private static final int ROOT_AND_LAST = 1;

    /** A line keeps its first event's key in the same words as an event does. */
    private static final int LINE_WORDS = MpiEvent.CREATOR + 1;

    private static final int PARKED_WORDS = MpiEvent.LAYOUT.words();
    private static final int NONE = StatePool.NONE;

    private final RankBlock ranks;
    private final StateStore state;
    private final StatePool pool;

    Waiters(RankBlock ranks) {
        this.ranks = ranks;
        this.state = ranks.state();
        this.pool = ranks.pool();
    }

    /** For the rank whose words begin at that address. */
    static boolean anyWaiting(long[] words, int at) {
        return MpiEvent.high(words[at + RankLayout.PROTOCOL_AND_COUNTER]) != NONE;
    }

    /** Takes an event of the acting rank whose clocks are busy until {@code freePs}. */
    void putOff(Event event, long freePs) {
        int line = findLine(event);
        if (line == NONE) {
            line = openLine(event);
        } else if (compareKeys(event, line) > 0) {
            park(event, line);
            return;
        }
        // A first event that this one displaces is still in the engine's queue, and comes back as a newcomer.
        Event copy = ranks.scheduler().schedule(event.lp(), freePs, event.detail());
        for (int word = MpiEvent.BORN; word < PARKED_WORDS; word++) {
            copy.set(word, event.get(word));
        }
        setFirst(line, event);
    }

    /** After an event has run: if it was the first of a line, puts the next back at {@code freePs}. */
    void callNext(Event event, long freePs) {
        int line = findLine(event);
        if (line == NONE || compareKeys(event, line) != 0) {
            return;
        }
        int next = pool.high(line + ROOT_AND_LAST);
        if (next == NONE) {
            closeLine(line);
            return;
        }
        int last = pool.low(line + ROOT_AND_LAST);
        pool.set(line + ROOT_AND_LAST, StateStore.pack(meldSiblings(child(next)), last == next ? NONE : last));
        Event copy = ranks.scheduler().schedule(event.lp(), freePs, pool.low(next + EventLayout.TARGET));
        for (int word = MpiEvent.BORN; word < PARKED_WORDS; word++) {
            copy.set(word, pool.get(next + word));
        }
        setFirst(line, copy);
        pool.free(next, PARKED_WORDS);
    }

    /** Writes the lines of the rank at which the block looks. The first of each is a pending event already. */
    void save(EventCodec codec, NumberWriter out) {
        for (int line = firstLine(); line != NONE; line = pool.high(line + NEXT_AND_RESOURCES)) {
            out.flag(true);
            codec.saveOperation(Integer.toUnsignedLong(pool.low(line + NEXT_AND_RESOURCES)), out);
            out.number(pool.get(line + MpiEvent.BORN));
            out.number(pool.get(line + MpiEvent.PARENT_BORN));
            Halves.write(pool.get(line + MpiEvent.CREATOR), out);
            saveParked(pool.high(line + ROOT_AND_LAST), codec, out);
        }
        out.flag(false);
    }

    void restore(EventCodec codec, NumberReader in) {
        while (in.flag()) {
            long[] words = new long[PARKED_WORDS];
            Event event = new Event().moveTo(words, 0);
            words[MpiEvent.OPERATION] = codec.restoreOperation(in);
            words[MpiEvent.BORN] = in.number();
            words[MpiEvent.PARENT_BORN] = in.number();
            words[MpiEvent.CREATOR] = Halves.read(in);
            int line = openLine(event);
            setFirst(line, event);
            while (in.flag()) {
                codec.restoreEvent(in.integer(), words, in);
                park(event, line);
            }
        }
    }

    /** Without recursion, since a heap is often one long chain. */
    private void saveParked(int root, EventCodec codec, NumberWriter out) {
        long[] words = new long[PARKED_WORDS];
        Deque<Integer> unsaved = new ArrayDeque<>(root == NONE ? List.of() : List.of(root));
        while (!unsaved.isEmpty()) {
            int node = unsaved.pop();
            words[EventLayout.TARGET] = StateStore.pack(pool.low(node + EventLayout.TARGET), 0);
            for (int word = MpiEvent.BORN; word < PARKED_WORDS; word++) {
                words[word] = pool.get(node + word);
            }
            out.flag(true);
            codec.saveEvent(words, 0, out);
            for (int below = child(node); below != NONE; below = sibling(below)) {
                unsaved.push(below);
            }
        }
        out.flag(false);
    }

    private int firstLine() {
        return state.high(ranks.word(RankLayout.PROTOCOL_AND_COUNTER));
    }

    private int findLine(Event event) {
        int resources = MpiEvent.resources(event.get(MpiEvent.OPERATION));
        int line = firstLine();
        while (line != NONE && pool.low(line + NEXT_AND_RESOURCES) != resources) {
            line = pool.high(line + NEXT_AND_RESOURCES);
        }
        return line;
    }

    private int openLine(Event event) {
        int line = pool.allocate(LINE_WORDS);
        pool.set(
                line + NEXT_AND_RESOURCES,
                StateStore.pack(firstLine(), MpiEvent.resources(event.get(MpiEvent.OPERATION))));
        pool.set(line + ROOT_AND_LAST, 0);
        state.setHigh(ranks.word(RankLayout.PROTOCOL_AND_COUNTER), line);
        return line;
    }

    private void closeLine(int line) {
        int following = pool.high(line + NEXT_AND_RESOURCES);
        int before = firstLine();
        if (before == line) {
            state.setHigh(ranks.word(RankLayout.PROTOCOL_AND_COUNTER), following);
        } else {
            while (pool.high(before + NEXT_AND_RESOURCES) != line) {
                before = pool.high(before + NEXT_AND_RESOURCES);
            }
            pool.setHigh(before + NEXT_AND_RESOURCES, following);
        }
        pool.free(line, LINE_WORDS);
    }

    private void setFirst(int line, Event event) {
        pool.set(line + MpiEvent.BORN, event.get(MpiEvent.BORN));
        pool.set(line + MpiEvent.PARENT_BORN, event.get(MpiEvent.PARENT_BORN));
        pool.set(line + MpiEvent.CREATOR, event.get(MpiEvent.CREATOR));
    }

    /** Events mostly come in the order of their keys. Hung under the last one, they form a chain that pops at once. */
    private void park(Event event, int line) {
        int node = pool.allocate(PARKED_WORDS);
        pool.set(node, 0);
        pool.set(node + EventLayout.TARGET, event.detail());
        for (int word = MpiEvent.BORN; word < PARKED_WORDS; word++) {
            pool.set(node + word, event.get(word));
        }
        int root = pool.high(line + ROOT_AND_LAST);
        int last = pool.low(line + ROOT_AND_LAST);
        if (last != NONE && precedes(last, node)) {
            adopt(last, node);
        } else {
            root = meld(root, node);
        }
        pool.set(line + ROOT_AND_LAST, StateStore.pack(root, node));
    }

    private int child(int node) {
        return pool.high(node);
    }

    private int sibling(int node) {
        return pool.low(node);
    }

    private int adopt(int parent, int node) {
        pool.setLow(node, child(parent));
        pool.setHigh(parent, node);
        return parent;
    }

    private int meld(int a, int b) {
        if (a == NONE || b == NONE) {
            return a == NONE ? b : a;
        }
        return precedes(a, b) ? adopt(a, b) : adopt(b, a);
    }

    /** The pairing heap's two passes: meld neighbours from the left, then the results from the right. */
    private int meldSiblings(int first) {
        int reversedPairs = NONE;
        int node = first;
        while (node != NONE) {
            int partner = sibling(node);
            int following = partner == NONE ? NONE : sibling(partner);
            int pair = meld(node, partner);
            pool.setLow(pair, reversedPairs);
            reversedPairs = pair;
            node = following;
        }
        int root = NONE;
        while (reversedPairs != NONE) {
            int following = sibling(reversedPairs);
            root = meld(root, reversedPairs);
            reversedPairs = following;
        }
        return root;
    }

    private int compareKeys(Event event, int record) {
        int word = MpiEvent.BORN;
        while (word < MpiEvent.CREATOR && event.get(word) == pool.get(record + word)) {
            word++;
        }
        return Long.compare(event.get(word), pool.get(record + word));
    }

    private boolean precedes(int a, int b) {
        int word = MpiEvent.BORN;
        while (word < MpiEvent.CREATOR && pool.get(a + word) == pool.get(b + word)) {
            word++;
        }
        return pool.get(a + word) < pool.get(b + word);
    }
}
