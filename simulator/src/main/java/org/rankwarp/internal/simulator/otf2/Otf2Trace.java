package org.rankwarp.internal.simulator.otf2;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.mpi.timeline.Timeline;
import org.rankwarp.internal.simulator.files.Folders;
import org.rankwarp.internal.simulator.otf2.Otf2Library.Function;

/** The archive of one run. It is made in a folder within its own, and its anchor file is moved up last. */
public final class Otf2Trace implements AutoCloseable {
    private static final String NAME = "traces";
    private static final long SMALLEST_CHUNK_BYTES = 256 << 10;
    private static final long CHUNK_BYTES_PER_MEMBER = 10;
    private static final long FOLLOWER_BYTES = 1_024;
    private static final int MODE_WRITE = 0;
    private static final int SUBSTRATE_POSIX = 1;
    private static final int COMPRESSION_NONE = 1;

    private final Otf2Library otf2;
    private final Path folder;
    private final Path draft;
    private final Spool spool;

    /** What the archive says of the run. */
    public record Subject(
            String creator,
            String workload,
            String machine,
            IntUnaryOperator nodeOfRank,
            IntFunction<String> nodeName) {}

    /** Claims the folder. */
    public Otf2Trace(Otf2Choice choice, int rankCount) {
        otf2 = choice.library();
        folder = choice.folder().path();
        draft = folder.resolve("unfinished");
        int[] ranks = choice.ranks(rankCount);
        Otf2Choice.requireVacant(choice.folder());
        try {
            Files.createDirectories(folder);
            Files.createDirectory(draft);
            spool = new Spool(ranks, draft.resolve("spool"));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** About how much heap it takes to follow that many ranks. */
    public static long neededBytes(int selectedRanks) {
        return selectedRanks * (FOLLOWER_BYTES + Spool.pieceBytes(selectedRanks));
    }

    public Timeline timeline() {
        return spool;
    }

    /** After the run, however it has ended. */
    public void write(Subject subject, IntToLongFunction rankEndPs, long runEndPs) {
        try (Arena arena = Arena.ofConfined()) {
            long archive = otf2.get(
                    Function.OPEN,
                    arena.allocateFrom(draft.toString()).address(),
                    arena.allocateFrom(NAME).address(),
                    MODE_WRITE,
                    SMALLEST_CHUNK_BYTES,
                    SMALLEST_CHUNK_BYTES * (1 + CHUNK_BYTES_PER_MEMBER * spool.laneCount() / SMALLEST_CHUNK_BYTES),
                    SUBSTRATE_POSIX,
                    COMPRESSION_NONE);
            // After a failure the archive stays open, since closing it would write again.
            otf2.run(Function.SET_FLUSH_CALLBACKS, archive, Otf2Library.flushCallbacks(arena), 0);
            otf2.run(Function.SET_SERIAL, archive);
            otf2.run(
                    Function.SET_CREATOR,
                    archive,
                    arena.allocateFrom(subject.creator()).address());
            otf2.run(
                    Function.SET_MACHINE_NAME,
                    archive,
                    arena.allocateFrom(subject.machine()).address());
            String description = "A simulation of " + subject.workload();
            otf2.run(
                    Function.SET_DESCRIPTION,
                    archive,
                    arena.allocateFrom(description).address());
            fill(archive, subject, rankEndPs, runEndPs);
            otf2.run(Function.CLOSE, archive);
            for (String part : List.of(NAME, NAME + ".def", NAME + ".otf2")) {
                Files.move(draft.resolve(part), folder.resolve(part));
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            spool.close();
            Folders.deleteTree(draft);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void fill(long archive, Subject subject, IntToLongFunction rankEndPs, long runEndPs) throws IOException {
        Catalogue catalogue = new Catalogue(spool);
        long[] eventCounts = new long[spool.laneCount()];
        long endPs = 0;
        otf2.run(Function.OPEN_EVENT_FILES, archive);
        for (int index = 0; index < eventCounts.length; index++) {
            int rank = spool.rankAt(index);
            long writer = otf2.get(Function.GET_EVENT_WRITER, archive, rank);
            EventWriter events = new EventWriter(otf2, writer, spool, catalogue, rank);
            events.write(subject.workload(), rankEndPs.applyAsLong(rank), runEndPs);
            otf2.run(Function.CLOSE_EVENT_WRITER, archive, writer);
            eventCounts[index] = events.count();
            endPs = Math.max(endPs, events.endPs());
        }
        otf2.run(Function.CLOSE_EVENT_FILES, archive);
        writeLocalDefinitions(archive);
        new DefinitionWriter(otf2, otf2.get(Function.GET_GLOBAL_WRITER, archive), spool)
                .write(subject, catalogue, eventCounts, endPs);
    }

    /** Readers want a file for each location. All are empty, and the library would clear a whole chunk for each. */
    private void writeLocalDefinitions(long archive) throws IOException {
        otf2.run(Function.OPEN_DEFINITION_FILES, archive);
        long writer = otf2.get(Function.GET_DEFINITION_WRITER, archive, spool.rankAt(0));
        otf2.run(Function.CLOSE_DEFINITION_WRITER, archive, writer);
        otf2.run(Function.CLOSE_DEFINITION_FILES, archive);
        byte[] empty = Files.readAllBytes(localDefinitions(0));
        for (int index = 1; index < spool.laneCount(); index++) {
            Files.write(localDefinitions(index), empty);
        }
    }

    private Path localDefinitions(int index) {
        return draft.resolve(NAME).resolve(spool.rankAt(index) + ".def");
    }

    private InputException failure(IOException cause) {
        return new InputException(folder + ": cannot write the OTF2 archive: " + cause.getMessage(), cause);
    }
}
