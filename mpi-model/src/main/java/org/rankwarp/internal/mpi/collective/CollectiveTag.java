package org.rankwarp.internal.mpi.collective;

import org.jspecify.annotations.Nullable;

/**
 * The tag of the messages of a program's collective. It holds the kind, so ranks that call different collectives stand
 * still, and the report names both. Logs store it, so the bits and the order of {@link Operation} are a format.
 */
public final class CollectiveTag {
    /** Keeps the tags apart from the bare instance numbers that the library's own collectives use. */
    private static final int MARK = 1 << 30;

    private static final int KIND_BITS = 5;
    private static final int NEIGHBOURS_KIND = (1 << KIND_BITS) - 1;

    private CollectiveTag() {}

    /** {@code instance} counts the collectives of its communicator. */
    @SuppressWarnings("EnumOrdinal") // A frozen log holds the order.
    public static int of(Operation operation, int instance) {
        return ofKind(operation.ordinal(), instance);
    }

    public static int amongNeighbours(int instance) {
        return ofKind(NEIGHBOURS_KIND, instance);
    }

    /** Null for a collective of the library's own. */
    public static @Nullable String nameOf(int tag) {
        if ((tag & MARK) == 0) {
            return null;
        }
        int kind = tag & NEIGHBOURS_KIND;
        Operation[] operations = Operation.values();
        return kind < operations.length
                ? operations[kind].label()
                : kind == NEIGHBOURS_KIND ? "neighbor_exchange" : null;
    }

    private static int ofKind(int kind, int instance) {
        return MARK | (((instance << KIND_BITS) | kind) & (MARK - 1));
    }
}
