package org.rankwarp.internal.mpi.datatype;

import java.util.List;

/** A constructor's arguments, in the order of MPI_Type_get_contents. Their numbers are the envelope. */
public final class Contents {
    private final Combiner combiner;
    private final int[] integers;
    private final long[] addresses;
    private final List<Datatype> types;

    Contents(Combiner combiner, List<Datatype> types, long[] addresses, int[]... integerGroups) {
        int length = 0;
        for (int[] group : integerGroups) {
            length += group.length;
        }
        this.integers = new int[length];
        int filled = 0;
        for (int[] group : integerGroups) {
            System.arraycopy(group, 0, integers, filled, group.length);
            filled += group.length;
        }
        this.combiner = combiner;
        this.addresses = addresses.clone();
        this.types = List.copyOf(types);
    }

    public Combiner combiner() {
        return combiner;
    }

    public int[] integers() {
        return integers.clone();
    }

    public long[] addresses() {
        return addresses.clone();
    }

    public List<Datatype> types() {
        return types;
    }
}
