package org.rankwarp.internal.nativempi.link;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.kernel.time.Time;

/**
 * The server's end of one rank: a listening socket, the connection of the process that calls MPI, and pipes for its
 * standard output and error. The two ends take turns, so the process runs only while a method here waits for it.
 */
public final class Link {
    static final int DESCRIPTORS = 4;

    // The order matters: when poll finds a frame, it goes on to find all that was printed before.
    private static final int CONNECTION = 0;
    private static final int LISTENER = 1;
    private static final int OUT = 2;
    private static final int ERR = 3;

    private static final int AF_UNIX = 1;
    private static final int SOCK_STREAM = 1;
    private static final int O_RDWR = 2;
    private static final int O_NONBLOCK = 0x800;
    private static final int O_CLOEXEC = 0x80000;
    private static final int MSG_NOSIGNAL = 0x4000;
    private static final int POLLIN = 1;
    private static final int OWNER_READS_AND_WRITES = 0b110_000_000;
    private static final int POLL_ENTRY_BYTES = 8;
    private static final int POLL_RESULT_OFFSET = 6;
    private static final int SOCKET_ADDRESS_BYTES = 110;
    private static final int SCRATCH_BYTES = 4096;
    private static final int BACKLOG = 8;
    private static final int CHECK_EVERY_MS = 200;
    private static final long WRAPPER_GRACE_NS = 10_000_000_000L;

    private final Arena arena = Arena.ofAuto();
    private final Libc libc = new Libc(arena);
    private final MemorySegment polled = arena.allocate(DESCRIPTORS * POLL_ENTRY_BYTES, Long.BYTES);
    private final MemorySegment scratch = arena.allocate(SCRATCH_BYTES, Long.BYTES);
    private final ByteArrayOutputStream[] printed = {new ByteArrayOutputStream(), new ByteArrayOutputStream()};
    private final Frame incoming = new Frame();
    private final Frame outgoing = new Frame();
    private final BooleanSupplier isSupervised;
    private @Nullable Ending ending;
    private long releasedNs = System.nanoTime();

    Link(BooleanSupplier isSupervised) {
        this.isSupervised = isSupervised;
        for (int slot = 0; slot < DESCRIPTORS; slot++) {
            setDescriptor(slot, -1);
        }
    }

    /** The pipes lie beside the socket, and have the stream's number added to its name. */
    void open(Path socket) {
        setDescriptor(LISTENER, opened(libc.call(Libc.SOCKET, AF_UNIX, SOCK_STREAM | O_CLOEXEC, 0, 0), socket));
        scratch.set(ValueLayout.JAVA_SHORT, 0, (short) AF_UNIX);
        scratch.setString(Short.BYTES, socket.toString());
        opened(libc.call(Libc.BIND, descriptor(LISTENER), scratch.address(), SOCKET_ADDRESS_BYTES, 0), socket);
        opened(libc.call(Libc.LISTEN, descriptor(LISTENER), BACKLOG, 0, 0), socket);
        for (int slot = OUT; slot <= ERR; slot++) {
            scratch.setString(0, socket + "." + (slot - OUT + 1));
            opened(libc.call(Libc.MKFIFO, scratch.address(), OWNER_READS_AND_WRITES, 0, 0), socket);
            // As a writer too, this end never sees the pipe's end, whoever opens and closes it.
            int flags = O_RDWR | O_NONBLOCK | O_CLOEXEC;
            setDescriptor(slot, opened(libc.call(Libc.OPEN, scratch.address(), flags, 0, 0), socket));
        }
    }

    /**
     * Waits until a process has connected, whose greeting is then {@link #incoming}, or until there is an
     * {@link #ending}. Does nothing if either is so already.
     *
     * @param timeoutPs in real time, from when the process was last let go, so that all ranks' run out together
     */
    public boolean connect(long timeoutPs) {
        if (descriptor(CONNECTION) < 0 && poll(0) && printed[0].size() + printed[1].size() >= SCRATCH_BYTES) {
            // It may have been waiting for room in a pipe.
            releasedNs = System.nanoTime();
        }
        while (ending == null && descriptor(CONNECTION) < 0) {
            if (poll(CHECK_EVERY_MS) && isReady(LISTENER)) {
                accept();
            } else if (System.nanoTime() - releasedNs > timeoutPs / Time.PS_PER_NS) {
                ending = Ending.ofLateness(timeoutPs);
            }
        }
        return ending == null;
    }

    /** For a process that has left too early. A wrapper that outlives it must not hold up the run. */
    public void awaitEndBriefly() {
        long startNs = System.nanoTime();
        while (ending == null) {
            if (poll(CHECK_EVERY_MS) && isReady(LISTENER)) {
                accept();
            } else if (System.nanoTime() - startNs > WRAPPER_GRACE_NS) {
                ending = Ending.ofFailure("has lost its MPI process before MPI_Finalize, and what started it runs on");
            }
        }
    }

    /** Known once {@link #connect} has failed. */
    public Ending ending() {
        return Objects.requireNonNull(ending);
    }

    public Frame incoming() {
        return incoming;
    }

