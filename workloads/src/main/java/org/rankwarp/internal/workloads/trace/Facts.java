package org.rankwarp.internal.workloads.trace;

import org.jspecify.annotations.Nullable;

/** What the pieces of a trace add up to. They may come in any order. */
final class Facts {
    long messageCount;
    long largestBytes;
    long largestDefaultCount;
    boolean probes;
    boolean sendsToSelf;
    boolean sendsSynchronously;
    boolean hasCollectives;
    int highestPeer = -1;

    final FirstLine highestPeerLine = new FirstLine();
    final FirstLine plainInit = new FirstLine();
    final FirstLine doubleInit = new FirstLine();
    final FirstLine defaultType = new FirstLine();
    final FirstLine derivedType = new FirstLine();

    /** The first line of some kind. */
    static final class FirstLine {
        private long order = Long.MAX_VALUE;
        private int page;
        private int line;

        /** Null if the trace has no such line. */
        @Nullable
        String place(PageStore store) {
            return line == 0 ? null : store.place(page, line);
        }

        private void offer(long pieceOrder, Piece piece, int pieceLine) {
            if (pieceLine > 0 && pieceOrder < order) {
                order = pieceOrder;
                page = piece.page;
                line = pieceLine;
            }
        }
    }

    /** Adds a piece. The order is lower for pieces that come earlier in the trace. */
    void add(Piece piece, long order) {
        messageCount += piece.messageCount;
        largestBytes = Math.max(largestBytes, piece.largestBytes);
        largestDefaultCount = Math.max(largestDefaultCount, piece.largestDefaultCount);
        probes |= piece.probes;
        sendsToSelf |= piece.sendsToSelf;
        sendsSynchronously |= piece.sendsSynchronously;
        hasCollectives |= piece.hasCollectives;
        if (piece.highestPeer > highestPeer) {
            highestPeer = piece.highestPeer;
            highestPeerLine.order = Long.MAX_VALUE;
        }
        highestPeerLine.offer(order, piece, piece.highestPeer == highestPeer ? piece.highestPeerLine : 0);
        plainInit.offer(order, piece, piece.plainInitLine);
        doubleInit.offer(order, piece, piece.doubleInitLine);
        defaultType.offer(order, piece, piece.defaultTypeLine);
        derivedType.offer(order, piece, piece.derivedTypeLine);
    }
}
