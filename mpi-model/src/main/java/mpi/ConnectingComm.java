package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.InfoHandle;
import org.rankwarp.internal.mpi.call.Processes;
import org.rankwarp.internal.mpi.error.MpiError;

/** The calls by which an intracommunicator spawns processes and meets other groups. */
abstract class ConnectingComm extends ScanComm {
    ConnectingComm(int handle) {
        super(handle);
    }

    public static String openPort() throws MPIException {
        return openPort(MPI.INFO_NULL);
    }

    public static String openPort(Info info) throws MPIException {
        try {
            return processes().openPort(info.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static void closePort(String port) throws MPIException {
        try {
            processes().closePort(port);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static void publishName(String service, String port) throws MPIException {
        publishName(service, MPI.INFO_NULL, port);
    }

    public static void publishName(String service, Info info, String port) throws MPIException {
        try {
            processes().publishName(service, info.handle, port);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static void unpublishName(String service, String port) throws MPIException {
        unpublishName(service, MPI.INFO_NULL, port);
    }

    public static void unpublishName(String service, Info info, String port) throws MPIException {
        try {
            processes().unpublishName(service, info.handle, port);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static String lookupName(String service) throws MPIException {
        return lookupName(service, MPI.INFO_NULL);
    }

    public static String lookupName(String service, Info info) throws MPIException {
        try {
            return processes().lookupName(service, info.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Intercomm accept(@Nullable String port, int root) throws MPIException {
        return accept(port, MPI.INFO_NULL, root);
    }

    public final Intercomm accept(@Nullable String port, @Nullable Info info, int root) throws MPIException {
        try {
            return new Intercomm(processes().accept(port, hintsOf(info), root, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Intercomm connect(@Nullable String port, int root) throws MPIException {
        return connect(port, MPI.INFO_NULL, root);
    }

    public final Intercomm connect(@Nullable String port, @Nullable Info info, int root) throws MPIException {
        try {
            return new Intercomm(processes().connect(port, hintsOf(info), root, handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Joins this process to the other one that passes the same number. */
    public static Intercomm join(int socket) throws MPIException {
        try {
            return new Intercomm(processes().join(socket));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** The command is the name of a class with a main method. */
    public final Intercomm spawn(
            @Nullable String command,
            String @Nullable [] arguments,
            int count,
            @Nullable Info info,
            int root,
            int @Nullable [] errorCodes)
            throws MPIException {
        try {
            return new Intercomm(
                    processes().spawn(commandOf(command, arguments, count, info), root, handle, errorCodes));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public final Intercomm spawnMultiple(
            String @Nullable [] commands,
            String @Nullable [][] arguments,
            int @Nullable [] counts,
            Info @Nullable [] infos,
            int root,
            int @Nullable [] errorCodes)
            throws MPIException {
        try {
            List<Processes.Command> all = new ArrayList<>();
            for (int i = 0; commands != null && i < commands.length; i++) {
                all.add(commandOf(
                        commands[i],
                        itemOf(arguments, i),
                        counts == null || i >= counts.length ? -1 : counts[i],
                        itemOf(infos, i)));
            }
            return new Intercomm(processes().spawnMultiple(all, root, handle, errorCodes));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    private static Processes processes() {
        return Binding.chapter(Processes.class);
    }

    private static Processes.Command commandOf(
            @Nullable String name, String @Nullable [] arguments, int count, @Nullable Info info) {
        List<String> words = arguments == null
                ? List.of()
                : Arrays.stream(arguments).takeWhile(Objects::nonNull).toList();
        return new Processes.Command(name, words, count, hintsOf(info));
    }

    private static int hintsOf(@Nullable Info info) {
        return info == null ? InfoHandle.NULL : info.handle;
    }

    private static <T> @Nullable T itemOf(T @Nullable [] items, int index) {
        return items == null || index >= items.length ? null : items[index];
    }
}
