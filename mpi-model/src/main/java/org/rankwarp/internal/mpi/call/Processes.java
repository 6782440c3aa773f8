package org.rankwarp.internal.mpi.call;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spawning, ports and published names. Arguments that count only at the root may be null elsewhere. */
public interface Processes {
    /** One program of a spawn, and how many processes run it. */
    record Command(@Nullable String name, List<String> arguments, int count, int info) {}

    /** The error codes, one per process, may be null. */
    @MpiFunction("MPI_Comm_spawn")
    int spawn(Command command, int root, int comm, int @Nullable [] errorCodes);

    @MpiFunction("MPI_Comm_spawn_multiple")
    int spawnMultiple(List<Command> commands, int root, int comm, int @Nullable [] errorCodes);

    @MpiFunction("MPI_Comm_get_parent")
    int getParent();

    @MpiFunction("MPI_Open_port")
    String openPort(int info);

    @MpiFunction("MPI_Close_port")
    void closePort(@Nullable String port);

    @MpiFunction("MPI_Comm_accept")
    int accept(@Nullable String port, int info, int root, int comm);

    @MpiFunction("MPI_Comm_connect")
    int connect(@Nullable String port, int info, int root, int comm);

    /** The simulated machine has no sockets, so the two processes that pass the same number are joined. */
    @MpiFunction("MPI_Comm_join")
    int join(int socket);

    @MpiFunction("MPI_Comm_disconnect")
    void disconnect(int comm);

    @MpiFunction("MPI_Publish_name")
    void publishName(@Nullable String service, int info, @Nullable String port);

    @MpiFunction("MPI_Lookup_name")
    String lookupName(@Nullable String service, int info);

    @MpiFunction("MPI_Unpublish_name")
    void unpublishName(@Nullable String service, int info, @Nullable String port);
}
