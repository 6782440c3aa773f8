package mpi;

/**
 * Sees a rank's MPI calls on their way to the library, in the manner of PMPI. It is not part of Open MPI's binding.
 * Each rank gets an instance of its own, made by the constructor without parameters.
 */
@FunctionalInterface
public interface Tool {
    /** The tool may call MPI itself. Such calls pass only the tools after it. */
    void intercept(Call call) throws MPIException;

    /** One call. It is valid until {@link #intercept} returns. Later releases may add methods. */
    interface Call {
        /** The standard's name of the function, such as {@code MPI_Send}. */
        String getName();

        /** The size of the data that the call sends, or if it sends none, that it has room to receive. */
        long getBytes();

        /**
         * The destination, or else the source, of a point-to-point call, as a rank in {@code MPI.COMM_WORLD}. It may be
         * {@code ANY_SOURCE} or {@code PROC_NULL}, and is {@code UNDEFINED} for calls without one.
         */
        int getPeer();

        /** The tag that goes with the peer, or {@code UNDEFINED}. */
        int getTag();

        /**
         * Passes the call on, at most once. If the tool does not, that happens when it returns. The call's result or
         * failure reaches the program either way.
         */
        void proceed() throws MPIException;
    }
}
