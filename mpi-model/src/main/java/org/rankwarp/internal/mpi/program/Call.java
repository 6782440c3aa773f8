package org.rankwarp.internal.mpi.program;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.collective.CollectiveCall;

/** One MPI call on the world communicator. A reader reuses the object, and fills only the kind's fields. */
public final class Call {
    /** As a source or a tag: agrees with anything. Other tags are not negative. */
    public static final int ANY = -1;

    public Kind kind = Kind.END;
    public int source;
    public int destination;
    public int tag;

    /** Of the message that is sent. */
    public long sizeBytes;

    /** Whether a send of any size must wait for its receive. */
    public boolean synchronous;

    /** The largest message that the receive can take. */
    public long capacityBytes;

    /** Whether a receive is posted only once a probe has found its message. */
    public boolean probesFirst;

    /** Of a computation or a sleep, or of the computation that follows a collective. */
    public long durationPs;

    /** The collective's place in {@link Workload#collectives()}, which is the same on all ranks. */
    public int collectiveIndex;

    /** That collective, or one that stands in for it with the rank's own sizes until the next call is read. */
    public @Nullable CollectiveCall collective;

    /** A wait or a test means the rank's oldest request with its source, destination and tag. */
    public enum Kind {
        SEND,
        ISEND,
        RECV,
        IRECV,
        SEND_RECV,
        WAIT,
        TEST,
        WAIT_ALL,
        COMPUTE,
        SLEEP,
        COLLECTIVE,
        /** Follows the last call. The rank waits for its newest request of each source, destination and tag. */
        END
    }
}
