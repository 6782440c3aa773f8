package mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.MpiRank;

class StructTest {
    private static final class Particle extends Struct {
        private final int kind = addByte();
        private final int place = setOffset(8).addDouble(2);
        private final int nearest = addStruct(MPI.shortInt, 2);
        private final int mark = addChar();

        Particle() throws MPIException {}

        @Override
        protected View newData() {
            return new View();
        }

        final class View extends Struct.Data {
            ShortInt.Data nearest(int index) {
                return getData(MPI.shortInt, nearest, index);
            }
        }
    }

    @Test
    void ranksMayShareAStructMadeBeforeInit() throws MPIException {
        Particle particle = new Particle();
        assertThat(List.of(particle.kind, particle.place, particle.nearest, particle.mark))
                .containsExactly(0, 8, 24, 40);
        assertThat(particle.getExtent()).isEqualTo(48);
        Ranks.run(3, () -> {
            for (int i = 0; i < MpiRank.current().process().number(); i++) {
                MPI.INT.dup();
            }
            ByteBuffer records = MPI.newByteBuffer(96);
            Particle.View second = particle.getData(records, 1);
            second.putDouble(particle.place, 1, 2.5);
            second.nearest(1).putIndex(77);
            assertThat(records.getDouble(48 + 16)).isEqualTo(2.5);
            assertThat(records.getInt(48 + 24 + 8 + 4)).isEqualTo(77);

            byte[] packed = new byte[1 + 16 + 2 * 6 + 2];
            byte[] copy = new byte[48];
            MPI.COMM_WORLD.pack(second.getBuffer(), 1, particle.getType(), packed, 0);
            MPI.COMM_WORLD.unpack(packed, 0, copy, 1, particle.getType());
            assertThat(particle.<Particle.View>getData(copy).nearest(1).getIndex())
                    .isEqualTo(77);
        });
    }

    @Test
    void fieldsOnlyGoForwardAndOnlyUntilTheFirstUse() throws MPIException {
        Particle particle = new Particle();
        assertThatThrownBy(() -> particle.setOffset(8)).isInstanceOf(IllegalArgumentException.class);
        particle.getExtent();
        assertThatThrownBy(particle::addInt).isInstanceOf(AssertionError.class);
    }

    @Test
    void pairsLiveInByteBuffers() {
        Ranks.run(1, () -> {
            ByteBuffer left = MPI.newByteBuffer(32);
            ByteBuffer right = MPI.newByteBuffer(32);
            DoubleInt.Data candidate = MPI.doubleInt.getData(left, 1);
            candidate.putValue(1.5);
            candidate.putIndex(4);
            Comm.reduceLocal(left, right, 2, MPI.DOUBLE_INT, MPI.MAXLOC);
            DoubleInt.Data best = MPI.doubleInt.getData(right, 1);
            assertThat(best.getValue()).isEqualTo(1.5);
            assertThat(best.getIndex()).isEqualTo(4).isEqualTo(right.getInt(24));
            assertThat(List.of(MPI.int2.getExtent(), MPI.floatInt.getExtent(), MPI.longInt.getExtent()))
                    .containsExactly(8, 8, 16);
            assertThatThrownBy(() -> Comm.reduceLocal(new int[2], new int[2], 1, MPI.INT2, MPI.MINLOC))
                    .isInstanceOf(ArrayIndexOutOfBoundsException.class);
        });
    }
}
