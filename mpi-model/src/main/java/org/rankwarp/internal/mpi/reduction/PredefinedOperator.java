package org.rankwarp.internal.mpi.reduction;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.datatype.Family;
import org.rankwarp.internal.mpi.datatype.Predefined;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** The standard's operators, in the order of their handles in MPICH's ABI. */
public enum PredefinedOperator implements Operator {
    MAX,
    MIN,
    SUM,
    PROD,
    LAND,
    BAND,
    LOR,
    BOR,
    LXOR,
    BXOR,
    MINLOC,
    MAXLOC,
    REPLACE,
    NO_OP;

    private static final int FIRST_HANDLE = 0x58000001;
    private static final PredefinedOperator[] ALL = values();

    public static @Nullable PredefinedOperator withHandle(int handle) {
        return handle >= FIRST_HANDLE && handle < FIRST_HANDLE + ALL.length ? ALL[handle - FIRST_HANDLE] : null;
    }

    @SuppressWarnings("EnumOrdinal") // The ABI fixes the order.
    public int handle() {
        return FIRST_HANDLE + ordinal();
    }

    public String mpiName() {
        return "MPI_" + name();
    }

    @Override
    public boolean isCommutative() {
        return this != REPLACE && this != NO_OP;
    }

    public boolean allows(Predefined type) {
        Family family = type.family();
        boolean integer =
                family == Family.C_INTEGER || family == Family.FORTRAN_INTEGER || family == Family.MULTI_LANGUAGE;
        return switch (this) {
            case MAX, MIN -> integer || family == Family.FLOATING;
            case SUM, PROD -> integer || family == Family.FLOATING || family == Family.COMPLEX;
            case LAND, LOR, LXOR -> family == Family.C_INTEGER || family == Family.LOGICAL;
            case BAND, BOR, BXOR -> integer || family == Family.BYTE;
            case MINLOC, MAXLOC -> family == Family.PAIR;
            case REPLACE, NO_OP -> family != Family.MARKER;
        };
    }

    @Override
    public Combination forReduction(Datatype type) {
        if (!isCommutative()) {
            throw new MpiError(ErrorClass.OP, mpiName() + " is for one-sided calls only");
        }
        if (type.base() == null) {
            throw notDefinedOn(type);
        }
        return on(type, ScalarArithmetic.INSTANCE);
    }

    @Override
    public Combination forAccumulation(Datatype type) {
        return on(type, ScalarArithmetic.INSTANCE);
    }

    public Combination on(Datatype type, Arithmetic arithmetic) {
        Predefined base = type.base();
        if (base == null) {
            throw new MpiError(ErrorClass.TYPE, mpiName() + " needs a datatype that consists of one predefined type");
        }
        if (!allows(base)) {
            throw notDefinedOn(type);
        }
        return new Bound(this, base, arithmetic);
    }

    private MpiError notDefinedOn(Datatype type) {
        return new MpiError(ErrorClass.OP, mpiName() + " is not defined on " + type);
    }

    private record Bound(PredefinedOperator operator, Predefined base, Arithmetic arithmetic) implements Combination {
        @Override
        public void combine(byte[] left, byte[] right) {
            if (left.length != right.length) {
                throw UserOperator.unequalSizes(left, right);
            }
            if (operator == NO_OP) {
                System.arraycopy(left, 0, right, 0, right.length);
            } else if (operator != REPLACE) {
                arithmetic.combine(operator, base, left, right);
            }
        }
    }
}
