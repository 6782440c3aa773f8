package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;

class ErrorsTest {
    @Test
    @Covers({
        "MPI_Comm_create_errhandler", "MPI_Comm_set_errhandler", "MPI_Comm_get_errhandler", "MPI_Comm_call_errhandler",
        "MPI_Errhandler_create", "MPI_Errhandler_set", "MPI_Errhandler_get", "MPI_Errhandler_free"
    })
    void aHandlerOutlivesItsHandleAndIsInherited() {
        Ranks.run(2, () -> {
            List<String> seen = new ArrayList<>();
            assertThat(MPI.COMM_WORLD.getErrhandler()).isEqualTo(MPI.ERRORS_ARE_FATAL);
            Errhandler own = Errhandler.createForComm((comm, code) -> seen.add(comm.getName() + " " + code));
            MPI.COMM_WORLD.setErrhandler(own);
            Errhandler second = MPI.COMM_WORLD.getErrhandler();
            assertThat(second).isEqualTo(own);
            own.free();
            second.free();
            assertThat(own.isNull()).isTrue();

            Comm copy = MPI.COMM_WORLD.dup();
            copy.setName("copy");
            Ranks.assertFails(MPI.ERR_RANK, () -> copy.send(new int[1], 1, MPI.INT, 2, 0));
            copy.callErrhandler(MPI.ERR_TAG);
            Ranks.assertFails(MPI.ERR_ARG, own::free);
            assertThat(seen)
                    .containsExactly("copy " + MPI.ERR_RANK, "copy " + MPI.ERR_TAG, "MPI_COMM_WORLD " + MPI.ERR_ARG);
        });
    }

    @Test
    @Covers({"MPI_Win_create_errhandler", "MPI_Win_set_errhandler", "MPI_Win_get_errhandler", "MPI_Win_call_errhandler"
    })
    void aWindowHasItsOwnHandler() {
        Ranks.run(2, () -> {
            List<Integer> seen = new ArrayList<>();
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            Win window = new Win(MPI.newIntBuffer(1), 1, 1, MPI.INFO_NULL, MPI.COMM_WORLD);
            assertThat(window.getErrhandler()).isEqualTo(MPI.ERRORS_ARE_FATAL);
            Errhandler own = Errhandler.createForWin((_, code) -> seen.add(code));
            window.setErrhandler(own);
            Ranks.assertFails(MPI.ERR_ARG, () -> MPI.COMM_WORLD.setErrhandler(own));
            Ranks.assertFails(MPI.ERR_RMA_SYNC, () -> window.unlock(0));
            window.callErrhandler(MPI.ERR_OTHER);
            assertThat(seen).containsExactly(MPI.ERR_RMA_SYNC, MPI.ERR_OTHER);
            window.free();
        });
    }

    @Test
    @Covers({
        "MPI_File_create_errhandler",
        "MPI_File_set_errhandler",
        "MPI_File_get_errhandler",
        "MPI_File_call_errhandler"
    })
    void fileErrorsReturnUntilTheNullFileGetsAHandler() {
        Ranks.run(2, () -> {
            List<Integer> seen = new ArrayList<>();
            assertThat(File.FILE_NULL.getErrhandler()).isEqualTo(MPI.ERRORS_RETURN);
            File.FILE_NULL.setErrhandler(Errhandler.createForFile((_, code) -> seen.add(code)));
            File.FILE_NULL.callErrhandler(MPI.ERR_IO);
            assertThat(seen).containsExactly(MPI.ERR_IO);
        });
    }

    @Test
    @Covers({"MPI_Error_class", "MPI_Error_string", "MPI_Add_error_class", "MPI_Add_error_code", "MPI_Add_error_string"
    })
    void programsAddClassesCodesAndStrings() {
        Ranks.run(2, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            assertThat(MPI.getErrorClass(MPI.ERR_TAG)).isEqualTo(MPI.ERR_TAG);
            assertThat(MPI.getErrorString(MPI.ERR_TAG)).contains("tag");
            int own = MPI.addErrorClass();
            int code = MPI.addErrorCode(own);
            assertThat(own)
                    .isGreaterThan(MPI.ERR_LASTCODE)
                    .isEqualTo(MPI.getErrorClass(code))
                    .isNotEqualTo(code);
            assertThat(MPI.COMM_WORLD.getAttr(MPI.LASTUSEDCODE)).isEqualTo(own);
            assertThat(MPI.getErrorClass(MPI.addErrorCode(MPI.ERR_IO))).isEqualTo(MPI.ERR_IO);
            assertThat(MPI.getErrorString(code)).isEmpty();
            MPI.addErrorString(code, "diverged");
            assertThat(MPI.getErrorString(code)).isEqualTo("diverged");
            Ranks.assertFails(MPI.ERR_ARG, () -> MPI.addErrorString(MPI.ERR_TAG, "mine"));
            Ranks.assertFails(MPI.ERR_ARG, () -> MPI.addErrorCode(code));
            Ranks.assertFails(MPI.ERR_ARG, () -> MPI.getErrorClass(-1));
        });
    }

    @Test
    void theFatalHandlerAbortsWithTheProgramsCode() {
        assertThat(Ranks.of(1)
                        .attempt(() -> MPI.COMM_WORLD.callErrhandler(77))
                        .outcome()
                        .abort())
                .extracting("code")
                .isEqualTo(77);
    }
}
