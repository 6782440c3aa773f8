package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Environment;
import org.rankwarp.internal.mpi.call.Errors;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.process.RankProcess;

/** The life cycle, the clock, memory and error codes, as {@link MPI} offers them. */
@SuppressWarnings("checkstyle:MethodName") // Open MPI capitalises three names.
abstract class EnvironmentFunctions extends Buffers {
    public static String[] Init(String[] arguments) throws MPIException {
        Binding.chapter(Environment.class).init();
        return arguments;
    }

    public static int InitThread(String[] arguments, int required) throws MPIException {
        try {
            return Binding.chapter(Environment.class).initThread(required);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static void Finalize() throws MPIException {
        try {
            Binding.chapter(Environment.class).finish();
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static boolean isInitialized() throws MPIException {
        return Binding.chapter(Environment.class).initialized();
    }

    public static boolean isFinalized() throws MPIException {
        return Binding.chapter(Environment.class).finalized();
    }

    public static int queryThread() throws MPIException {
        return Binding.chapter(Environment.class).queryThread();
    }

    public static boolean isThreadMain() throws MPIException {
        return RankProcess.currentOrNull() != null
                && Binding.chapter(Environment.class).isThreadMain();
    }

    public static double wtime() throws MPIException {
        return Binding.chapter(Environment.class).wtime();
    }

    public static double wtick() throws MPIException {
        return Binding.chapter(Environment.class).wtick();
    }

    public static Version getVersion() {
        Environment.StandardVersion standard =
                Binding.chapter(Environment.class).version();
        return new Version(standard.version(), standard.subversion());
    }

    public static String getLibVersion() {
        return Binding.chapter(Environment.class).libraryVersion();
    }

    public static void pControl(int level, @Nullable Object detail) {
        Binding.chapter(Environment.class).control(level);
    }

    public static String getProcessorName() throws MPIException {
        return Binding.chapter(Environment.class).processorName();
    }

    public static ByteBuffer allocMem(int sizeBytes, Info info) throws MPIException {
        try {
            Memory memory = Binding.chapter(Environment.class).allocate(sizeBytes, info.handle);
            return Objects.requireNonNull(memory.segment()).asByteBuffer().order(ByteOrder.nativeOrder());
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static void freeMem(ByteBuffer buffer) throws MPIException {
        try {
            Binding.chapter(Environment.class).free(Binding.memory(buffer));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Only differences between slices of one array or buffer have a meaning. */
    public static long getAddress(Object buffer) throws MPIException {
        try {
            return Binding.chapter(Environment.class).address(Binding.memory(buffer));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static int getErrorClass(int errorCode) throws MPIException {
        try {
            return Binding.chapter(Errors.class).classOf(errorCode);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static String getErrorString(int errorCode) throws MPIException {
        try {
            return Binding.chapter(Errors.class).textOf(errorCode);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static int addErrorClass() throws MPIException {
        return Binding.chapter(Errors.class).addClass();
    }

    public static int addErrorCode(int errorClass) throws MPIException {
        try {
            return Binding.chapter(Errors.class).addCode(errorClass);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static void addErrorString(int errorCode, String text) throws MPIException {
        try {
            Binding.chapter(Errors.class).addText(errorCode, text);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }
}
