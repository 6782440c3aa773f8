package org.rankwarp.internal.mpi.process;

import java.util.function.Consumer;

/** An internal message whose payload is what its handler has captured. */
public final class Note extends InternalMessage {
    private final Consumer<RankProcess> handler;

    /** A message of no bytes. */
    public Note(Consumer<RankProcess> handler) {
        this(0, handler);
    }

    public Note(long sizeBytes, Consumer<RankProcess> handler) {
        super(sizeBytes);
        this.handler = handler;
    }

    @Override
    protected void handle(RankProcess target) {
        handler.accept(target);
    }
}
