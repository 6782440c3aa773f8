package org.rankwarp.internal.mpi.protocol;

import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;
import org.rankwarp.internal.kernel.state.StatePool;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.mpi.checkpoint.EventCodec;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.rank.RankBlock;

/** The posted receives and the unexpected messages of the rank at which a block looks, in a checkpoint. */
public record SavedQueues(RankBlock ranks, EventCodec codec, Notes notes) {
    /** Saves the word that a protocol keeps with an unexpected message. */
    public interface Notes {
        void saveNote(long note, NumberWriter out);

        long restoreNote(int source, long sendOperation, NumberReader in);
    }

    public void save(NumberWriter out) {
        StatePool pool = ranks.pool();
        Matching matching = new Matching(ranks);
        matching.forEachPosted((context, source, tag, operation) -> saveHead(context, source, tag, operation, out));
        out.flag(false);
        matching.forEachUnexpected(entry -> {
            long operation = matching.sendOperation(entry);
            saveHead(Entry.context(pool, entry), matching.source(entry), Entry.tag(pool, entry), operation, out);
            out.number(matching.sizeBytes(entry));
            notes.saveNote(matching.note(entry), out);
        });
        out.flag(false);
    }

    public void restore(NumberReader in) {
        StatePool pool = ranks.pool();
        Matching matching = new Matching(ranks);
        while (in.flag()) {
            int context = in.integer();
            matching.post(in.integer(), StateStore.pack(in.integer(), context), codec.restoreOperation(in));
        }
        while (in.flag()) {
            int entry = ranks.unexpected()
                    .append(matching.openQueues(), Matching.UNEXPECTED_WORDS, in.integer(), in.integer(), in.integer());
            pool.set(entry + Matching.OPERATION, codec.restoreOperation(in));
            pool.set(entry + Matching.UNEXPECTED_BYTES, in.number());
            long note = notes.restoreNote(matching.source(entry), matching.sendOperation(entry), in);
            pool.set(entry + Matching.UNEXPECTED_NOTE, note);
        }
    }

    private void saveHead(int context, int source, int tag, long operation, NumberWriter out) {
        out.flag(true);
        out.number(context);
        out.number(source);
        out.number(tag);
        codec.saveOperation(operation, out);
    }
}
