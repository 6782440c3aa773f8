package org.rankwarp.internal.workloads.trace;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.placement.RankSlice;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.TextFiles;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.workloads.trace.TextChunks.Chunk;

/**
 * Reads SimGrid's time-independent traces. Threads take turns to draw chunks from a single file; of a list, each takes
 * whole files, one at a time.
 */
public final class TraceFile {
    private static final int CHUNK_BYTES = 1 << 20;

    /** Records may take this part of the heap, which leaves the rest to the run. */
    private static final int HEAP_DIVISOR = 8;

    private final WorkerTeam team;
    private final PageStore store;
    private final Assembler assembler;
    private final int chunkBytes;
    private final @Nullable IntPredicate keeps;

    private TraceFile(WorkerTeam team, PageStore store, int chunkBytes, @Nullable IntPredicate keeps) {
        this.keeps = keeps;
        this.team = team;
        this.store = store;
        this.assembler = new Assembler(store);
        this.chunkBytes = chunkBytes;
    }

    /** Reads and checks a trace, or a list of its files. Throws an InputException for the first mistake. */
    public static Trace read(Path file, WorkerTeam team) {
        return read(file, team, newStore(), CHUNK_BYTES);
    }

    /** The same, but of ranks outside the slice it keeps only the collectives, until {@link Trace#narrowTo}. */
    public static Trace read(Path file, WorkerTeam team, RankSlice slice) {
        return read(file, team, newStore(), CHUNK_BYTES, slice::holds);
    }

    /** Reads a whole trace just to count its ranks. */
    public static int rankCount(Path file, WorkerTeam team) {
        try (PageStore store = newStore();
                InputStream text = TextFiles.open(file)) {
            TraceFile reading = new TraceFile(team, store, CHUNK_BYTES, _ -> false);
            List<Path> listed = reading.readTraceOrList(new TextChunks(file, text));
            return reading.assembler
                    .finish(listed.size() == 1 ? listed.getFirst() : file, new TraceHash())
                    .rankCount();
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        }
    }

    private static PageStore newStore() {
        String folder = System.getenv("TMPDIR");
        Path temporary = Path.of(folder == null || folder.isEmpty() ? System.getProperty("java.io.tmpdir") : folder);
        return new PageStore(Runtime.getRuntime().maxMemory() / HEAP_DIVISOR, temporary);
    }

    static Trace read(Path file, WorkerTeam team, PageStore store, int chunkBytes) {
        return read(file, team, store, chunkBytes, null);
    }

    private static Trace read(
            Path file, WorkerTeam team, PageStore store, int chunkBytes, @Nullable IntPredicate keeps) {
        TraceHash hash = new TraceHash();
        try (store;
                InputStream text = hash.openFirst(file)) {
            TraceFile reading = new TraceFile(team, store, chunkBytes, keeps);
            List<Path> listed = reading.readTraceOrList(new TextChunks(file, text));
            Trace trace = reading.assembler.finish(listed.size() == 1 ? listed.getFirst() : file, hash);
            hash.start(listed);
            return trace;
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        }
    }

    /** Returns the files that are listed, if it is a list. */
    private List<Path> readTraceOrList(TextChunks chunks) {
        Chunk chunk = new Chunk(chunkBytes);
        chunks.next(chunk);
        if (TraceList.isTrace(chunk)) {
            readAllRanks(chunks, chunk);
            return List.of();
        }
        List<Path> files = TraceList.read(chunks, chunk);
        if (files.size() > 1) {
            readRankByRank(files);
            return files;
        }
        try (InputStream text = TextFiles.open(files.getFirst())) {
            TextChunks listed = new TextChunks(files.getFirst(), text);
            listed.next(chunk);
            readAllRanks(listed, chunk);
        } catch (IOException e) {
            throw TextFiles.cannotRead(files.getFirst(), e);
        }
        return files;
    }

    private void readAllRanks(TextChunks chunks, Chunk first) {
        Assembler.FileProgress progress = new Assembler.FileProgress(chunks.file(), 0);
        // Code that is still being profiled runs slower on two threads than on one, and the compiler needs a core.
        LineEncoder firstEncoder = new LineEncoder(keeps);
        encode(firstEncoder, first, progress, LineEncoder.ANY_RANK);
        team.onEachWorker(chunks.isExhausted() ? 1 : team.size(), worker -> {
            LineEncoder encoder = worker == 0 ? firstEncoder : new LineEncoder(keeps);
            Chunk chunk = worker == 0 ? first : new Chunk(chunkBytes);
            while (assembler.needs(0) && chunks.next(chunk)) {
                encode(encoder, chunk, progress, LineEncoder.ANY_RANK);
            }
        });
    }

    private void readRankByRank(List<Path> files) {
        AtomicInteger next = new AtomicInteger();
        team.onEachWorker(Math.min(team.size(), files.size()), _ -> {
            LineEncoder encoder = new LineEncoder(keeps);
            Chunk chunk = new Chunk(chunkBytes);
            for (int rank = next.getAndIncrement();
                    rank < files.size() && assembler.needs(rank);
                    rank = next.getAndIncrement()) {
                try {
                    readRank(files.get(rank), rank, encoder, chunk);
                } catch (InputException e) {
                    assembler.fail(rank, e);
                }
            }
        });
    }

    private void readRank(Path file, int rank, LineEncoder encoder, Chunk chunk) {
        Assembler.FileProgress progress = new Assembler.FileProgress(file, rank);
        try (InputStream text = TextFiles.open(file)) {
            TextChunks chunks = new TextChunks(file, text);
            while (assembler.needs(rank) && chunks.next(chunk)) {
                encode(encoder, chunk, progress, rank);
            }
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        }
        if (!assembler.hasLines(rank)) {
            throw new InputException(file + ":1: rank " + rank + " is missing, since its file has no action");
        }
    }

    private void encode(LineEncoder encoder, Chunk chunk, Assembler.FileProgress progress, int ownRank) {
        Piece piece = encoder.encode(chunk.bytes, chunk.length, ownRank, store);
        if (piece.problem == null && chunk.problem != null) {
            piece.lineCount++;
            piece.problem = chunk.problem;
        }
        assembler.accept(progress, chunk.index, piece);
    }
}
