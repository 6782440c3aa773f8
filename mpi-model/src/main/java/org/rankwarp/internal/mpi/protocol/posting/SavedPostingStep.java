package org.rankwarp.internal.mpi.protocol.posting;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.rankwarp.internal.hardware.network.Cargo;
import org.rankwarp.internal.hardware.network.TimeQueue;
import org.rankwarp.internal.hardware.network.TransferNetwork;
import org.rankwarp.internal.kernel.checkpoint.Saveable;
import org.rankwarp.internal.kernel.record.Halves;
import org.rankwarp.internal.kernel.record.MalformedException;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;
import org.rankwarp.internal.mpi.checkpoint.EventCodec;
import org.rankwarp.internal.mpi.checkpoint.SavedKind;
import org.rankwarp.internal.mpi.checkpoint.SavedProtocol;
import org.rankwarp.internal.mpi.protocol.Matching;
import org.rankwarp.internal.mpi.protocol.SavedQueues;
import org.rankwarp.internal.mpi.rank.RankBlock;

/**
 * The {@link PostingStep} in a checkpoint. A message that has started before its receive is both unexpected and under
 * way. It is written in both places, and known again by its creator word.
 */
final class SavedPostingStep implements SavedProtocol, SavedQueues.Notes, Cargo {
    // The stored states of a message.
    private static final int UNMATCHED = 0;
    private static final int MATCHED = 1;
    private static final int DELIVERED = 2;

    private final EventCodec codec = new EventCodec(Map.of(
            PostingEvents.BEGIN_COMPUTE, SavedKind.COMPUTATION_BEGINS,
            PostingEvents.CORES_DUE, SavedKind.CORES_DUE,
            PostingEvents.SEND_DONE, SavedKind.SEND_DONE,
            PostingEvents.RECEIVE_DONE, SavedKind.RECEIVE_DONE,
            PostingEvents.PROBE_ANSWER, SavedKind.PROBE_ANSWER,
            PostingEvents.ANNOUNCEMENT, SavedKind.ANNOUNCEMENT));
    private final RankBlock ranks;
    private final Messages messages;
    private final TimeQueue inLatency;
    private final TransferNetwork network;

    /** While it is restored: the unmatched messages, by their creator words. */
    private final Map<Long, Integer> unmatched = new HashMap<>();

    SavedPostingStep(RankBlock ranks, Messages messages, TimeQueue inLatency, TransferNetwork network) {
        this.ranks = ranks;
        this.messages = messages;
        this.inLatency = inLatency;
        this.network = network;
    }

    @Override
    public EventCodec codec() {
        return codec;
    }

    @Override
    public void saveShared(Saveable.Sheets sheets) {
        SavedQueues queues = new SavedQueues(ranks, codec, this);
        for (int slot = ranks.firstSlot(); slot < ranks.slotLimit(); slot++) {
            ranks.look(slot);
            queues.save(sheets.next());
        }
        int[] waiting = inLatency.inOrder();
        sheets.next().number(waiting.length);
        for (int message : waiting) {
            NumberWriter out = sheets.next();
            out.number(inLatency.timePs(message));
            saveMessage(message, out);
        }
        network.save(this, sheets);
    }

    @Override
    public void restoreShared(Saveable.Sheets.Reader sheets) {
        SavedQueues queues = new SavedQueues(ranks, codec, this);
        for (int slot = ranks.firstSlot(); slot < ranks.slotLimit(); slot++) {
            ranks.look(slot);
            queues.restore(sheets.next());
        }
        for (int left = sheets.next().integer(); left > 0; left--) {
            NumberReader in = sheets.next();
            inLatency.add(in.number(), restoreMessage(in));
        }
        network.restore(this, sheets);
        unmatched.clear();
    }

    @Override
    public void saveNote(long note, NumberWriter out) {
        saveMessage((int) note, out);
    }

    @Override
    public long restoreNote(int source, long sendOperation, NumberReader in) {
        return restoreMessage(in);
    }

    @Override
    public void save(long[] words, NumberWriter out) {
        saveMessage((int) words[0], out);
    }

    @Override
    public void restore(long[] words, NumberReader in) {
        Arrays.fill(words, 0);
        words[0] = restoreMessage(in);
    }

    private void saveMessage(int message, NumberWriter out) {
        Halves.write(messages.get(message, Messages.CREATOR), out);
        out.number(messages.get(message, Messages.RECEIVER));
        out.number(messages.get(message, Messages.SIZE_BYTES));
        out.number(messages.get(message, Messages.KNOWN_PS));
        codec.saveOperation(messages.get(message, Messages.SEND_OPERATION), out);
        long receive = messages.get(message, Messages.RECEIVE_OPERATION);
        if (receive == Matching.NO_RECEIVE) {
            out.number(UNMATCHED);
        } else if (receive == Messages.DELIVERED) {
            out.number(DELIVERED);
        } else {
            out.number(MATCHED);
            codec.saveOperation(receive, out);
        }
    }

    private int restoreMessage(NumberReader in) {
        long creator = Halves.read(in);
        int message = messages.create(creator, in.integer(), in.number(), in.number(), codec.restoreOperation(in));
        Integer known = unmatched.get(creator);
        if (known != null) {
            messages.free(message);
            message = known;
        }
        int state = in.integer();
        long receive = switch (state) {
            case UNMATCHED -> Matching.NO_RECEIVE;
            case MATCHED -> codec.restoreOperation(in);
            case DELIVERED -> Messages.DELIVERED;
            default -> throw new MalformedException("a message is in the unknown state " + state);
        };
        messages.setReceive(message, receive);
        if (state == UNMATCHED) {
            unmatched.put(creator, message);
        }
        return message;
    }
}
