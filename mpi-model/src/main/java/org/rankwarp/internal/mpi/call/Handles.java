package org.rankwarp.internal.mpi.call;

/** Conversions of handles between languages. An invalid handle stays invalid. */
public interface Handles {
    @MpiFunction("MPI_Comm_c2f")
    int commToFortran(int comm);

    @MpiFunction("MPI_Comm_f2c")
    int commFromFortran(int comm);

    @MpiFunction("MPI_Type_c2f")
    int typeToFortran(int type);

    @MpiFunction("MPI_Type_f2c")
    int typeFromFortran(int type);

    @MpiFunction("MPI_Group_c2f")
    int groupToFortran(int group);

    @MpiFunction("MPI_Group_f2c")
    int groupFromFortran(int group);

    @MpiFunction("MPI_Request_c2f")
    int requestToFortran(int request);

    @MpiFunction("MPI_Request_f2c")
    int requestFromFortran(int request);

    @MpiFunction("MPI_File_c2f")
    int fileToFortran(int file);

    @MpiFunction("MPI_File_f2c")
    int fileFromFortran(int file);

    @MpiFunction("MPI_Win_c2f")
    int winToFortran(int win);

    @MpiFunction("MPI_Win_f2c")
    int winFromFortran(int win);

    @MpiFunction("MPI_Op_c2f")
    int opToFortran(int op);

    @MpiFunction("MPI_Op_f2c")
    int opFromFortran(int op);

    @MpiFunction("MPI_Info_c2f")
    int infoToFortran(int info);

    @MpiFunction("MPI_Info_f2c")
    int infoFromFortran(int info);

    @MpiFunction("MPI_Errhandler_c2f")
    int errhandlerToFortran(int errhandler);

    @MpiFunction("MPI_Errhandler_f2c")
    int errhandlerFromFortran(int errhandler);

    @MpiFunction("MPI_Message_c2f")
    int messageToFortran(int message);

    @MpiFunction("MPI_Message_f2c")
    int messageFromFortran(int message);
}
