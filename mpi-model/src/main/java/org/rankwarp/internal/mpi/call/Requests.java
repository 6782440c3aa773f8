package org.rankwarp.internal.mpi.call;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.datatype.Datatype;
import org.rankwarp.internal.mpi.process.Receipt;

/**
 * Starting and completing requests, and reading statuses. A request that completes is freed unless it is persistent,
 * even if it has failed; in an array, its handle is then replaced by {@link PointToPoint#REQUEST_NULL}. Arrays of
 * statuses may be null, and are filled before an error of class IN_STATUS is raised.
 */
public interface Requests {
    int UNDEFINED = Datatype.UNDEFINED;

    /** The index is {@link #UNDEFINED} if no request was active. */
    record Indexed(int index, Receipt status) {}

    /** The program's side of a generalised request. Each may throw an MpiError. */
    interface Callbacks {
        Receipt query();

        void free();

        void cancel(boolean complete);
    }

    @MpiFunction("MPI_Start")
    void start(int request);

    @MpiFunction("MPI_Startall")
    void startAll(int[] requests);

    @MpiFunction("MPI_Wait")
    Receipt waitFor(int request);

    /** Null if the request is not complete. */
    @MpiFunction("MPI_Test")
    @Nullable
    Receipt test(int request);

    @MpiFunction("MPI_Waitany")
    Indexed waitAny(int[] requests);

    /** Null if some requests are active, and none is complete. */
    @MpiFunction("MPI_Testany")
    @Nullable
    Indexed testAny(int[] requests);

    @MpiFunction("MPI_Waitall")
    void waitAll(int[] requests, Receipt @Nullable [] statuses);

    /** Changes nothing unless all are complete. */
    @MpiFunction("MPI_Testall")
    boolean testAll(int[] requests, Receipt @Nullable [] statuses);

    /**
     * Returns how many indices it has written, or {@link #UNDEFINED} if no request is active. After an error of class
     * IN_STATUS the indices end with UNDEFINED, unless all requests have completed.
     */
    @MpiFunction("MPI_Waitsome")
    int waitSome(int[] requests, int[] indices, Receipt @Nullable [] statuses);

    /** As {@link #waitSome}, but the result may be 0. */
    @MpiFunction("MPI_Testsome")
    int testSome(int[] requests, int[] indices, Receipt @Nullable [] statuses);

    /** A test that leaves the request as it is. */
    @MpiFunction("MPI_Request_get_status")
    @Nullable
    Receipt getStatus(int request);

    @MpiFunction("MPI_Request_free")
    void free(int request);

    @MpiFunction("MPI_Cancel")
    void cancel(int request);

    @MpiFunction("MPI_Grequest_start")
    int grequestStart(Callbacks callbacks);

    @MpiFunction("MPI_Grequest_complete")
    void grequestComplete(int request);

    @MpiFunction("MPI_Test_cancelled")
    boolean testCancelled(Receipt status);

    @MpiFunction("MPI_Get_count")
    int getCount(Receipt status, int type);

    @MpiFunction("MPI_Get_elements")
    int getElements(Receipt status, int type);

    @MpiFunction("MPI_Get_elements_x")
    long getElementsX(Receipt status, int type);

    @MpiFunction("MPI_Status_set_elements")
    Receipt statusSetElements(Receipt status, int type, int count);

    @MpiFunction("MPI_Status_set_elements_x")
    Receipt statusSetElementsX(Receipt status, int type, long count);

    @MpiFunction("MPI_Status_set_cancelled")
    Receipt statusSetCancelled(Receipt status, boolean flag);
}
