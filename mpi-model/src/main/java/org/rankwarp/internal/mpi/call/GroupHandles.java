package org.rankwarp.internal.mpi.call;

import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.group.Group;

/** Between groups and a rank's handles of them. */
public final class GroupHandles {
    public static final int NULL = 0x08000000;
    public static final int EMPTY = 0x48000000;

    private GroupHandles() {}

    public static Group find(MpiRank rank, int handle) {
        return handle == EMPTY ? Group.empty() : rank.object(handle, Group.class, ErrorClass.GROUP);
    }

    /** A handle that the program is to free. */
    public static int add(MpiRank rank, Group group) {
        return group.isEmpty() ? EMPTY : rank.handles().add(group);
    }
}
