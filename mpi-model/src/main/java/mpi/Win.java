package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.IdentityHashMap;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.attribute.CopyCallback;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.OneSided;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;

/** A window of memory for one-sided communication. */
public final class Win extends WinEpochs implements Freeable {
    public static final int WIN_NULL = 0;
    public static final int FLAVOR_PRIVATE = 0;
    public static final int FLAVOR_SHARED = 1;

    /** Keyvals for {@link #getAttr}, beside those in {@link MPI}. */
    public static final int CREATE_FLAVOR = OneSided.CREATE_FLAVOR;

    public static final int MODEL = OneSided.MODEL;

    /** The address of the first memory that is attached. Java has none, so the window gives them out. */
    private static final int FIRST_ADDRESS = 4096;

    private final IdentityHashMap<Buffer, Integer> addresses = new IdentityHashMap<>(1);
    private final NavigableMap<Integer, Long> attachedEnds = new TreeMap<>();

    Win(int handle) {
        super(handle);
    }

    /** Exposes a buffer. The size and the unit count its elements. */
    public Win(Buffer base, int size, int dispUnit, Info info, Comm comm) throws MPIException {
        super(OneSided.WIN_NULL);
        try {
            handle = calls().create(
                            Binding.direct(base),
                            (long) size * widthOf(base),
                            Math.clamp((long) dispUnit * widthOf(base), -1, Integer.MAX_VALUE),
                            info.handle,
                            comm.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Allocates memory, which {@link #getBuffer} gives. Of {@code base} only the width of an element counts. */
    public Win(int size, int dispUnit, Info info, Comm comm, @Nullable Buffer base, int flavor) throws MPIException {
        super(OneSided.WIN_NULL);
        long sizeBytes = (long) size * widthOf(base);
        int unitBytes = Math.clamp((long) dispUnit * widthOf(base), -1, Integer.MAX_VALUE);
        try {
            handle = switch (flavor) {
                case FLAVOR_PRIVATE -> calls().allocate(sizeBytes, unitBytes, info.handle, comm.handle);
                case FLAVOR_SHARED -> calls().allocateShared(sizeBytes, unitBytes, info.handle, comm.handle);
                default -> throw new IllegalArgumentException("The flavor must be FLAVOR_PRIVATE or FLAVOR_SHARED.");
            };
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** A dynamic window, whose displacements are the results of {@link #getAddress} plus bytes. */
    public Win(Info info, Comm comm) throws MPIException {
        super(OneSided.WIN_NULL);
        try {
            handle = calls().createDynamic(info.handle, comm.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static int createKeyval() throws MPIException {
        return createKeyval((_, _, _) -> {});
    }

    /** Learns that a window's attribute is deleted or replaced, or that the window is freed. */
    @FunctionalInterface
    public interface DeleteFunction {
        void delete(Win win, int keyval, Object value) throws MPIException;
    }

    public static int createKeyval(DeleteFunction onDelete) throws MPIException {
        try {
            return calls().createKeyval(CopyCallback.NONE, (win, keyval, value) -> {
                try {
                    onDelete.delete(new Win(win), keyval, value);
                } catch (MPIException e) {
                    throw new MpiError(
                            Objects.requireNonNullElse(ErrorClass.withCode(e.getErrorClass()), ErrorClass.OTHER),
                            String.valueOf(e.getMessage()));
                }
            });
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static void freeKeyval(int keyval) throws MPIException {
        try {
            calls().freeKeyval(keyval);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** The size counts the buffer's elements. */
    public void attach(Buffer base, int size) throws MPIException {
        try {
            long sizeBytes = (long) size * widthOf(base);
            int address = addresses.containsKey(base) ? getAddress(base) : freeAddress(sizeBytes);
            calls().attach(Binding.direct(base), address, sizeBytes, handle);
            addresses.put(base, address);
            attachedEnds.put(address, address + Math.max(sizeBytes, 1));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public void detach(Buffer base) throws MPIException {
        try {
            int address = addresses.getOrDefault(base, 0);
            calls().detach(address, handle);
            addresses.remove(base);
            attachedEnds.remove(address);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** The displacement at which other ranks reach an attached buffer. */
    public int getAddress(Buffer attached) {
        Integer address = addresses.get(attached);
        if (address == null) {
            throw new IllegalArgumentException("The buffer is not attached to this window.");
        }
        return address;
    }

    /** This rank's memory in the window. */
    public ByteBuffer getBuffer() throws MPIException {
        try {
            return view((Memory) Objects.requireNonNull(calls().getAttribute(OneSided.BASE, handle)), (Long)
                    Objects.requireNonNull(calls().getAttribute(OneSided.SIZE, handle)));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** Any rank's memory in a shared window. */
    public ByteBuffer sharedQuery(int rank) throws MPIException {
        try {
            OneSided.Part part = calls().sharedQuery(rank, handle);
            return view(part.base(), part.sizeBytes());
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Group getGroup() throws MPIException {
        try {
            return new Group(calls().getGroup(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public String getName() throws MPIException {
        try {
            return calls().getName(handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public void setName(String name) throws MPIException {
        try {
            calls().setName(name, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Info getInfo() throws MPIException {
        try {
            return new Info(calls().getInfo(handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public void setInfo(Info info) throws MPIException {
        try {
            calls().setInfo(info.handle, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public void setAttr(int keyval, @Nullable Object value) throws MPIException {
        try {
            if (value == null) {
                calls().deleteAttribute(keyval, handle);
            } else {
                calls().setAttribute(keyval, value, handle);
            }
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    /** WIN_BASE is {@link #getBuffer}, and WIN_SIZE and WIN_DISP_UNIT count bytes. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        try {
            if (keyval == OneSided.BASE) {
                return getBuffer();
            }
            Object value = calls().getAttribute(keyval, handle);
            return keyval == OneSided.SIZE && value instanceof Long size && size <= Integer.MAX_VALUE
                    ? Integer.valueOf(size.intValue())
                    : value;
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public void deleteAttr(int keyval) throws MPIException {
        try {
            calls().deleteAttribute(keyval, handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    @Override
    public void free() throws MPIException {
        try {
            calls().free(handle);
            handle = OneSided.WIN_NULL;
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public boolean isNull() {
        return handle == OneSided.WIN_NULL;
    }

    /** Addresses grow, and are only used again once all above them are detached. */
    private int freeAddress(long sizeBytes) {
        long address = attachedEnds.isEmpty()
                ? FIRST_ADDRESS
                : attachedEnds.lastEntry().getValue();
        if (address + sizeBytes > Integer.MAX_VALUE) {
            throw MpiRank.current()
                    .raiseOnWindow(
                            handle, new MpiError(ErrorClass.RMA_ATTACH, "an int cannot address that much memory"));
        }
        return (int) address;
    }

    private static ByteBuffer view(Memory base, long sizeBytes) {
        MemorySegment storage = base.segment();
        return storage == null || sizeBytes == 0
                ? MPI.newByteBuffer(0)
                : storage.asSlice(-base.lowestOffset(), sizeBytes)
                        .asByteBuffer()
                        .order(ByteOrder.nativeOrder());
    }

    private static int widthOf(@Nullable Buffer buffer) {
        return switch (buffer) {
            case CharBuffer _, ShortBuffer _ -> Short.BYTES;
            case IntBuffer _, FloatBuffer _ -> Integer.BYTES;
            case LongBuffer _, DoubleBuffer _ -> Long.BYTES;
            case null, default -> 1;
        };
    }
}
