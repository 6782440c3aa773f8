package org.rankwarp.internal.kernel.engine;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.model.LpBlock;
import org.rankwarp.internal.kernel.queue.Calendar;

/** What the conservative engine keeps for a block of LPs. */
final class BlockState {
    final int index;
    final Calendar calendar;

    /** Created by the first thread that runs the block, so that its memory is near that thread. */
    @Nullable
    LpBlock lps;

    int lastWorker;

    /** The calendar's earliest time after the block last ran. */
    long nextPs;

    BlockState(int index, Calendar calendar) {
        this.index = index;
        this.calendar = calendar;
    }
}
