package mpi;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.PointToPoint;
import org.rankwarp.internal.mpi.call.Requests;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.process.Receipt;

/** An operation that is under way. A wait or test that finds it complete makes it null, unless it is persistent. */
public class Request implements Freeable {
    int handle;

    Request(int handle) {
        this.handle = handle;
    }

    static Requests calls() {
        return Binding.chapter(Requests.class);
    }

    public final boolean isNull() {
        return handle == PointToPoint.REQUEST_NULL;
    }

    @Override
    public final void free() throws MPIException {
        try {
            if (!isNull()) {
                calls().free(handle);
            }
        } catch (MpiError e) {
            throw new MPIException(e);
        } finally {
            handle = PointToPoint.REQUEST_NULL;
        }
    }

    public final void cancel() throws MPIException {
        try {
            calls().cancel(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final void waitFor() throws MPIException {
        try {
            calls().waitFor(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        } finally {
            completed();
        }
    }

    public final Status waitStatus() throws MPIException {
        try {
            return new Status(calls().waitFor(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        } finally {
            completed();
        }
    }

    public final boolean test() throws MPIException {
        return testStatus() != null;
    }

    /** Null if the request is not complete. */
    public final @Nullable Status testStatus() throws MPIException {
        try {
            Receipt receipt = calls().test(handle);
            if (receipt != null) {
                completed();
            }
            return Status.orNull(receipt);
        } catch (MpiError e) {
            completed();
            throw new MPIException(e);
        }
    }

    /** As {@link #testStatus}, but the request stays as it is. */
    public final @Nullable Status getStatus() throws MPIException {
        try {
            return Status.orNull(calls().getStatus(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static int waitAny(Request[] requests) throws MPIException {
        return waitAnyStatus(requests).getIndex();
    }

    public static Status waitAnyStatus(Request[] requests) throws MPIException {
        int[] handles = handlesOf(requests);
        try {
            Requests.Indexed found = calls().waitAny(handles);
            return new Status(found.status(), found.index());
        } catch (MpiError e) {
            throw new MPIException(e);
        } finally {
            update(requests, handles);
        }
    }

    /** MPI.UNDEFINED if no request is complete, or none is active. */
    public static int testAny(Request[] requests) throws MPIException {
        Status status = testAnyStatus(requests);
        return status == null ? Requests.UNDEFINED : status.getIndex();
    }

    /** Null if some requests are active, and none is complete. */
    public static @Nullable Status testAnyStatus(Request[] requests) throws MPIException {
        int[] handles = handlesOf(requests);
        try {
            Requests.Indexed found = calls().testAny(handles);
            return found == null ? null : new Status(found.status(), found.index());
        } catch (MpiError e) {
            throw new MPIException(e);
        } finally {
            update(requests, handles);
        }
    }

    public static void waitAll(Request[] requests) throws MPIException {
        completeAll(requests, null, true);
    }

    public static Status[] waitAllStatus(Request[] requests) throws MPIException {
        Status[] statuses = new Status[requests.length];
        completeAll(requests, statuses, true);
        return statuses;
    }

    public static boolean testAll(Request[] requests) throws MPIException {
        return completeAll(requests, null, false);
    }

    /** Null unless all are complete. */
    public static Status @Nullable [] testAllStatus(Request[] requests) throws MPIException {
        Status[] statuses = new Status[requests.length];
        return completeAll(requests, statuses, false) ? statuses : null;
    }

    /** Null if no request is active. */
    public static int @Nullable [] waitSome(Request[] requests) throws MPIException {
        return indicesOf(waitSomeStatus(requests));
    }

    /** Null if no request is active. */
    public static Status @Nullable [] waitSomeStatus(Request[] requests) throws MPIException {
        return completeSome(requests, true);
    }

    /** Null if no request is active. */
    public static int @Nullable [] testSome(Request[] requests) throws MPIException {
        return indicesOf(testSomeStatus(requests));
    }

    /** Null if no request is active. */
    public static Status @Nullable [] testSomeStatus(Request[] requests) throws MPIException {
        return completeSome(requests, false);
    }

    static int[] handlesOf(Request[] requests) {
        int[] handles = new int[requests.length];
        for (int index = 0; index < handles.length; index++) {
            handles[index] = requests[index].handle;
        }
        return handles;
    }

    void completed() {
        handle = PointToPoint.REQUEST_NULL;
    }

    private static boolean completeAll(Request[] requests, Status @Nullable [] statuses, boolean waits)
            throws MPIException {
        int[] handles = handlesOf(requests);
        Receipt[] receipts = new Receipt[handles.length];
        try {
            if (waits) {
                calls().waitAll(handles, receipts);
            } else if (!calls().testAll(handles, receipts)) {
                return false;
            }
        } catch (MpiError e) {
            throw new MPIException(e).withStatuses(statusesOf(receipts, null));
        } finally {
            update(requests, handles);
        }
        for (int index = 0; statuses != null && index < statuses.length; index++) {
            statuses[index] = new Status(receipts[index], index);
        }
        return true;
    }

    private static Status @Nullable [] completeSome(Request[] requests, boolean waits) throws MPIException {
        int[] handles = handlesOf(requests);
        int[] indices = new int[handles.length];
        Receipt[] receipts = new Receipt[handles.length];
        try {
            int count =
                    waits ? calls().waitSome(handles, indices, receipts) : calls().testSome(handles, indices, receipts);
            return count == Requests.UNDEFINED ? null : statusesOf(receipts, indices);
        } catch (MpiError e) {
            throw new MPIException(e).withStatuses(statusesOf(receipts, indices));
        } finally {
            update(requests, handles);
        }
    }

    /** As many as the call has written. */
    private static Status[] statusesOf(Receipt[] receipts, int @Nullable [] indices) {
        int count = 0;
        while (count < receipts.length && receipts[count] != null) {
            count++;
        }
        Status[] statuses = new Status[count];
        for (int place = 0; place < count; place++) {
            statuses[place] = new Status(receipts[place], indices == null ? place : indices[place]);
        }
        return statuses;
    }

    private static int @Nullable [] indicesOf(Status @Nullable [] statuses) {
        return statuses == null
                ? null
                : Arrays.stream(statuses).mapToInt(Status::getIndex).toArray();
    }

    private static void update(Request[] requests, int[] handles) {
        for (int index = 0; index < handles.length; index++) {
            if (handles[index] == PointToPoint.REQUEST_NULL) {
                requests[index].completed();
            }
        }
    }
}
