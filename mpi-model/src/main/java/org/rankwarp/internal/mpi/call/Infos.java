package org.rankwarp.internal.mpi.call;

import org.jspecify.annotations.Nullable;

/** Info objects. All calls are local. */
public interface Infos {
    @MpiFunction("MPI_Info_create")
    int create();

    @MpiFunction("MPI_Info_set")
    void set(int info, String key, String value);

    /** The value, cut to that length, or null if the key is not set. */
    @MpiFunction("MPI_Info_get")
    @Nullable
    String get(int info, String key, int maxLength);

    /** Negative if the key is not set. */
    @MpiFunction("MPI_Info_get_valuelen")
    int valueLength(int info, String key);

    @MpiFunction("MPI_Info_delete")
    void delete(int info, String key);

    @MpiFunction("MPI_Info_get_nkeys")
    int keyCount(int info);

    @MpiFunction("MPI_Info_get_nthkey")
    String key(int info, int index);

    @MpiFunction("MPI_Info_dup")
    int dup(int info);

    @MpiFunction("MPI_Info_free")
    void free(int info);
}
