package org.rankwarp.internal.mpi.datatype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

class DatatypeTest {
    private static final Datatype INT = Predefined.INT.type();

    private static void assertError(ErrorClass expected, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        MpiError.class, e -> assertThat(e.errorClass()).isEqualTo(expected));
    }

    @Test
    void sizesAgreeWithTheHandlesThatEncodeThem() {
        for (Predefined type : Predefined.values()) {
            assertThat(Predefined.withHandle(type.handle())).isSameAs(type);
            if (type.handle() > 0) {
                assertThat(type.type().sizeBytes()).isEqualTo((type.handle() >> 8) & 0xff);
            }
        }
        assertThat(Predefined.matching(3, 16)).isEqualTo(Predefined.COMPLEX16);
    }

    @Test
    void pairsAreLaidOutAsStructsInC() {
        assertThat(List.of(Predefined.SHORT_INT, Predefined.DOUBLE_INT, Predefined.LONG_DOUBLE_INT))
                .extracting(
                        pair -> pair.type().sizeBytes() + " of " + pair.type().extentBytes())
                .containsExactly("6 of 8", "12 of 16", "20 of 32");
    }

    @Test
    void hugeTypesAreNotExpanded() {
        Datatype huge = Datatypes.vector(1 << 30, 3, 5, INT);
        assertThat(huge.extentBytes()).isEqualTo((20L << 30) - 8);
        assertThat(huge.signature(4)).isEqualTo(INT.signature(12L << 30));
        int[] received = new int[7];
        Packing.copy(Memory.of(new int[] {1, 2, 3, 4}), 4, INT, Memory.of(received), 1, huge);
        assertThat(received).containsExactly(1, 2, 3, 0, 0, 4, 0);
        assertError(ErrorClass.COUNT, () -> Datatypes.contiguous(1 << 30, huge));
    }

    @Test
    void contentsAreTheArguments() {
        int[] lengths = {1, 2};
        Contents contents = Datatypes.hindexed(lengths, new long[] {8, 0}, INT).contents();
        lengths[0] = 9;
        assertThat(contents.combiner()).isEqualTo(Combiner.HINDEXED);
        assertThat(contents.integers()).containsExactly(2, 1, 2);
        assertThat(contents.addresses()).containsExactly(8, 0);
        assertThat(contents.types()).containsExactly(INT);
    }

    @Test
    void badArgumentsHaveTheirClasses() {
        int[] two = {2};
        assertError(ErrorClass.COUNT, () -> Datatypes.vector(-1, 1, 1, INT));
        assertError(ErrorClass.ARG, () -> Datatypes.vector(1, -1, 1, INT));
        assertError(ErrorClass.ARG, () -> Datatypes.indexed(two, new int[2], INT));
        assertError(ErrorClass.ARG, () -> ArrayTypes.subarray(two, two, two, ArrayTypes.ORDER_C, INT));
        assertError(ErrorClass.ARG, () -> Predefined.matching(1, 3));
        assertError(ErrorClass.BUFFER, () -> Packing.pack(Memory.of(two), 2, INT));
        assertError(ErrorClass.TRUNCATE, () -> Packing.unpack(new byte[8], Memory.of(two), 1, INT));
        Datatype strided = Datatypes.vector(2, 1, 2, INT);
        assertError(ErrorClass.BUFFER, () -> Packing.unpack(new byte[8], Memory.of(new int[2]), 1, strided));
    }

    @Test
    void external32WidensLongsAndLongDoubles() {
        long[] values = new long[2];
        External32.unpack(new byte[] {-1, -1, -1, -2}, Memory.of(values), 1, Predefined.LONG.type());
        assertThat(values[0]).isEqualTo(-2);
        long[] minusOneAndAHalf = {0xc000000000000000L, 0xbfff};
        byte[] quadruple = ByteBuffer.allocate(16).putLong(0xbfff800000000000L).array();
        Datatype type = Predefined.LONG_DOUBLE.type();
        assertThat(External32.pack(Memory.of(minusOneAndAHalf), 1, type)).isEqualTo(quadruple);
        External32.unpack(quadruple, Memory.of(values), 1, type);
        assertThat(values).isEqualTo(minusOneAndAHalf);
    }
}
