package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;
import org.rankwarp.internal.mpi.call.FileErrors;
import org.rankwarp.internal.mpi.call.Handles;
import org.rankwarp.internal.mpi.call.PointToPoint;

class FortranHandlesTest {
    @Test
    @Covers({
        "MPI_Comm_c2f",
        "MPI_Comm_f2c",
        "MPI_Type_c2f",
        "MPI_Type_f2c",
        "MPI_Group_c2f",
        "MPI_Group_f2c",
        "MPI_Request_c2f",
        "MPI_Request_f2c",
        "MPI_Win_c2f",
        "MPI_Win_f2c",
        "MPI_Op_c2f",
        "MPI_Op_f2c",
        "MPI_Info_c2f",
        "MPI_Info_f2c",
        "MPI_Errhandler_c2f",
        "MPI_Errhandler_f2c"
    })
    void anObjectComesBackFromItsInteger() {
        Ranks.run(2, () -> {
            Comm alone = MPI.COMM_WORLD.split(MPI.COMM_WORLD.getRank(), 0);
            assertThat(FortranHandles.commFromFortran(FortranHandles.toFortran(alone))
                            .getSize())
                    .isEqualTo(1);
            Group all = MPI.COMM_WORLD.getGroup();
            assertThat(FortranHandles.groupFromFortran(FortranHandles.toFortran(all))
                            .getSize())
                    .isEqualTo(2);
            Datatype type = MPI.INT.dup();
            assertThat(FortranHandles.typeFromFortran(FortranHandles.toFortran(type)))
                    .isSameAs(type);
            Op op = new Op(new UserFunction() {}, false);
            assertThat(FortranHandles.opFromFortran(FortranHandles.toFortran(op)))
                    .isSameAs(op);
            Info info = new Info();
            info.set("key", "value");
            assertThat(FortranHandles.infoFromFortran(FortranHandles.toFortran(info))
                            .get("key"))
                    .isEqualTo("value");
            assertThat(FortranHandles.errhandlerFromFortran(FortranHandles.toFortran(MPI.ERRORS_RETURN)))
                    .isEqualTo(MPI.ERRORS_RETURN);

            int request = FortranHandles.toFortran(alone.iRecv(MPI.newIntBuffer(1), 1, MPI.INT, 0, MPI.ANY_TAG));
            alone.send(new int[1], 1, MPI.INT, 0, 9);
            assertThat(FortranHandles.requestFromFortran(request).waitStatus().getTag())
                    .isEqualTo(9);
            Win window = new Win(MPI.newIntBuffer(1), 1, 1, MPI.INFO_NULL, alone);
            window.setName("pane");
            assertThat(FortranHandles.winFromFortran(FortranHandles.toFortran(window))
                            .getName())
                    .isEqualTo("pane");
            window.free();
        });
    }

    @Test
    @Covers({"MPI_File_c2f", "MPI_File_f2c", "MPI_Message_c2f", "MPI_Message_f2c"})
    void nullHandlesStayNull() {
        Ranks.run(1, () -> {
            Handles calls = Binding.chapter(Handles.class);
            assertThat(calls.fileFromFortran(calls.fileToFortran(FileErrors.FILE_NULL)))
                    .isEqualTo(FileErrors.FILE_NULL);
            assertThat(calls.messageFromFortran(calls.messageToFortran(PointToPoint.MESSAGE_NULL)))
                    .isEqualTo(PointToPoint.MESSAGE_NULL);
        });
    }
}
