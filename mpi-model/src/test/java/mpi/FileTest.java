package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;

class FileTest {
    @Test
    @Covers({"MPI_File_open", "MPI_File_delete", "MPI_File_sync"})
    void callsFailThroughTheHandlerOfFiles() {
        Ranks.run(1, () -> {
            int unsupported = MPI.ERR_UNSUPPORTED_OPERATION;
            Ranks.assertFails(unsupported, () -> new File(MPI.COMM_WORLD, "data", MPI.MODE_RDONLY));
            List<Integer> seen = new ArrayList<>();
            File.FILE_NULL.setErrhandler(Errhandler.createForFile((_, code) -> seen.add(code)));
            Ranks.assertFails(unsupported, () -> File.delete("data"));
            Ranks.assertFails(unsupported, File.FILE_NULL::sync);
            assertThat(seen).containsExactly(unsupported, unsupported);
        });
    }
}
