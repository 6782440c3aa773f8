package org.rankwarp.internal.mpi.tool.check;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.datatype.Predefined;
import org.rankwarp.internal.mpi.datatype.Signature;
import org.rankwarp.internal.mpi.tool.Region;

/** Compares what is sent with what is expected. MPI_PACKED matches anything. */
final class Signatures {
    private Signatures() {}

    /**
     * Null if they match.
     *
     * @param sender names the other end, and is only turned into words if they differ
     * @param exact whether the amounts must be equal, as in a collective; a truncated message is the library's error
     */
    static @Nullable String difference(Region sent, Region received, boolean exact, Object sender) {
        if (sent.type().base() != Predefined.PACKED && received.type().base() != Predefined.PACKED) {
            Signature given = sent.type().signature(sent.count());
            Signature expected = received.type().signature(received.count());
            long index = given.firstDifference(expected);
            if (index >= 0) {
                return "element " + index + " is " + expected.elementAt(index).mpiName() + " here, but "
                        + given.elementAt(index).mpiName() + " on " + sender;
            }
        }
        if (exact && sent.sizeBytes() != received.sizeBytes()) {
            return "the data has " + received.sizeBytes() + " bytes here, but " + sent.sizeBytes() + " on " + sender;
        }
        return null;
    }
}
