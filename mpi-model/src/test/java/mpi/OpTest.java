package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.Operators;

class OpTest {
    /** Subtracts, so that the order of the operands shows. */
    private static final class Difference extends UserFunction {
        @Override
        public void call(Object in, Object inOut, int count, Datatype type) throws MPIException {
            for (int i = 0; i < count * type.getExtent(); i++) {
                ((int[]) inOut)[i] = ((int[]) in)[i] - ((int[]) inOut)[i];
            }
        }
    }

    @Test
    @Covers({"MPI_Op_create", "MPI_Op_free", "MPI_Op_commutative", "MPI_Reduce_local"})
    void aFunctionGetsArraysOfTheBaseType() {
        Ranks.run(1, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            Op op = new Op(new Difference(), false);
            Datatype ends = Datatype.createVector(2, 1, 2, MPI.INT);
            ends.commit();
            int[] values = {1, 2, 3};
            Comm.reduceLocal(new int[] {10, 20, 30}, values, 1, ends, op);
            assertThat(values).containsExactly(9, 2, 27);

            Operators calls = Binding.chapter(Operators.class);
            int handle = op.handle();
            assertThat(calls.isCommutative(handle)).isFalse();
            assertThat(calls.isCommutative(MPI.SUM.handle())).isTrue();
            op.free();
            assertThat(op.isNull()).isTrue();
            assertThat(MpiRank.current().handles().find(handle)).isNull();
            Ranks.assertFails(MPI.ERR_OP, () -> Comm.reduceLocal(values, new int[3], 1, MPI.INT, op));
            Ranks.assertFails(MPI.ERR_OP, MPI.SUM::free);
        });
    }

    @Test
    void aFunctionMayTakeBuffersAndKnowsItsDatatype() {
        Ranks.run(1, () -> {
            Datatype pair = Datatype.createContiguous(2, MPI.DOUBLE);
            pair.commit();
            UserFunction swap = new UserFunction() {
                @Override
                public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype type) {
                    assertThat(type).isSameAs(pair);
                    DoubleComplex.get(inOut, count - 1)
                            .putImag(DoubleComplex.get(in, count - 1).getReal());
                }
            };
            double[] values = new double[4];
            Comm.reduceLocal(new double[] {1, 2, 3, 4}, values, 2, pair, new Op(swap, true));
            assertThat(values).containsExactly(0, 0, 0, 3);
        });
    }

    @Test
    void ranksMayShareAnOperatorMadeBeforeInit() {
        Op shared = new Op(new Difference(), false);
        Ranks.run(4, () -> {
            for (int i = 0; i < MpiRank.current().process().number(); i++) {
                MPI.INT.dup();
            }
            int[] value = {1};
            Comm.reduceLocal(new int[] {5}, value, 1, MPI.INT, shared);
            assertThat(value).containsExactly(4);
            shared.free();
        });
    }

    @Test
    @Covers({"MPI_Reduce_local"})
    void predefinedOperatorsKnowTheirTypes() {
        Ranks.run(1, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            byte[] bytes = {1};
            Comm.reduceLocal(new byte[] {-1}, bytes, 1, MPI.BYTE, MPI.MAX);
            assertThat(bytes).as("bytes are unsigned in Open MPI").containsExactly(-1);
            boolean[] flags = {true, true};
            Comm.reduceLocal(new boolean[] {true, false}, flags, 2, MPI.BOOLEAN, MPI.LAND);
            assertThat(flags).containsExactly(true, false);
            float[] product = {3, 4};
            Comm.reduceLocal(new float[] {1, 2}, product, 1, MPI.FLOAT_COMPLEX, MPI.PROD);
            assertThat(FloatComplex.get(product).getReal()).isEqualTo(-5);
            assertThat(FloatComplex.get(product).getImag()).isEqualTo(10);
            Ranks.assertFails(MPI.ERR_OP, () -> Comm.reduceLocal(product, new float[2], 2, MPI.FLOAT, MPI.BAND));
        });
    }

    @Test
    @Covers({"MPI_Op_free", "MPI_Type_free"})
    void aReductionOutlivesItsHandlesWhichDifferBetweenRanks() {
        Ranks.run(4, () -> {
            int rank = MPI.COMM_WORLD.getRank();
            for (int i = 0; i < rank; i++) {
                MPI.INT.dup();
            }
            Datatype pair = Datatype.createContiguous(2, MPI.INT);
            pair.commit();
            Op op = new Op(new Difference(), false);
            IntBuffer values = MPI.newIntBuffer(2).put(0, 1 << rank).put(1, 7);
            Request request = MPI.COMM_WORLD.iAllReduce(values, 1, pair, op);
            op.free();
            pair.free();
            request.waitFor();
            assertThat(values.get(0)).isEqualTo((1 - 2) - (4 - 8));
            assertThat(values.get(1)).isZero();
        });
    }
}
