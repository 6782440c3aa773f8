package org.rankwarp.internal.kernel.checkpoint;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.rankwarp.internal.kernel.model.EventLayout;
import org.rankwarp.internal.kernel.model.EventVisitor;
import org.rankwarp.internal.kernel.record.MalformedException;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.StorageException;
import org.rankwarp.internal.kernel.state.StateStore;

/** Reads the frames of one part of a checkpoint, and checks each. */
public final class PartReader implements AutoCloseable {
    private final Path file;
    private final FileChannel channel;
    private byte[] contents = {};

    private PartReader(Path file) {
        this.file = file;
        try {
            channel = FileChannel.open(file);
        } catch (IOException e) {
            throw StorageException.cannotRead(file, e);
        }
    }

    /** Throws a {@link StorageException} unless the file is whole. */
    public static void check(Path file) {
        try (PartReader part = new PartReader(file)) {
            Frame frame = part.next();
            while (frame.kind() != Frame.END) {
                frame = part.next();
            }
        }
    }

    /** Where the parts of a checkpoint are put back. */
    public record Target(Saveable model, EventLayout layout, int firstLp, int lpLimit, long timePs) {}

    /** Restores what belongs to a run of LPs, whichever processes wrote it. */
    public static void restore(List<Path> parts, Target target, EventVisitor pending) {
        BitSet restored = new BitSet();
        for (Path file : parts) {
            try (PartReader part = new PartReader(file)) {
                part.restore(target, restored, pending);
            } catch (MalformedException e) {
                throw StorageException.damaged(file, String.valueOf(e.getMessage()));
            } catch (IndexOutOfBoundsException
                    | IllegalArgumentException
                    | IllegalStateException
                    | NegativeArraySizeException
                    | ArithmeticException
                    | NullPointerException
                    | AssertionError e) {
                throw new StorageException(file + ": is damaged: its records do not fit this run", e);
            }
        }
        int missing = target.firstLp() + restored.nextClearBit(0);
        if (missing < target.lpLimit()) {
            throw StorageException.damaged(parts.getLast(), "no part has the record of host " + missing);
        }
    }

    private void restore(Target target, BitSet restored, EventVisitor pending) {
        for (Frame frame = next(); frame.kind() != Frame.END; frame = next()) {
            NumberReader in = new NumberReader(contents, frame.lengthBytes());
            switch (frame.kind()) {
                case Frame.LPS -> restoreLps(frame, in, target, restored);
                case Frame.TOTALS -> {
                    if (target.firstLp() == 0) {
                        target.model().addTotals(in);
                    }
                }
                case Frame.SHARED -> target.model().restoreShared(new SharedSheets(in));
                case Frame.EVENTS -> restoreEvents(in, target, pending);
                default -> throw new MalformedException("a frame is of the unknown kind " + frame.kind());
            }
        }
    }

    private static void restoreLps(Frame frame, NumberReader in, Target target, BitSet restored) {
        for (int lp = frame.lowestLp(); lp <= Math.min(frame.highestLp(), target.lpLimit() - 1); lp++) {
            NumberReader record = in.nested();
            if (lp >= target.firstLp()) {
                if (restored.get(lp - target.firstLp())) {
                    throw new MalformedException("host " + lp + " has two records");
                }
                restored.set(lp - target.firstLp());
                target.model().restoreLp(lp, record);
            }
        }
    }

    private static void restoreEvents(NumberReader in, Target target, EventVisitor pending) {
        long[] words = new long[target.layout().words()];
        while (in.hasMore()) {
            Arrays.fill(words, 0);
            words[EventLayout.TIME] = target.timePs() + in.number();
            if (words[EventLayout.TIME] < target.timePs()) {
                throw new MalformedException("a pending event lies in the past");
            }
            words[EventLayout.TARGET] = StateStore.pack(0, in.integer());
            target.model().restoreEvent(words, in);
            pending.visit(words, 0);
        }
    }

    private Frame next() {
        try {
            long atByte = channel.position();
            Frame frame = Frame.read(fill(ByteBuffer.allocate(Frame.HEAD_BYTES)));
            if (frame.lengthBytes() < 0 || frame.lengthBytes() > channel.size() - channel.position()) {
                throw StorageException.damaged(file, "the frame at byte " + atByte + " reaches past the end");
            }
            if (contents.length < frame.lengthBytes()) {
                contents = new byte[frame.lengthBytes()];
            }
            fill(ByteBuffer.wrap(contents, 0, frame.lengthBytes()));
            if (frame.checksumWith(contents) != frame.checksum()) {
                throw StorageException.damaged(file, "the frame at byte " + atByte + " fails its checksum");
            }
            return frame;
        } catch (IOException e) {
            throw StorageException.cannotRead(file, e);
        }
    }

    private ByteBuffer fill(ByteBuffer buffer) throws IOException {
        while (buffer.hasRemaining()) {
            if (channel.read(buffer) < 0) {
                throw StorageException.damaged(file, "it is cut short");
            }
        }
        return buffer.flip();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw StorageException.cannotRead(file, e);
        }
    }

    private final class SharedSheets implements Saveable.Sheets.Reader {
        private NumberReader sheet;

        SharedSheets(NumberReader first) {
            sheet = first;
        }

        @Override
        public NumberReader next() {
            if (!sheet.hasMore()) {
                Frame frame = PartReader.this.next();
                if (frame.kind() != Frame.SHARED) {
                    throw new MalformedException("the network's state ends too soon");
                }
                sheet = new NumberReader(contents, frame.lengthBytes());
            }
            return sheet;
        }
    }
}
