package mpi;

import org.rankwarp.internal.mpi.call.Processes;
import org.rankwarp.internal.mpi.error.MpiError;

/** A communicator between two groups. */
public final class Intercomm extends Comm {
    Intercomm(int handle) {
        super(handle);
    }

    /** A null communicator unless this process was spawned. */
    public static Intercomm getParent() throws MPIException {
        return new Intercomm(Binding.chapter(Processes.class).getParent());
    }

    @Override
    public Intercomm dup() throws MPIException {
        return (Intercomm) super.dup();
    }

    @Override
    public Intercomm dupWithInfo(Info info) throws MPIException {
        return (Intercomm) super.dupWithInfo(info);
    }

    @Override
    public Intercomm iDup() throws MPIException {
        return (Intercomm) super.iDup();
    }

    @Override
    public Intercomm clone() {
        return (Intercomm) super.clone();
    }

    @Override
    Intercomm sibling(int copy) {
        return new Intercomm(copy);
    }

    public int getRemoteSize() throws MPIException {
        try {
            return communicators().remoteSize(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Group getRemoteGroup() throws MPIException {
        try {
            return new Group(communicators().remoteGroup(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** The group that is high comes last. */
    public Intracomm merge(boolean high) throws MPIException {
        try {
            return new Intracomm(communicators().merge(handle, high));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Pairs the two groups' parts of the same colour. Open MPI's binding lacks it. */
    public Intercomm split(int colour, int key) throws MPIException {
        try {
            return new Intercomm(communicators().split(handle, colour, key));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Each side names a part of its own group. Open MPI's binding lacks it. */
    public Intercomm create(Group group) throws MPIException {
        try {
            return new Intercomm(communicators().create(handle, group.handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
