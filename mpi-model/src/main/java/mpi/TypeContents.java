package mpi;

import java.util.Arrays;
import org.rankwarp.internal.mpi.call.Types;

/** The arguments of the constructor that made a datatype, in the standard's order. */
public final class TypeContents {
    private final int[] integers;
    private final long[] addresses;
    private final Datatype[] types;

    TypeContents(Types.TypeContents contents) {
        integers = contents.integers();
        addresses = contents.addresses();
        types = Arrays.stream(contents.types()).mapToObj(Datatype::of).toArray(Datatype[]::new);
    }

    public int[] getIntegers() {
        return integers.clone();
    }

    /** In bytes. */
    public long[] getAddresses() {
        return addresses.clone();
    }

    /** The program is to free those that are not predefined. */
    public Datatype[] getDatatypes() {
        return types.clone();
    }
}
