package org.rankwarp.internal.mpi.call;

import org.rankwarp.internal.mpi.error.MpiError;

/** File I/O is not simulated. Its calls raise MPI_ERR_UNSUPPORTED_OPERATION through the error handler of files. */
public interface Files {
    @MpiFunction("MPI_File_open")
    int open(int comm, String name, int mode, int info);

    @MpiFunction("MPI_File_delete")
    void delete(String name, int info);

    /** Stands for each function that needs an open file, and returns the error to throw. */
    @MpiFunction({
        "MPI_File_close",
        "MPI_File_set_size",
        "MPI_File_preallocate",
        "MPI_File_get_size",
        "MPI_File_get_group",
        "MPI_File_get_amode",
        "MPI_File_set_info",
        "MPI_File_get_info",
        "MPI_File_set_view",
        "MPI_File_get_view",
        "MPI_File_read_at",
        "MPI_File_read_at_all",
        "MPI_File_write_at",
        "MPI_File_write_at_all",
        "MPI_File_iread_at",
        "MPI_File_iread_at_all",
        "MPI_File_iwrite_at",
        "MPI_File_iwrite_at_all",
        "MPI_File_read",
        "MPI_File_read_all",
        "MPI_File_write",
        "MPI_File_write_all",
        "MPI_File_iread",
        "MPI_File_iread_all",
        "MPI_File_iwrite",
        "MPI_File_iwrite_all",
        "MPI_File_seek",
        "MPI_File_get_position",
        "MPI_File_get_byte_offset",
        "MPI_File_read_shared",
        "MPI_File_write_shared",
        "MPI_File_iread_shared",
        "MPI_File_iwrite_shared",
        "MPI_File_read_ordered",
        "MPI_File_write_ordered",
        "MPI_File_seek_shared",
        "MPI_File_get_position_shared",
        "MPI_File_read_at_all_begin",
        "MPI_File_read_at_all_end",
        "MPI_File_write_at_all_begin",
        "MPI_File_write_at_all_end",
        "MPI_File_read_all_begin",
        "MPI_File_read_all_end",
        "MPI_File_write_all_begin",
        "MPI_File_write_all_end",
        "MPI_File_read_ordered_begin",
        "MPI_File_read_ordered_end",
        "MPI_File_write_ordered_begin",
        "MPI_File_write_ordered_end",
        "MPI_File_get_type_extent",
        "MPI_File_set_atomicity",
        "MPI_File_get_atomicity",
        "MPI_File_sync"
    })
    MpiError use(String function);
}
