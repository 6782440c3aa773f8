package org.rankwarp.internal.mpi.call;

import java.util.function.IntFunction;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.reduction.Operator;
import org.rankwarp.internal.mpi.reduction.PredefinedOperator;
import org.rankwarp.internal.mpi.reduction.UserOperator;

/**
 * What the handle of a program's own operator stands for. {@code function} is given a datatype's handle when a call
 * begins, and the body that it returns may then run for any rank, on any thread, and after both handles are freed.
 */
public record OperatorHandle(IntFunction<UserOperator.Body> function, boolean isCommutative) {
    public static final int NULL = 0x18000000;

    /** The operator for one call on data of the given type. Only the calling rank may resolve its handles. */
    public static Operator resolve(MpiRank rank, int op, int type) {
        PredefinedOperator named = PredefinedOperator.withHandle(op);
        if (named != null) {
            return named;
        }
        OperatorHandle own = rank.object(op, OperatorHandle.class, ErrorClass.OP);
        return new UserOperator(own.function.apply(type), own.isCommutative);
    }
}
