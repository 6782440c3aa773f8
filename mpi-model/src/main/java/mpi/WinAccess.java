package mpi;

import java.nio.Buffer;
import org.rankwarp.internal.mpi.call.OneSided;
import org.rankwarp.internal.mpi.error.MpiError;

/** A window's communication calls. */
abstract class WinAccess extends WinBase {
    WinAccess(int handle) {
        super(handle);
    }

    static OneSided calls() {
        return Binding.chapter(OneSided.class);
    }

    public final void put(
            Buffer origin, int count, Datatype type, int target, int displacement, int targetCount, Datatype targetType)
            throws MPIException {
        try {
            calls().put(
                            Binding.direct(origin),
                            count,
                            type.handle,
                            target,
                            displacement,
                            targetCount,
                            targetType.handle,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request rPut(
            Buffer origin, int count, Datatype type, int target, int displacement, int targetCount, Datatype targetType)
            throws MPIException {
        try {
            return new Request(calls().rput(
                            Binding.direct(origin),
                            count,
                            type.handle,
                            target,
                            displacement,
                            targetCount,
                            targetType.handle,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void get(
            Buffer origin, int count, Datatype type, int target, int displacement, int targetCount, Datatype targetType)
            throws MPIException {
        try {
            calls().get(
                            Binding.direct(origin),
                            count,
                            type.handle,
                            target,
                            displacement,
                            targetCount,
                            targetType.handle,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request rGet(
            Buffer origin, int count, Datatype type, int target, int displacement, int targetCount, Datatype targetType)
            throws MPIException {
        try {
            return new Request(calls().rget(
                            Binding.direct(origin),
                            count,
                            type.handle,
                            target,
                            displacement,
                            targetCount,
                            targetType.handle,
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void accumulate(
            Buffer origin,
            int count,
            Datatype type,
            int target,
            int displacement,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        try {
            calls().accumulate(
                            Binding.direct(origin),
                            count,
                            type.handle,
                            target,
                            displacement,
                            targetCount,
                            targetType.handle,
                            op.handle(),
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request rAccumulate(
            Buffer origin,
            int count,
            Datatype type,
            int target,
            int displacement,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        try {
            return new Request(calls().raccumulate(
                            Binding.direct(origin),
                            count,
                            type.handle,
                            target,
                            displacement,
                            targetCount,
                            targetType.handle,
                            op.handle(),
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void getAccumulate(
            Buffer origin,
            int count,
            Datatype type,
            Buffer result,
            int resultCount,
            Datatype resultType,
            int target,
            int displacement,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        try {
            calls().getAccumulate(
                            Binding.direct(origin),
                            count,
                            type.handle,
                            Binding.direct(result),
                            resultCount,
                            resultType.handle,
                            target,
                            displacement,
                            targetCount,
                            targetType.handle,
                            op.handle(),
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Request rGetAccumulate(
            Buffer origin,
            int count,
            Datatype type,
            Buffer result,
            int resultCount,
            Datatype resultType,
            int target,
            int displacement,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        try {
            return new Request(calls().rgetAccumulate(
                            Binding.direct(origin),
                            count,
                            type.handle,
                            Binding.direct(result),
                            resultCount,
                            resultType.handle,
                            target,
                            displacement,
                            targetCount,
                            targetType.handle,
                            op.handle(),
                            handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void fetchAndOp(Buffer origin, Buffer result, Datatype type, int target, int displacement, Op op)
            throws MPIException {
        try {
            calls().fetchAndOp(
                            Binding.direct(origin),
                            Binding.direct(result),
                            type.handle,
                            target,
                            displacement,
                            op.handle(),
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void compareAndSwap(
            Buffer origin, Buffer expected, Buffer result, Datatype type, int target, int displacement)
            throws MPIException {
        try {
            calls().compareAndSwap(
                            Binding.direct(origin),
                            Binding.direct(expected),
                            Binding.direct(result),
                            type.handle,
                            target,
                            displacement,
                            handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
