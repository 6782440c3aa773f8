package mpi;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.InfoHandle;
import org.rankwarp.internal.mpi.call.Infos;
import org.rankwarp.internal.mpi.error.MpiError;

/** Pairs of keys and values. */
public final class Info implements Freeable, Cloneable {
    int handle;

    public Info() throws MPIException {
        this(infos().create());
    }

    Info(int handle) {
        this.handle = handle;
    }

    public void set(String key, String value) throws MPIException {
        try {
            infos().set(handle, key, value);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Null if the key is not set. */
    public @Nullable String get(String key) throws MPIException {
        try {
            int length = infos().valueLength(handle, key);
            return length < 0 ? null : infos().get(handle, key, length);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public void delete(String key) throws MPIException {
        try {
            infos().delete(handle, key);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public int size() throws MPIException {
        try {
            return infos().keyCount(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public String getKey(int index) throws MPIException {
        try {
            return infos().key(handle, index);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Info dup() throws MPIException {
        try {
            return new Info(infos().dup(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    @Override
    public Info clone() {
        try {
            return dup();
        } catch (MPIException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void free() throws MPIException {
        try {
            infos().free(handle);
            handle = InfoHandle.NULL;
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public boolean isNull() {
        return handle == InfoHandle.NULL;
    }

    private static Infos infos() {
        return Binding.chapter(Infos.class);
    }
}
