package org.rankwarp.internal.mpi.call.handles;

import org.rankwarp.internal.mpi.call.Handles;
import org.rankwarp.internal.mpi.call.MpiRank;

/** As in MPICH's ABI, a handle is the same integer in every language. */
public final class HandlesCalls implements Handles {
    @Override
    public int commToFortran(int comm) {
        return same("MPI_Comm_c2f", comm);
    }

    @Override
    public int commFromFortran(int comm) {
        return same("MPI_Comm_f2c", comm);
    }

    @Override
    public int typeToFortran(int type) {
        return same("MPI_Type_c2f", type);
    }

    @Override
    public int typeFromFortran(int type) {
        return same("MPI_Type_f2c", type);
    }

    @Override
    public int groupToFortran(int group) {
        return same("MPI_Group_c2f", group);
    }

    @Override
    public int groupFromFortran(int group) {
        return same("MPI_Group_f2c", group);
    }

    @Override
    public int requestToFortran(int request) {
        return same("MPI_Request_c2f", request);
    }

    @Override
    public int requestFromFortran(int request) {
        return same("MPI_Request_f2c", request);
    }

    @Override
    public int fileToFortran(int file) {
        return same("MPI_File_c2f", file);
    }

    @Override
    public int fileFromFortran(int file) {
        return same("MPI_File_f2c", file);
    }

    @Override
    public int winToFortran(int win) {
        return same("MPI_Win_c2f", win);
    }

    @Override
    public int winFromFortran(int win) {
        return same("MPI_Win_f2c", win);
    }

    @Override
    public int opToFortran(int op) {
        return same("MPI_Op_c2f", op);
    }

    @Override
    public int opFromFortran(int op) {
        return same("MPI_Op_f2c", op);
    }

    @Override
    public int infoToFortran(int info) {
        return same("MPI_Info_c2f", info);
    }

    @Override
    public int infoFromFortran(int info) {
        return same("MPI_Info_f2c", info);
    }

    @Override
    public int errhandlerToFortran(int errhandler) {
        return same("MPI_Errhandler_c2f", errhandler);
    }

    @Override
    public int errhandlerFromFortran(int errhandler) {
        return same("MPI_Errhandler_f2c", errhandler);
    }

    @Override
    public int messageToFortran(int message) {
        return same("MPI_Message_c2f", message);
    }

    @Override
    public int messageFromFortran(int message) {
        return same("MPI_Message_f2c", message);
    }

    private static int same(String function, int handle) {
        MpiRank.enter(function);
        return handle;
    }
}
