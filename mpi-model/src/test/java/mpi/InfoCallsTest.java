package mpi;

import static mpi.Ranks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;
import org.rankwarp.internal.mpi.call.Infos;

class InfoCallsTest {
    private static final Intracomm WORLD = MPI.COMM_WORLD;

    @Test
    @Covers({
        "MPI_Info_create",
        "MPI_Info_set",
        "MPI_Info_get",
        "MPI_Info_get_valuelen",
        "MPI_Info_get_nkeys",
        "MPI_Info_get_nthkey",
        "MPI_Info_delete",
        "MPI_Info_dup"
    })
    void keepsKeysInTheOrderOfSetting() {
        Ranks.run(1, () -> {
            Info info = new Info();
            info.set("b", "old");
            info.set("a", "");
            info.set("b", "newer");
            Info copy = info.dup();
            info.delete("b");
            assertThat(info.size()).isEqualTo(1);
            assertThat(info.get("b")).isNull();
            assertThat(info.get("a")).isEmpty();
            assertThat(List.of(copy.getKey(0), copy.getKey(1), copy.get("b"))).containsExactly("b", "a", "newer");
            assertThat(Binding.chapter(Infos.class).valueLength(copy.handle, "b"))
                    .isEqualTo(5);
            assertThat(Binding.chapter(Infos.class).get(copy.handle, "b", 3)).isEqualTo("new");
        });
    }

    @Test
    @Covers({"MPI_Info_free"})
    void refusesBadKeysAndHandles() {
        Ranks.run(3, () -> {
            WORLD.setErrhandler(MPI.ERRORS_RETURN);

            Info info = new Info();
            assertFails(MPI.ERR_INFO_NOKEY, () -> info.delete("absent"));
            assertFails(MPI.ERR_INFO_KEY, () -> info.set("k".repeat(MPI.MAX_INFO_KEY + 1), "v"));
            assertFails(MPI.ERR_INFO_VALUE, () -> info.set("k", "v".repeat(MPI.MAX_INFO_VAL + 1)));
            assertFails(MPI.ERR_ARG, () -> info.getKey(0));
            Info alias = new Info(info.handle);
            info.free();
            assertThat(info.isNull()).isTrue();
            assertFails(MPI.ERR_INFO, alias::size);
            assertFails(MPI.ERR_INFO, MPI.INFO_NULL::size);
            assertFails(MPI.ERR_INFO, MPI.INFO_ENV::free);
            assertThat(MPI.INFO_ENV.get("maxprocs")).isEqualTo("3");
        });
    }
}
