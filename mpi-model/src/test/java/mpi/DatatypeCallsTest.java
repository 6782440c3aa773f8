package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.mpi.call.Covers;

class DatatypeCallsTest {
    @Test
    @Covers({
        "MPI_Type_contiguous",
        "MPI_Type_vector",
        "MPI_Type_create_hvector",
        "MPI_Type_hvector",
        "MPI_Type_indexed",
        "MPI_Type_create_hindexed",
        "MPI_Type_hindexed",
        "MPI_Type_create_indexed_block",
        "MPI_Type_create_hindexed_block",
        "MPI_Type_commit"
    })
    void constructorsSelectTheElementsThatTheStandardSays() {
        Ranks.run(1, () -> {
            assertThat(selected(Datatype.createContiguous(3, MPI.INT), 1)).containsExactly(0, 1, 2);
            assertThat(selected(Datatype.createVector(2, 2, 3, MPI.INT), 2)).containsExactly(0, 1, 3, 4, 5, 6, 8, 9);
            assertThat(selected(Datatype.createHVector(2, 1, 20, MPI.INT), 1)).containsExactly(0, 5);
            assertThat(selected(Datatype.createIndexed(ints(1, 2), ints(7, 2, 9), MPI.INT), 1))
                    .containsExactly(7, 2, 3);
            assertThat(selected(Datatype.createHIndexed(ints(2, 1), ints(16, 4), MPI.INT), 1))
                    .containsExactly(4, 5, 1);
            assertThat(selected(Datatype.createIndexedBlock(2, ints(6, 1), MPI.INT), 1))
                    .containsExactly(6, 7, 1, 2);
            assertThat(selected(Datatype.createHIndexedBlock(1, ints(12, 4), MPI.INT), 1))
                    .containsExactly(3, 1);
        });
    }

    @Test
    @Covers({"MPI_Type_create_subarray", "MPI_Type_create_darray"})
    void partsOfArrays() {
        Ranks.run(1, () -> {
            Datatype rows = Datatype.createSubarray(ints(3, 4), ints(2, 2), ints(1, 1), MPI.ORDER_C, MPI.INT);
            assertThat(selected(rows, 1)).containsExactly(5, 6, 9, 10);
            assertThat(rows.getExtent()).isEqualTo(12);
            Datatype columns = Datatype.createSubarray(ints(3, 4), ints(2, 2), ints(1, 1), MPI.ORDER_FORTRAN, MPI.INT);
            assertThat(selected(columns, 1)).containsExactly(4, 5, 7, 8);
            int[] cyclic = ints(MPI.DISTRIBUTE_CYCLIC);
            Datatype dealt = Datatype.createDarray(3, 1, ints(9), cyclic, ints(2), ints(3), MPI.ORDER_C, MPI.INT);
            assertThat(selected(dealt, 1)).containsExactly(2, 3, 8);
        });
    }

    @Test
    @Covers({
        "MPI_Type_create_resized",
        "MPI_Type_get_extent",
        "MPI_Type_get_extent_x",
        "MPI_Type_extent",
        "MPI_Type_lb",
        "MPI_Type_ub",
        "MPI_Type_size",
        "MPI_Type_size_x",
        "MPI_Type_get_true_extent",
        "MPI_Type_get_true_extent_x"
    })
    void boundsCountBaseElements() {
        Ranks.run(1, () -> {
            Datatype type = Datatype.createResized(Datatype.createIndexed(ints(2, 1), ints(1, 5), MPI.INT), -8, 48);
            assertThat(bounds(type)).containsExactly(-2, 10, 12, 1, 5, 3);
            assertThat(selected(type, 2)).containsExactly(1, 2, 5, 13, 14, 17);
            assertThat(bounds(MPI.DOUBLE_COMPLEX)).containsExactly(0, 2, 2, 0, 2, 2);
            assertThat(bounds(MPI.DOUBLE_INT)).containsExactly(0, 16, 16, 0, 12, 12);
            assertThat(bounds(MPI.INT2)).containsExactly(0, 8, 8, 0, 8, 8);
            assertThat(Datatype.createContiguous(3, Datatype.createContiguous(1 << 30, MPI.INT))
                            .getSize())
                    .isEqualTo(MPI.UNDEFINED);
        });
    }

