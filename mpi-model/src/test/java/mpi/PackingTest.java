package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;

class PackingTest {
    @Test
    @Covers({"MPI_Pack", "MPI_Unpack", "MPI_Pack_size"})
    void packedItemsFollowEachOther() {
        Ranks.run(1, () -> {
            Comm world = MPI.COMM_WORLD;
            Datatype odd = Datatype.createVector(2, 1, 2, MPI.SHORT);
            odd.commit();
            byte[] packed = new byte[world.packSize(1, odd) + world.packSize(1, MPI.DOUBLE)];
            assertThat(packed).hasSize(12);
            assertThat(world.pack(new short[] {1, 2, 3}, 1, odd, packed, 0)).isEqualTo(4);
            assertThat(world.pack(new double[] {0.75}, 1, MPI.DOUBLE, packed, 4))
                    .isEqualTo(12);
            short[] shorts = {9, 9, 9};
            double[] real = {0};
            assertThat(world.unpack(packed, world.unpack(packed, 0, shorts, 1, odd), real, 1, MPI.DOUBLE))
                    .isEqualTo(12);
            assertThat(shorts).containsExactly(1, 9, 3);
            assertThat(real).containsExactly(0.75);
        });
    }

    @Test
    @Covers({"MPI_Pack_external", "MPI_Unpack_external", "MPI_Pack_external_size"})
    void external32IsBigEndian() {
        Ranks.run(1, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            byte[] packed = new byte[Comm.packExternalSize("external32", 3, MPI.FLOAT)];
            int position = Comm.packExternal("external32", new int[] {0x01020304}, 1, MPI.INT, packed, 0);
            Comm.packExternal("external32", new double[] {1}, 1, MPI.DOUBLE, packed, position);
            assertThat(HexFormat.of().formatHex(packed)).isEqualTo("010203043ff0000000000000");
            short[] halves = new short[2];
            assertThat(Comm.unpackExternal("external32", packed, 2, halves, 2, MPI.SHORT))
                    .isEqualTo(6);
            assertThat(halves).containsExactly(0x0304, 0x3ff0);
            Ranks.assertFails(MPI.ERR_UNSUPPORTED_DATAREP, () -> Comm.packExternalSize("native", 1, MPI.INT));
        });
    }

    @Test
    void errorsGoToTheCommunicatorsHandler() {
        Ranks.run(1, () -> {
            Comm self = MPI.COMM_SELF;
            self.setErrhandler(MPI.ERRORS_RETURN);
            Ranks.assertFails(MPI.ERR_TRUNCATE, () -> self.pack(new int[2], 2, MPI.INT, new byte[8], 1));
            Ranks.assertFails(MPI.ERR_TRUNCATE, () -> self.unpack(new byte[8], 4, new int[2], 2, MPI.INT));
            Ranks.assertFails(MPI.ERR_ARG, () -> self.pack(new int[2], 1, MPI.INT, new byte[8], -1));
            Ranks.assertFails(MPI.ERR_BUFFER, () -> self.pack(new int[1], 2, MPI.INT, new byte[8], 0));
            Ranks.assertFails(MPI.ERR_COUNT, () -> self.packSize(-1, MPI.INT));
        });
    }
}
