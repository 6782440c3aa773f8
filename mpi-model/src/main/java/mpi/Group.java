package mpi;

import org.rankwarp.internal.mpi.call.GroupHandles;
import org.rankwarp.internal.mpi.call.Groups;
import org.rankwarp.internal.mpi.error.MpiError;

/** An ordered set of processes. */
public final class Group implements Freeable {
    int handle;

    Group(int handle) {
        this.handle = handle;
    }

    public static int[] translateRanks(Group group, int[] ranks, Group target) throws MPIException {
        try {
            return groups().translateRanks(group.handle, ranks, target.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static int compare(Group first, Group second) throws MPIException {
        try {
            return groups().compare(first.handle, second.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static Group union(Group first, Group second) throws MPIException {
        try {
            return new Group(groups().union(first.handle, second.handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static Group intersection(Group first, Group second) throws MPIException {
        try {
            return new Group(groups().intersection(first.handle, second.handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static Group difference(Group first, Group second) throws MPIException {
        try {
            return new Group(groups().difference(first.handle, second.handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public int getSize() throws MPIException {
        try {
            return groups().size(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** The caller's rank, or {@code MPI.UNDEFINED}. */
    public int getRank() throws MPIException {
        try {
            return groups().rank(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Group incl(int[] ranks) throws MPIException {
        try {
            return new Group(groups().incl(handle, ranks));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Group excl(int[] ranks) throws MPIException {
        try {
            return new Group(groups().excl(handle, ranks));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Each range is a first rank, a last rank and a stride. */
    public Group rangeIncl(int[][] ranges) throws MPIException {
        try {
            return new Group(groups().rangeIncl(handle, ranges));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Group rangeExcl(int[][] ranges) throws MPIException {
        try {
            return new Group(groups().rangeExcl(handle, ranges));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void free() throws MPIException {
        try {
            groups().free(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
        // All ranks share the predefined object.
        if (this != MPI.GROUP_EMPTY) {
            handle = GroupHandles.NULL;
        }
    }

    public boolean isNull() {
        return handle == GroupHandles.NULL;
    }

    private static Groups groups() {
        return Binding.chapter(Groups.class);
    }
}
