package mpi;

import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.OperatorHandle;
import org.rankwarp.internal.mpi.call.Operators;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.reduction.UserOperator;

/** A reduction operator. A program's own may be made before MPI.Init, and ranks may share it in a static field. */
public final class Op implements Freeable {
    private final int predefinedHandle;
    private final @Nullable UserFunction function;
    private final boolean commutes;
    private final PerRank<Integer> handles = new PerRank<>();

    Op(int handle) {
        this(handle, null, true);
    }

    public Op(UserFunction function, boolean commutes) {
        this(OperatorHandle.NULL, Objects.requireNonNull(function), commutes);
    }

    private Op(int predefinedHandle, @Nullable UserFunction function, boolean commutes) {
        this.predefinedHandle = predefinedHandle;
        this.function = function;
        this.commutes = commutes;
    }

    /** An object for a handle that the calling rank has already. */
    static Op of(int handle) {
        if (MpiRank.current().handles().find(handle) instanceof OperatorHandle own
                && own.function() instanceof Binder binder) {
            return binder.op;
        }
        return new Op(handle);
    }

    private record Binder(Op op, UserFunction function) implements IntFunction<UserOperator.Body> {
        @Override
        public UserOperator.Body apply(int type) {
            return function.on(Datatype.of(type));
        }
    }

    /** As in Open MPI, a rank creates its operator at the first use. */
    int handle() {
        if (function == null) {
            return predefinedHandle;
        }
        Integer handle = handles.get();
        if (handle == null) {
            handle = Binding.chapter(Operators.class).create(new Binder(this, function), commutes);
            handles.set(handle);
        }
        return handle;
    }

    public boolean isCommutative() {
        return commutes;
    }

    @Override
    public void free() throws MPIException {
        try {
            if (!isNull()) {
                Binding.chapter(Operators.class).free(handle());
                handles.set(OperatorHandle.NULL);
            }
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public boolean isNull() {
        Integer handle = function == null ? Integer.valueOf(predefinedHandle) : handles.get();
        return handle != null && handle == OperatorHandle.NULL;
    }
}
