package org.rankwarp.internal.mpi.call;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.attribute.CopyCallback;
import org.rankwarp.internal.mpi.attribute.DeleteCallback;
import org.rankwarp.internal.mpi.memory.Memory;

/** One-sided communication. The window is always the last argument. */
public interface OneSided {
    int WIN_NULL = 0x20000000;

    int BASE = 0x66000001;
    int SIZE = 0x66000003;
    int DISP_UNIT = 0x66000005;
    int CREATE_FLAVOR = 0x66000007;
    int MODEL = 0x66000009;

    int FLAVOR_CREATE = 1;
    int FLAVOR_ALLOCATE = 2;
    int FLAVOR_DYNAMIC = 3;
    int FLAVOR_SHARED = 4;
    int MODEL_UNIFIED = 2;

    int LOCK_EXCLUSIVE = 234;
    int LOCK_SHARED = 235;

    int MODE_NOCHECK = 1024;
    int MODE_NOSTORE = 2048;
    int MODE_NOPUT = 4096;
    int MODE_NOPRECEDE = 8192;
    int MODE_NOSUCCEED = 16384;

    /** One rank's memory in a shared window. */
    record Part(Memory base, long sizeBytes, int unitBytes) {}

    @MpiFunction("MPI_Win_create")
    int create(Memory base, long sizeBytes, int unitBytes, int info, int comm);

    /** The memory is the attribute {@link #BASE}. */
    @MpiFunction("MPI_Win_allocate")
    int allocate(long sizeBytes, int unitBytes, int info, int comm);

    /** The ranks' parts lie one after the other. */
    @MpiFunction("MPI_Win_allocate_shared")
    int allocateShared(long sizeBytes, int unitBytes, int info, int comm);

    @MpiFunction("MPI_Win_shared_query")
    Part sharedQuery(int member, int win);

    @MpiFunction("MPI_Win_create_dynamic")
    int createDynamic(int info, int comm);

    /** The address is the displacement by which origins name the start of the memory. */
    @MpiFunction("MPI_Win_attach")
    void attach(Memory base, long address, long sizeBytes, int win);

    @MpiFunction("MPI_Win_detach")
    void detach(long address, int win);

    @MpiFunction("MPI_Win_free")
    void free(int win);

    @MpiFunction("MPI_Put")
    void put(
            Memory origin,
            int count,
            int type,
            int target,
            long displacement,
            int targetCount,
            int targetType,
            int win);

    @MpiFunction("MPI_Get")
    void get(
            Memory origin,
            int count,
            int type,
            int target,
            long displacement,
            int targetCount,
            int targetType,
            int win);

    @MpiFunction("MPI_Accumulate")
    void accumulate(
            Memory origin,
            int count,
            int type,
            int target,
            long displacement,
            int targetCount,
            int targetType,
            int op,
            int win);

    @MpiFunction("MPI_Get_accumulate")
    void getAccumulate(
            Memory origin,
            int count,
            int type,
            Memory result,
            int resultCount,
            int resultType,
            int target,
            long displacement,
            int targetCount,
            int targetType,
            int op,
            int win);

    @MpiFunction("MPI_Fetch_and_op")
    void fetchAndOp(Memory origin, Memory result, int type, int target, long displacement, int op, int win);

    @MpiFunction("MPI_Compare_and_swap")
    void compareAndSwap(
            Memory origin, Memory expected, Memory result, int type, int target, long displacement, int win);

    @MpiFunction("MPI_Rput")
    int rput(
            Memory origin,
            int count,
            int type,
            int target,
            long displacement,
            int targetCount,
            int targetType,
            int win);

    @MpiFunction("MPI_Rget")
    int rget(
            Memory origin,
            int count,
            int type,
            int target,
            long displacement,
            int targetCount,
            int targetType,
            int win);

    @MpiFunction("MPI_Raccumulate")
    int raccumulate(
            Memory origin,
            int count,
            int type,
            int target,
            long displacement,
            int targetCount,
            int targetType,
            int op,
            int win);

    @MpiFunction("MPI_Rget_accumulate")
    int rgetAccumulate(
            Memory origin,
            int count,
            int type,
            Memory result,
            int resultCount,
            int resultType,
            int target,
            long displacement,
            int targetCount,
            int targetType,
            int op,
            int win);

    @MpiFunction("MPI_Win_fence")
    void fence(int assertion, int win);

    @MpiFunction("MPI_Win_post")
    void post(int group, int assertion, int win);

    @MpiFunction("MPI_Win_start")
    void start(int group, int assertion, int win);

    @MpiFunction("MPI_Win_complete")
    void complete(int win);

    @MpiFunction("MPI_Win_wait")
    void waitFor(int win);

    @MpiFunction("MPI_Win_test")
    boolean test(int win);

    @MpiFunction("MPI_Win_lock")
    void lock(int lockType, int target, int assertion, int win);

    @MpiFunction("MPI_Win_unlock")
    void unlock(int target, int win);

    @MpiFunction("MPI_Win_lock_all")
    void lockAll(int assertion, int win);

    @MpiFunction("MPI_Win_unlock_all")
    void unlockAll(int win);

    @MpiFunction("MPI_Win_flush")
    void flush(int target, int win);

    @MpiFunction("MPI_Win_flush_local")
    void flushLocal(int target, int win);

    @MpiFunction("MPI_Win_flush_all")
    void flushAll(int win);

    @MpiFunction("MPI_Win_flush_local_all")
    void flushLocalAll(int win);

    @MpiFunction("MPI_Win_sync")
    void sync(int win);

    @MpiFunction("MPI_Win_get_group")
    int getGroup(int win);

    @MpiFunction("MPI_Win_get_name")
    String getName(int win);

    @MpiFunction("MPI_Win_set_name")
    void setName(@Nullable String name, int win);

    @MpiFunction("MPI_Win_get_info")
    int getInfo(int win);

    @MpiFunction("MPI_Win_set_info")
    void setInfo(int info, int win);

    @MpiFunction("MPI_Win_create_keyval")
    int createKeyval(CopyCallback onCopy, DeleteCallback onDelete);

    @MpiFunction("MPI_Win_free_keyval")
    void freeKeyval(int keyval);

    @MpiFunction("MPI_Win_set_attr")
    void setAttribute(int keyval, Object value, int win);

    /** Null if it is not set. Of the predefined ones BASE is a Memory, SIZE a Long, and the rest are Integers. */
    @MpiFunction("MPI_Win_get_attr")
    @Nullable
    Object getAttribute(int keyval, int win);

    @MpiFunction("MPI_Win_delete_attr")
    void deleteAttribute(int keyval, int win);
}
