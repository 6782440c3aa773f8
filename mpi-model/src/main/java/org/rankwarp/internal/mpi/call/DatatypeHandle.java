package org.rankwarp.internal.mpi.call;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Predefined;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** What a derived datatype's handle stands for. An operation keeps the layout, so the handle may be freed under it. */
public final class DatatypeHandle {
    public static final int NULL = 0x0c000000;

    private final Datatype layout;
    private boolean committed;
    private @Nullable Object wrapper;

    public DatatypeHandle(Datatype layout, boolean committed) {
        this.layout = layout;
        this.committed = committed;
    }

    /** The layout of a type that is to move data: a predefined or a committed one. */
    public static Datatype committed(MpiRank rank, int type) {
        Predefined named = Predefined.withHandle(type);
        if (named != null) {
            return named.type();
        }
        DatatypeHandle derived = derived(rank, type);
        if (!derived.committed) {
            throw new MpiError(ErrorClass.TYPE, "the datatype has not been committed");
        }
        return derived.layout;
    }

    /** As {@link #committed(MpiRank, int)}, and checks the count first. */
    public static Datatype committed(MpiRank rank, long count, int type) {
        if (count < 0) {
            throw new MpiError(ErrorClass.COUNT, "the count " + count + " is negative");
        }
        return committed(rank, type);
    }

    /** The layout of a type, committed or not. */
    public static Datatype layout(MpiRank rank, int type) {
        Predefined named = Predefined.withHandle(type);
        return named != null ? named.type() : derived(rank, type).layout;
    }

    public static DatatypeHandle derived(MpiRank rank, int type) {
        return rank.object(type, DatatypeHandle.class, ErrorClass.TYPE);
    }

    public Datatype layout() {
        return layout;
    }

    public boolean isCommitted() {
        return committed;
    }

    public void commit() {
        committed = true;
    }

    /** The object by which a binding shows this handle to the program. */
    public @Nullable Object wrapper() {
        return wrapper;
    }

    public void setWrapper(Object shown) {
        wrapper = shown;
    }
}
