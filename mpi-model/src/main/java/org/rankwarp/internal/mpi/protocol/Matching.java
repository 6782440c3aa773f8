package org.rankwarp.internal.mpi.protocol;

import java.util.function.IntConsumer;
import org.rankwarp.internal.kernel.model.Event;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.mpi.driver.RankDriver;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.matching.LoneReceive;
import org.rankwarp.internal.mpi.rank.Follower;
import org.rankwarp.internal.mpi.rank.MpiEvent;
import org.rankwarp.internal.mpi.rank.RankBlock;
import org.rankwarp.internal.mpi.rank.RankLayout;

/** Matches the receives and the messages of the rank at which a {@link RankBlock} looks. */
public final class Matching {
    /** For a receive that is not there. No operation has this word. */
    public static final long NO_RECEIVE = -1;

    /** In a posted receive and an unexpected message alike: its {@link MpiEvent#OPERATION} word. */
    static final int OPERATION = Entry.HEAD_WORDS;

    static final int POSTED_WORDS = OPERATION + 1;

    /** In an unexpected message: its size, and a word for the protocol. */
    static final int UNEXPECTED_BYTES = OPERATION + 1;

    static final int UNEXPECTED_NOTE = UNEXPECTED_BYTES + 1;
    static final int UNEXPECTED_WORDS = UNEXPECTED_NOTE + 1;

    private final RankBlock ranks;
    private final StatePool pool;

    /** Holds within one event. */
    private long answeredProbe = NO_RECEIVE;

    public Matching(RankBlock ranks) {
        this.ranks = ranks;
        this.pool = ranks.pool();
    }

    /**
     * Takes the oldest unexpected message that a receive matches, which the caller must {@link #free}. Without one it
     * posts the receive, and returns {@link StatePool#NONE}.
     */
    public int matchOrPost(Event receive) {
        return matchOrPost(
                receive.detail(), receive.get(MpiEvent.MATCH), receive.get(MpiEvent.OPERATION), receive.timePs());
    }

    /** The same for a receive that has no event of its own. */
    public int matchOrPost(int source, long match, long operation, long timePs) {
        return postIfLone(source, match, operation) ? StatePool.NONE : searchOrPost(source, match, operation, timePs);
    }

    private int searchOrPost(int source, long match, long operation, long timePs) {
        int queues = openQueues();
        int message = ranks.unexpected().take(queues, (int) match, source, MpiEvent.high(match));
        if (message == StatePool.NONE) {
            append(queues, source, match, operation);
            return message;
        }
        Follower follower = ranks.isFollowed() ? ranks.follower() : null;
        if (follower != null) {
            long found = StateStore.pack(Entry.tag(pool, message), (int) match);
            follower.matched(MpiEvent.handle(operation), source(message), sizeBytes(message), found, timePs);
        }
        return message;
    }

    /**
     * Takes the oldest posted receive that a message matches, and returns its operation. Without one it queues the
     * message as unexpected, with the note, and returns {@link #NO_RECEIVE}.
     */
    public long matchOrQueue(Event message, long note) {
        long match = message.get(MpiEvent.MATCH);
        int source = MpiEvent.creator(message);
        int queues = ranks.word(RankLayout.QUEUES);
        long word = ranks.state().get(queues);
        long receive;
        answeredProbe = NO_RECEIVE;
        if (LoneReceive.awaits(word, (int) match, source, MpiEvent.high(match))) {
            ranks.state().set(queues, 0);
            receive = operationOfLone(word);
        } else {
            receive = searchOrQueue(message, source, match, note);
        }
        Follower follower = ranks.isFollowed() ? ranks.follower() : null;
        if (follower != null && receive != NO_RECEIVE) {
            follower.matched(MpiEvent.handle(receive), source, message.get(MpiEvent.AMOUNT), match, message.timePs());
        }
        return receive;
    }

    private long searchOrQueue(Event message, int source, long match, long note) {
        int queues = openQueues();
        int receive = ranks.posted().take(queues, (int) match, source, MpiEvent.high(match));
        if (receive != StatePool.NONE) {
            long operation = pool.get(receive + OPERATION);
            pool.free(receive, POSTED_WORDS);
            if (MpiEvent.kind(operation) != MpiEvent.PROBE) {
                return operation;
            }
            answeredProbe = operation;
        }
        int entry = ranks.unexpected().append(queues, UNEXPECTED_WORDS, (int) match, source, MpiEvent.high(match));
        pool.set(entry + OPERATION, message.get(MpiEvent.OPERATION));
        pool.set(entry + UNEXPECTED_BYTES, message.get(MpiEvent.AMOUNT));
        pool.set(entry + UNEXPECTED_NOTE, note);
        return NO_RECEIVE;
    }

