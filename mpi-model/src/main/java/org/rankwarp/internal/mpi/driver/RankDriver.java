package org.rankwarp.internal.mpi.driver;

import org.rankwarp.internal.mpi.rank.RankBlock;

/**
 * Decides which operations the acting rank of a {@link RankBlock} releases, and when. It knows nothing of how they are
 * timed. Its state is the rank's two driver words, and whatever those point to in the pool.
 */
public interface RankDriver {
    /** For a signal that an event does not give. */
    long NOT_YET = -1;

    /** The context of point-to-point messages. Collective number i has context i + 1. */
    int POINT_TO_POINT = 0;

    /** Releases the rank's first operations. */
    void start();

    /** Says that an operation has started, or is done, or both, and as of when. That may be later than now. */
    void signal(int handle, long startedPs, long donePs);

    boolean isFinished();
}
