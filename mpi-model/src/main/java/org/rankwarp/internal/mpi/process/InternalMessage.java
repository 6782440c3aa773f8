package org.rankwarp.internal.mpi.process;

import java.util.ArrayDeque;
import java.util.Map;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.mpi.rank.MpiEvent;

/**
 * A message of the library's own, whose subclass is its payload. It is handled on the target's second CPU, so it needs
 * neither the target's program nor the end of its computation. Those from one sender are handled in the order in which
 * they leave it.
 */
public abstract class InternalMessage extends Parcel {
    private boolean here;

    protected InternalMessage(long sizeBytes) {
        super(sizeBytes);
    }

    /** Runs at the target, outside its program: it may send and complete requests, but must not wait. */
    protected abstract void handle(RankProcess target);

    /** Runs at the sender, when a send of this size would be complete. */
    protected void sent(RankProcess from) {}

    /** Call it once: in the program after {@link RankProcess#settle}, in a handler, or in a completion action. */
    public final void send(RankProcess from, int target) {
        dispatch(from, target, MpiEvent.SEND, ProcessDriver.SERVICE_CPU, (process, _) -> {
            sent(process);
            return true;
        });
    }

    @Override
    final void announce(RankProcess target) {
        Map<Long, ArrayDeque<InternalMessage>> lines = target.driver().internalLines();
        Long pair = StateStore.pack(target.number(), sender());
        ArrayDeque<InternalMessage> line = lines.computeIfAbsent(pair, _ -> new ArrayDeque<>(2));
        line.add(this);
        fetch(target, ProcessDriver.SERVICE_CPU, 0, (process, _) -> {
            here = true;
            while (!line.isEmpty() && line.getFirst().here) {
                line.removeFirst().handle(process);
            }
            if (line.isEmpty()) {
                lines.remove(pair);
            }
            return true;
        });
    }
}