    /** The blocking probe that waited for the message which was just queued, or {@link #NO_RECEIVE}. */
    public long answeredProbe() {
        return answeredProbe;
    }

    /** Whether the driver is to be told what {@link #probe} has returned. */
    public static boolean isAnswer(long probeOperation, long sizeBytes) {
        return sizeBytes != RankDriver.NOT_YET || (probeOperation & MpiEvent.BLOCKING) == 0;
    }

    /**
     * The size of the oldest unexpected message that a probe matches, or {@link RankDriver#NOT_YET}. A blocking probe
     * that finds none waits behind the posted receives, and its rank may post no more until it is answered.
     */
    public long probe(Event probe) {
        long match = probe.get(MpiEvent.MATCH);
        int queues = openQueues();
        int message = ranks.unexpected().find(queues, (int) match, probe.detail(), MpiEvent.high(match));
        long sizeBytes = message == StatePool.NONE ? RankDriver.NOT_YET : sizeBytes(message);
        if (!isAnswer(probe.get(MpiEvent.OPERATION), sizeBytes)) {
            append(queues, probe.detail(), match, probe.get(MpiEvent.OPERATION));
        }
        return sizeBytes;
    }

    public int source(int message) {
        return Entry.source(pool, message);
    }

    public long sizeBytes(int message) {
        return pool.get(message + UNEXPECTED_BYTES);
    }

    public long sendOperation(int message) {
        return pool.get(message + OPERATION);
    }

    public long note(int message) {
        return pool.get(message + UNEXPECTED_NOTE);
    }

    public void free(int message) {
        pool.free(message, UNEXPECTED_WORDS);
    }

    /** Visits the posted receives, oldest first. */
    public void forEachPosted(PostedVisitor visitor) {
        int queues = ranks.word(RankLayout.QUEUES);
        long word = ranks.state().get(queues);
        if (LoneReceive.isIn(word)) {
            visitor.visit(
                    LoneReceive.context(word), LoneReceive.source(word), LoneReceive.tag(word), operationOfLone(word));
            return;
        }
        ranks.posted()
                .forEach(
                        queues,
                        entry -> visitor.visit(
                                Entry.context(pool, entry),
                                Entry.source(pool, entry),
                                Entry.tag(pool, entry),
                                pool.get(entry + OPERATION)));
    }

    /** Visits the entries of the unexpected messages, oldest first. */
    public void forEachUnexpected(IntConsumer visitor) {
        int queues = ranks.word(RankLayout.QUEUES);
        if (!LoneReceive.isIn(ranks.state().get(queues))) {
            ranks.unexpected().forEach(queues, visitor);
        }
    }

    /** The word that takes the place of a rank's queues if they are empty and the receive fits. */
    public static long loneReceive(long queues, int source, long match, long operation) {
        return queues != 0 || MpiEvent.resources(operation) != MpiEvent.RECEIVE
                ? LoneReceive.DOES_NOT_FIT
                : LoneReceive.of((int) match, source, MpiEvent.high(match), MpiEvent.handle(operation));
    }

    /** Posts a receive without looking for its message. */
    void post(int source, long match, long operation) {
        if (!postIfLone(source, match, operation)) {
            append(openQueues(), source, match, operation);
        }
    }

    /** Turns a lone receive into an entry, so that the word holds two queues, and returns its address. */
    int openQueues() {
        int queues = ranks.word(RankLayout.QUEUES);
        long word = ranks.state().get(queues);
        if (LoneReceive.isIn(word)) {
            ranks.state().set(queues, 0);
            long match = StateStore.pack(LoneReceive.tag(word), LoneReceive.context(word));
            append(queues, LoneReceive.source(word), match, operationOfLone(word));
        }
        return queues;
    }

    private boolean postIfLone(int source, long match, long operation) {
        int queues = ranks.word(RankLayout.QUEUES);
        long word = loneReceive(ranks.state().get(queues), source, match, operation);
        if (word == LoneReceive.DOES_NOT_FIT) {
            return false;
        }
        ranks.state().set(queues, word);
        return true;
    }

    private void append(int queues, int source, long match, long operation) {
        int entry = ranks.posted().append(queues, POSTED_WORDS, (int) match, source, MpiEvent.high(match));
        pool.set(entry + OPERATION, operation);
    }

    private static long operationOfLone(long word) {
        return MpiEvent.withHandle(MpiEvent.RECEIVE, LoneReceive.handle(word));
    }

    /** Is shown a posted receive. */
    @FunctionalInterface
    public interface PostedVisitor {
        void visit(int context, int source, int tag, long operation);
    }
}
