package org.rankwarp.internal.mpi.process;

import java.io.OutputStream;
import java.io.PrintStream;

/** Turns what ranks write to the JVM's standard streams to their {@link Console}. Other writers notice nothing. */
@SuppressWarnings("SystemOut")
public final class StandardStreams {
    private StandardStreams() {}

    /** Does nothing if it has been done. */
    public static synchronized void divert() {
        if (!(System.out instanceof Diverted)) {
            System.setOut(new Diverted(System.out, false));
        }
        if (!(System.err instanceof Diverted)) {
            System.setErr(new Diverted(System.err, true));
        }
    }

    public static PrintStream out() {
        return System.out;
    }

    public static PrintStream err() {
        return System.err;
    }

    private static final class Diverted extends PrintStream {
        Diverted(PrintStream original, boolean error) {
            super(new Fork(original, error), false, original.charset());
        }

        /** One rank must not close the stream of all. */
        @Override
        public void close() {
            flush();
        }
    }

    private static final class Fork extends OutputStream {
        private final PrintStream original;
        private final boolean error;

        Fork(PrintStream original, boolean error) {
            this.original = original;
            this.error = error;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            RankProcess process = Coroutine.currentOwner();
            if (process == null) {
                original.write(bytes, offset, length);
            } else {
                process.universe().console().write(process, error, bytes, offset, length);
            }
        }

        @Override
        public void flush() {
            original.flush();
        }
    }
}