    @Test
    @Covers({"MPI_Type_create_struct", "MPI_Type_struct"})
    void structsCountBytesAndHonourMarkers() {
        Ranks.run(1, () -> {
            Datatype padded = Datatype.createStruct(ints(1, 1), ints(0, 8), new Datatype[] {MPI.DOUBLE, MPI.BYTE});
            assertThat(bounds(padded)).containsExactly(0, 16, 16, 0, 9, 9);
            Datatype marked =
                    Datatype.createStruct(ints(1, 1, 1), ints(-3, 0, 6), new Datatype[] {MPI.LB, MPI.INT, MPI.UB});
            assertThat(bounds(Datatype.createContiguous(2, marked))).containsExactly(-3, 15, 18, 0, 13, 8);
        });
    }

    @Test
    @Covers({"MPI_Type_get_envelope", "MPI_Type_get_contents", "MPI_Type_free"})
    void contentsOutliveTheHandlesTheyWereMadeFrom() {
        Ranks.run(1, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            Datatype inner = Datatype.createVector(2, 1, 3, MPI.INT);
            Datatype outer = Datatype.createStruct(ints(1, 2), ints(0, 20), new Datatype[] {inner, MPI.INT});
            inner.free();
            assertThat(inner.isNull()).isTrue();
            Ranks.assertFails(MPI.ERR_TYPE, inner::getSize);
            assertThat(selected(outer, 1)).containsExactly(0, 3, 5, 6);

            TypeEnvelope envelope = outer.getEnvelope();
            assertThat(envelope.getCombiner()).isEqualTo(MPI.COMBINER_STRUCT);
            assertThat(ints(envelope.getIntegerCount(), envelope.getAddressCount(), envelope.getDatatypeCount()))
                    .containsExactly(3, 2, 2);
            TypeContents contents = outer.getContents();
            assertThat(contents.getIntegers()).containsExactly(2, 1, 2);
            assertThat(contents.getAddresses()).containsExactly(0, 20);
            assertThat(contents.getDatatypes()[1]).isSameAs(MPI.INT);
            Datatype again = contents.getDatatypes()[0];
            assertThat(again.getContents().getIntegers()).containsExactly(2, 1, 3);
            assertThat(again.getExtent()).isEqualTo(4);
            again.free();
            assertThat(MPI.INT.getEnvelope().getCombiner()).isEqualTo(MPI.COMBINER_NAMED);
            Ranks.assertFails(MPI.ERR_TYPE, MPI.INT::getContents);
        });
    }

    @Test
    @Covers({"MPI_Type_dup", "MPI_Type_commit"})
    void aDuplicateIsCommittedIfItsOriginalIs() {
        Ranks.run(1, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            Datatype type = Datatype.createVector(2, 1, 2, MPI.INT);
            Datatype early = type.dup();
            type.commit();
            Ranks.assertFails(MPI.ERR_TYPE, () -> MPI.COMM_WORLD.pack(new int[3], 1, early, new byte[8], 0));
            Datatype late = type.clone();
            assertThat(MPI.COMM_WORLD.pack(new int[3], 1, late, new byte[8], 0)).isEqualTo(8);
            assertThat(late.getEnvelope().getCombiner()).isEqualTo(MPI.COMBINER_DUP);
        });
    }

    @Test
    @Covers({"MPI_Type_set_name", "MPI_Type_get_name"})
    void namesBelongToOneRank() {
        Ranks.run(3, () -> {
            assertThat(MPI.DOUBLE.getName()).isEqualTo("MPI_DOUBLE");
            MPI.DOUBLE.setName("real " + MPI.DOUBLE.getSize() + "  ");
            assertThat(MPI.DOUBLE.getName()).isEqualTo("real 1");
            Datatype type = MPI.DOUBLE.dup();
            assertThat(type.getName()).isEmpty();
            type.setName("x".repeat(500));
            assertThat(type.getName()).hasSize(MPI.MAX_OBJECT_NAME - 1);
            type.free();
            assertThat(MPI.INT.dup().getName()).isEmpty();
        });
    }

    @Test
    @Covers({
        "MPI_Type_create_keyval",
        "MPI_Type_free_keyval",
        "MPI_Type_set_attr",
        "MPI_Type_get_attr",
        "MPI_Type_delete_attr"
    })
    void attributesRunTheirCallbacks() {
        Ranks.run(1, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            List<Object> deleted = new ArrayList<>();
            Datatype type = MPI.INT.dup();
            int key = Datatype.createKeyval(
                    (old, _, value) -> old.equals(type) ? value + "'" : null, (_, _, value) -> deleted.add(value));
            int plain = Datatype.createKeyval();
            type.setAttr(key, "a");
            type.setAttr(key, "b");
            type.setAttr(plain, 7);
            Datatype copy = type.dup();
            assertThat(copy.getAttr(key)).isEqualTo("b'");
            assertThat(copy.getAttr(plain)).isEqualTo(7);
            assertThat(copy.dup().getAttr(key)).isNull();
            copy.free();
            type.deleteAttr(key);
            assertThat(type.getAttr(key)).isNull();
            assertThat(deleted).containsExactly("a", "b'", "b");
            Datatype.freeKeyval(key);
            Ranks.assertFails(MPI.ERR_KEYVAL, () -> type.setAttr(key, "c"));
        });
    }

    @Test
    void aFailingCallbackFailsItsCall() {
        Ranks.run(1, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            int key = Datatype.createKeyval(
                    (_, _, _) -> {
                        throw new MPIException("no");
                    },
                    (_, _, _) -> {
                        throw new MPIException("no");
                    });
            Datatype type = MPI.INT.dup();
            type.setAttr(key, 1);
            Ranks.assertFails(MPI.ERR_OTHER, type::dup);
            Ranks.assertFails(MPI.ERR_OTHER, type::free);
            assertThat(type.getAttr(key)).isEqualTo(1);
        });
    }

    @Test
    @Covers({"MPI_Type_match_size"})
    void typesAreFoundBySize() {
        Ranks.run(1, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            assertThat(Datatype.matchSize(MPI.TYPECLASS_REAL, 8).getName()).isEqualTo("MPI_REAL8");
            assertThat(Datatype.matchSize(MPI.TYPECLASS_INTEGER, 2).getName()).isEqualTo("MPI_INTEGER2");
            Ranks.assertFails(MPI.ERR_ARG, () -> Datatype.matchSize(MPI.TYPECLASS_COMPLEX, 3));
        });
    }

    @Test
    void badArgumentsRaiseTheirClass() {
        Ranks.run(1, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            Ranks.assertFails(MPI.ERR_COUNT, () -> Datatype.createContiguous(-1, MPI.INT));
            Ranks.assertFails(MPI.ERR_TYPE, () -> Datatype.createContiguous(1, MPI.DATATYPE_NULL));
            Ranks.assertFails(MPI.ERR_ARG, () -> Datatype.createIndexed(ints(1, 1), ints(0), MPI.INT));
            Ranks.assertFails(MPI.ERR_TYPE, MPI.INT::free);
            Ranks.assertFails(MPI.ERR_TYPE, MPI.DATATYPE_NULL::commit);
            assertThat(MPI.INT.isNull()).isFalse();
        });
    }

    /** The indices of the ints that so many items take from an array. */
    private static int[] selected(Datatype type, int count) throws MPIException {
        type.commit();
        int[] indices = new int[32];
        Arrays.setAll(indices, i -> i);
        byte[] packed = new byte[128];
        int[] taken = new int[MPI.COMM_WORLD.pack(indices, count, type, packed, 0) / Integer.BYTES];
        MPI.COMM_WORLD.unpack(packed, 0, taken, taken.length, MPI.INT);
        return taken;
    }

    private static int[] bounds(Datatype type) throws MPIException {
        return ints(
                type.getLb(), type.getUb(), type.getExtent(), type.getTrueLb(), type.getTrueExtent(), type.getSize());
    }

    private static int[] ints(int... values) {
        return values;
    }
}
