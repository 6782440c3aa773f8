package org.rankwarp.internal.mpi.call;

import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.info.InfoEntries;

/** What an info object's handle stands for: entries that the program may change. */
public final class InfoHandle {
    public static final int NULL = 0x1c000000;
    public static final int ENV = 0x5c000001;

    private InfoEntries entries;

    private InfoHandle(InfoEntries entries) {
        this.entries = entries;
    }

    /** A handle that the program is to free. */
    public static int add(MpiRank rank, InfoEntries entries) {
        return rank.handles().add(new InfoHandle(entries));
    }

    /** The entries of an argument that may be MPI_INFO_NULL. */
    public static InfoEntries hints(MpiRank rank, int handle) {
        return handle == NULL ? InfoEntries.EMPTY : entriesOf(rank, handle);
    }

    public static InfoEntries entriesOf(MpiRank rank, int handle) {
        if (handle == ENV) {
            int worldSize = rank.communicator(Communicator.WORLD).size();
            return InfoEntries.EMPTY.with("maxprocs", Integer.toString(worldSize));
        }
        return find(rank, handle).entries;
    }

    /** Refuses MPI_INFO_ENV, which can be neither changed nor freed. */
    public static InfoHandle find(MpiRank rank, int handle) {
        return rank.object(handle, InfoHandle.class, ErrorClass.INFO);
    }

    public InfoEntries entries() {
        return entries;
    }

    public void setEntries(InfoEntries changed) {
        entries = changed;
    }
}
