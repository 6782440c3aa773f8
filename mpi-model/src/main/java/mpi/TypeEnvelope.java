package mpi;

import org.rankwarp.internal.mpi.call.Types;

/** The constructor that made a datatype, and the numbers of its arguments. */
public final class TypeEnvelope {
    private final Types.TypeEnvelope envelope;

    TypeEnvelope(Types.TypeEnvelope envelope) {
        this.envelope = envelope;
    }

    /** One of the constants {@code MPI.COMBINER_*}. */
    public int getCombiner() {
        return envelope.combiner();
    }

    public int getIntegerCount() {
        return envelope.integerCount();
    }

    public int getAddressCount() {
        return envelope.addressCount();
    }

    public int getDatatypeCount() {
        return envelope.typeCount();
    }
}
