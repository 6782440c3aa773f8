package org.rankwarp.internal.mpi.call.files;

import org.rankwarp.internal.mpi.call.Files;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** Refuses every call. */
public final class FilesCalls implements Files {
    @Override
    public int open(int comm, String name, int mode, int info) {
        throw use("MPI_File_open");
    }

    @Override
    public void delete(String name, int info) {
        throw use("MPI_File_delete");
    }

    @Override
    public MpiError use(String function) {
        return MpiRank.enter(function)
                .raiseOnFile(new MpiError(ErrorClass.UNSUPPORTED_OPERATION, "file I/O is not simulated"));
    }
}
