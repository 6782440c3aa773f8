package org.rankwarp.internal.mpi.call.communicators;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.attribute.Keyval;
import org.rankwarp.internal.mpi.attribute.ObjectKind;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.ErrorCodes;
import org.rankwarp.internal.mpi.call.LocalCall;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.Parentage;
import org.rankwarp.internal.mpi.call.PointToPoint;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** The predefined attributes, and the end of those that a program sets on predefined communicators. */
final class CommunicatorAttributes {
    private static final int TAG_UB = 0x64400001;
    private static final int HOST = 0x64400003;
    private static final int IO = 0x64400005;
    private static final int WTIME_IS_GLOBAL = 0x64400007;
    private static final int UNIVERSE_SIZE = 0x64400009;
    private static final int LASTUSEDCODE = 0x6440000b;
    private static final int APPNUM = 0x6440000d;

    private CommunicatorAttributes() {}

    /** Every communicator answers for the predefined keyvals. */
    static @Nullable Object get(MpiRank rank, Communicator on, int keyval) {
        return switch (keyval) {
            case TAG_UB -> Integer.MAX_VALUE;
            case HOST -> PointToPoint.PROC_NULL;
            case IO -> PointToPoint.ANY_SOURCE;
            case WTIME_IS_GLOBAL -> 1;
            case UNIVERSE_SIZE -> rank.process().universe().size();
            case LASTUSEDCODE -> ErrorCodes.of(rank).lastClass();
            case APPNUM -> Parentage.applicationNumber(rank);
            default -> on.attributes().get(find(rank, keyval));
        };
    }

    static void set(MpiRank rank, int comm, int keyval, @Nullable Object value) {
        Keyval key = find(rank, keyval);
        if (value == null) {
            throw new MpiError(ErrorClass.ARG, "the value of an attribute cannot be null");
        }
        if (comm == Communicator.SELF || comm == Communicator.WORLD) {
            rank.state(Cleanup.class, Cleanup::new);
        }
        rank.communicator(comm).attributes().set(comm, key, value);
    }

    static Keyval find(MpiRank rank, int keyval) {
        return rank.keyvals().find(keyval, ObjectKind.COMMUNICATOR);
    }

    private static final class Cleanup implements MpiRank.Finalizing {
        @Override
        public void beforeFinalize(MpiRank rank) {
            for (int comm : new int[] {Communicator.SELF, Communicator.WORLD}) {
                LocalCall.run("MPI_Finalize", comm, (_, on) -> on.deleteAttributes(comm));
            }
        }
    }
}
