package org.rankwarp.internal.workloads.goal;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.placement.RankSlice;
import org.rankwarp.internal.input.Sha256;
import org.rankwarp.internal.input.TextFiles;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;

/**
 * Reads GOAL text. A plain file is cut into pieces that all threads parse while one also hashes it. Gzip data and pipes
 * can only be read from their start, so each is one piece.
 */
public final class GoalFile {
    private static final int PIECE_BYTES = 2 << 20;
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path file;
    private final @Nullable RankSlice slice;
    private final boolean takesShortWays;
    private final ScheduleAssembler assembler;
    private final ProfilePool pool = new ProfilePool();
    private final MessageDigest digest = Sha256.newDigest();
    private final AtomicInteger nextPiece = new AtomicInteger();

    private GoalFile(Path file, @Nullable RankSlice slice, boolean takesShortWays) {
        this.takesShortWays = takesShortWays;
        this.file = file;
        this.slice = slice;
        this.assembler = new ScheduleAssembler(file, slice);
    }

    /** Reads and checks a schedule. Throws an InputException for the first mistake in it. */
    public static GoalSchedule read(Path file, WorkerTeam team) {
        return read(file, team, PIECE_BYTES);
    }

    /** The same, but it keeps only some ranks' operations. The slice is of a job with {@link #rankCount} ranks. */
    public static GoalSchedule read(Path file, WorkerTeam team, RankSlice slice) {
        return read(file, team, PIECE_BYTES, slice);
    }

    /** The ranks that a file's header names, or 0 if it has none. Not for a pipe. */
    public static int rankCount(Path file) {
        try (InputStream text = TextFiles.open(file)) {
            return new PieceParser(new ProfilePool(), null, false).peekRankCount(text);
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        }
    }

    static GoalSchedule read(Path file, WorkerTeam team, int pieceBytes) {
        return read(file, team, pieceBytes, null);
    }

    static GoalSchedule read(Path file, WorkerTeam team, int pieceBytes, @Nullable RankSlice slice) {
        return read(file, team, pieceBytes, slice, true);
    }

    static GoalSchedule read(
            Path file, WorkerTeam team, int pieceBytes, @Nullable RankSlice slice, boolean takesShortWays) {
        GoalFile reading = new GoalFile(file, slice, takesShortWays);
        try {
            if (TextFiles.canBeReadOnlyOnce(file)) {
                reading.readPipe();
            } else {
                reading.readInPieces(team, pieceBytes);
            }
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        } catch (UncheckedIOException e) {
            throw TextFiles.cannotRead(file, Objects.requireNonNull(e.getCause()));
        }
        int repeated = reading.assembler.repeatedElsewhere();
        if (slice != null && repeated >= 0) {
            // Only a reading that keeps the rank knows the line of its first block.
            int slot = slice.placement().slotOf(repeated);
            read(file, team, pieceBytes, new RankSlice(slice.placement(), slot, slot + 1));
        }
        return reading.assembler.finish(Sha256.LABEL + Sha256.hex(reading.digest));
    }

    private void readInPieces(WorkerTeam team, int pieceBytes) throws IOException {
        PieceParser firstParser = new PieceParser(pool, slice, takesShortWays);
        int rankCount;
        try (InputStream text = TextFiles.open(file)) {
            rankCount = firstParser.peekRankCount(text);
        }
        long[] starts = rankCount == 0 ? new long[1] : PieceStarts.find(file, pieceBytes, team);
        int workers = Files.size(file) <= pieceBytes ? 1 : Math.min(team.size(), starts.length + 1);
        team.onEachWorker(workers, worker -> {
            try {
                // Hashing cannot be split, so it starts at once if another thread is there to parse.
                if (worker == 1) {
                    hash();
                }
                parsePieces(
                        worker == 0 ? firstParser : new PieceParser(pool, slice, takesShortWays), starts, rankCount);
                if (workers == 1) {
                    hash();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private void parsePieces(PieceParser parser, long[] starts, int rankCount) throws IOException {
        for (int index = nextPiece.getAndIncrement(); index < starts.length; index = nextPiece.getAndIncrement()) {
            if (assembler.needs(index)) {
                try (InputStream text = index == 0 ? TextFiles.open(file) : Files.newInputStream(file)) {
                    text.skipNBytes(index == 0 ? 0 : starts[index]);
                    assembler.accept(index, parser.parse(text, starts, index, rankCount));
                }
            }
        }
    }

    private void hash() throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream bytes = Files.newInputStream(file)) {
            for (int read = bytes.read(buffer); read >= 0 && !assembler.hasFailed(); read = bytes.read(buffer)) {
                digest.update(buffer, 0, read);
            }
        }
    }

    /** The hash is of the bytes as they arrive, so they are unpacked here and not by {@link TextFiles}. */
    private void readPipe() throws IOException {
        try (BufferedInputStream bytes = buffered(new DigestInputStream(new FileInputStream(file.toFile()), digest));
                BufferedInputStream text =
                        buffered(Signature.GZIP.begins(bytes) ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes)) {
            if (Signature.BYTE_ORDER_MARK.begins(text)) {
                text.skipNBytes(Signature.BYTE_ORDER_MARK.length());
            }
            assembler.accept(0, new PieceParser(pool, slice, takesShortWays).parse(text, new long[1], 0, 0));
            if (!assembler.hasFailed()) {
                bytes.transferTo(OutputStream.nullOutputStream());
            }
        }
    }

    private static BufferedInputStream buffered(InputStream stream) {
        return new BufferedInputStream(stream, BUFFER_BYTES);
    }
}