    /** Sends a frame, with the spans that have gathered, and returns the next that comes. Throws LinkClosed. */
    Frame exchange(int kind, long timePs, long[] words) {
        outgoing.complete(kind, timePs, words);
        boolean sent = descriptor(CONNECTION) >= 0 && send();
        outgoing.clear();
        if (!sent || !awaitFrame() || !receive(descriptor(CONNECTION))) {
            incoming.clear();
            close(CONNECTION);
            releasedNs = System.nanoTime();
            throw new LinkClosed();
        }
        return incoming;
    }

    Frame outgoing() {
        return outgoing;
    }

    Libc libc() {
        return libc;
    }

    /** What has been printed on a stream, until the caller resets it. */
    public ByteArrayOutputStream printed(boolean error) {
        return printed[error ? 1 : 0];
    }

    public void close() {
        for (int slot = 0; slot < DESCRIPTORS; slot++) {
            close(slot);
        }
    }

    private boolean send() {
        for (long done = 0; done < outgoing.sizeBytes(); ) {
            long address = outgoing.bytes().address() + done;
            int sent = libc.call(Libc.SEND, descriptor(CONNECTION), address, outgoing.sizeBytes() - done, MSG_NOSIGNAL);
            if (sent < 0) {
                return false;
            }
            done += sent;
        }
        return true;
    }

    private boolean awaitFrame() {
        while (ending == null) {
            if (poll(CHECK_EVERY_MS) && isReady(CONNECTION)) {
                return true;
            }
            // A process closes its connection before its end is reported, but poll may have looked in between.
            if (isReady(LISTENER) && poll(0) && !isReady(CONNECTION)) {
                accept();
            }
        }
        return false;
    }

    /** The supervisor connects too, to report the end. */
    private void accept() {
        int accepted = opened(libc.call(Libc.ACCEPT, descriptor(LISTENER), 0, 0, O_CLOEXEC), "a rank's connection");
        boolean isWhole = receive(accepted);
        if (isWhole && incoming.kind() == Wire.HELLO && descriptor(CONNECTION) < 0) {
            setDescriptor(CONNECTION, accepted);
            return;
        }
        libc.call(Libc.CLOSE, accepted, 0, 0, 0);
        if (isWhole && incoming.kind() != Wire.EXITED) {
            ending = Ending.ofFailure("has two processes that call MPI");
        } else if (isWhole) {
            ending = incoming.word(1) == 0
                    ? Ending.ofStatus((int) incoming.word(0))
                    : Ending.ofFailure("could not be started, for lack of processes or memory");
        }
    }

    private boolean receive(int from) {
        long done = 0;
        while (done < Frame.HEADER_BYTES || done < incoming.sizeBytes()) {
            if (done >= Frame.HEADER_BYTES) {
                if (incoming.sizeBytes() > Wire.FRAME_BYTES) {
                    return false;
                }
                incoming.reserve(incoming.sizeBytes());
            }
            MemorySegment room = incoming.bytes();
            int got = libc.call(Libc.READ, from, room.address() + done, room.byteSize() - done, 0);
            if (got <= 0) {
                return false;
            }
            done += got;
        }
        return true;
    }

    /** Takes what has been printed, and returns whether anything was ready. */
    private boolean poll(int timeoutMs) {
        boolean ready = libc.call(Libc.POLL, polled.address(), DESCRIPTORS, timeoutMs, 0) > 0;
        for (int slot = OUT; slot <= ERR; slot++) {
            int got = isReady(slot) ? SCRATCH_BYTES : 0;
            while (got == SCRATCH_BYTES) {
                got = Math.max(0, libc.call(Libc.READ, descriptor(slot), scratch.address(), SCRATCH_BYTES, 0));
                printed[slot - OUT].writeBytes(scratch.asSlice(0, got).toArray(ValueLayout.JAVA_BYTE));
            }
        }
        if (!ready && !isSupervised.getAsBoolean()) {
            ending = Ending.ofFailure("has lost its supervising process");
        } else if (!ready && (Thread.currentThread().isInterrupted() || isShuttingDown())) {
            ending = Ending.INTERRUPTED;
        }
        return ready;
    }

    /** The JDK tells this only by refusing. */
    private static boolean isShuttingDown() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException e) {
            return true;
        }
    }

    private static int opened(int result, Object what) {
        if (result < 0) {
            throw new InputException("cannot open " + what + " (errno " + -result + "); use fewer ranks, or raise"
                    + " the limit that 'ulimit -n' shows");
        }
        return result;
    }

    private void close(int slot) {
        if (descriptor(slot) >= 0) {
            libc.call(Libc.CLOSE, descriptor(slot), 0, 0, 0);
            setDescriptor(slot, -1);
        }
    }

    private int descriptor(int slot) {
        return polled.get(ValueLayout.JAVA_INT, (long) slot * POLL_ENTRY_BYTES);
    }

    private void setDescriptor(int slot, int descriptor) {
        polled.set(ValueLayout.JAVA_INT, (long) slot * POLL_ENTRY_BYTES, descriptor);
        polled.set(ValueLayout.JAVA_SHORT, (long) slot * POLL_ENTRY_BYTES + Integer.BYTES, (short) POLLIN);
    }

    private boolean isReady(int slot) {
        return polled.get(ValueLayout.JAVA_SHORT, (long) slot * POLL_ENTRY_BYTES + POLL_RESULT_OFFSET) != 0;
    }
}
