package mpi;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.attribute.CopyCallback;
import org.rankwarp.internal.mpi.attribute.DeleteCallback;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.Communicators;
import org.rankwarp.internal.mpi.call.Processes;
import org.rankwarp.internal.mpi.call.Topologies;
import org.rankwarp.internal.mpi.error.MpiError;

/** A communicator. */
public class Comm extends CollectiveComm implements Freeable, Cloneable {
    public static final int TYPE_SHARED = Communicators.TYPE_SHARED;

    private @Nullable Request request;

    /** Decides what a duplicate inherits of an attribute. Open MPI's binding lacks it. */
    @FunctionalInterface
    public interface CopyFunction {
        /** The duplicate's value, or null if it gets none. */
        @Nullable
        Object copy(Comm original, int keyval, Object value) throws MPIException;
    }

    /** Runs when an attribute is replaced or deleted, or its communicator freed. Open MPI's binding lacks it. */
    @FunctionalInterface
    public interface DeleteFunction {
        void delete(Comm comm, int keyval, Object value) throws MPIException;
    }

    Comm(int handle) {
        super(handle);
    }

    public static int compare(Comm first, Comm second) throws MPIException {
        try {
            return communicators().compare(first.handle, second.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** A key whose attributes duplicates inherit. */
    public static int createKeyval() throws MPIException {
        return communicators().createKeyval(CopyCallback.SAME_VALUE, DeleteCallback.NONE);
    }

    /** Null for either function means that nothing is done. Open MPI's binding lacks this form. */
    public static int createKeyval(@Nullable CopyFunction onCopy, @Nullable DeleteFunction onDelete)
            throws MPIException {
        return communicators().createKeyval(CommCallbacks.copying(onCopy), CommCallbacks.deleting(onDelete));
    }

    public static void freeKeyval(int keyval) throws MPIException {
        try {
            communicators().freeKeyval(keyval);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final int getRank() throws MPIException {
        try {
            return communicators().rank(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final int getSize() throws MPIException {
        try {
            return communicators().size(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Group getGroup() throws MPIException {
        try {
            return new Group(communicators().group(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final boolean isInter() throws MPIException {
        try {
            return communicators().isInter(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** {@code MPI.CART}, {@code MPI.GRAPH}, {@code MPI.DIST_GRAPH} or {@code MPI.UNDEFINED}. */
    public final int getTopology() throws MPIException {
        try {
            return topologies().kind(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Comm dup() throws MPIException {
        try {
            return sibling(communicators().dup(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Comm dupWithInfo(Info info) throws MPIException {
        try {
            return sibling(communicators().dupWithInfo(handle, info.handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** The duplicate may be used once its {@link #getRequest} is complete. */
    public Comm iDup() throws MPIException {
        try {
            Communicators.PendingCopy pending = communicators().idup(handle);
            Comm copy = sibling(pending.comm());
            copy.request = new Request(pending.request());
            return copy;
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Null unless {@link #iDup} made this communicator. */
    public final @Nullable Request getRequest() {
        return request;
    }

    @Override
    public Comm clone() {
        try {
            return dup();
        } catch (MPIException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Joins two groups whose leaders can reach each other in this communicator. */
    public final Intercomm createIntercomm(Comm local, int localLeader, int remoteLeader, int tag) throws MPIException {
        try {
            return new Intercomm(communicators().createIntercomm(local.handle, localLeader, handle, remoteLeader, tag));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    @Override
    public final void free() throws MPIException {
        try {
            communicators().free(handle);
            handle = Communicator.NULL;
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void disconnect() throws MPIException {
        try {
            Binding.chapter(Processes.class).disconnect(handle);
            handle = Communicator.NULL;
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final boolean isNull() {
        return handle == Communicator.NULL;
    }

    public final void setName(String name) throws MPIException {
        try {
            communicators().setName(handle, name);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final String getName() throws MPIException {
        try {
            return communicators().name(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void setInfo(Info info) throws MPIException {
        try {
            communicators().setInfo(handle, info.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Info getInfo() throws MPIException {
        try {
            return new Info(communicators().info(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void setAttr(int keyval, Object value) throws MPIException {
        try {
            communicators().setAttribute(handle, keyval, value);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Null if there is none. */
    public final @Nullable Object getAttr(int keyval) throws MPIException {
        try {
            return communicators().attribute(handle, keyval);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void deleteAttr(int keyval) throws MPIException {
        try {
            communicators().deleteAttribute(handle, keyval);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Wraps a duplicate in the same class. */
    Comm sibling(int copy) {
        return new Comm(copy);
    }

    static Communicators communicators() {
        return Binding.chapter(Communicators.class);
    }

    static Topologies topologies() {
        return Binding.chapter(Topologies.class);
    }
}
