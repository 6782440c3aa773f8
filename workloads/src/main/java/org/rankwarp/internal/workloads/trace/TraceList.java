package org.rankwarp.internal.workloads.trace;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.input.InputException;

/** A list of trace files, one name a line. */
final class TraceList {
    private static final int LONGEST_SHOWN = 200;

    private final Path list;
    private final List<Path> files = new ArrayList<>();
    private long line;

    private TraceList(Path list) {
        this.list = list;
    }

    /** Whether the text begins like a trace, with a number and a second field, or not at all. */
    static boolean isTrace(TextChunks.Chunk first) {
        Fields fields = new Fields();
        fields.open(first.bytes);
        while (fields.position() < first.length) {
            if (fields.hasField()) {
                return !Double.isNaN(fields.number()) && fields.hasField();
            }
            fields.skipLine(first.length);
        }
        return true;
    }

    /** Reads the names, from the chunk on. A list that repeats one name stands for that file alone. */
    static List<Path> read(TextChunks chunks, TextChunks.Chunk chunk) {
        TraceList names = new TraceList(chunks.file());
        do {
            names.add(chunk);
        } while (chunks.next(chunk));
        for (Path file : names.files) {
            if (!file.equals(names.files.getFirst())) {
                return names.files;
            }
        }
        return names.files.subList(0, 1);
    }

    private void add(TextChunks.Chunk chunk) {
        Fields fields = new Fields();
        fields.open(chunk.bytes);
        while (fields.position() < chunk.length) {
            line++;
            boolean hasName = fields.hasField();
            int start = fields.position();
            fields.skipLine(chunk.length);
            if (hasName) {
                files.add(find(
                        new String(chunk.bytes, start, fields.position() - start, StandardCharsets.UTF_8).strip()));
            }
        }
        if (chunk.problem != null) {
            throw new InputException(list + ":" + (line + 1) + ": " + chunk.problem);
        }
    }

    private Path find(String name) {
        try {
            Path besideList = list.resolveSibling(name);
            if (Files.exists(besideList)) {
                return besideList;
            }
            if (Files.exists(Path.of(name))) {
                return Path.of(name);
            }
        } catch (InvalidPathException e) {
            throw new InputException(list + ":" + line + ": expected a trace or a list of trace files, as text", e);
        }
        String shown = name.length() > LONGEST_SHOWN ? name.substring(0, LONGEST_SHOWN) + "..." : name;
        throw new InputException(list + ":" + line + ": there is no file '" + shown
                + "' beside the list or in the working directory"
                + (files.isEmpty()
                        ? "; expected the name of a trace file, or a trace's 'rank action ...'"
                        : ", so rank " + files.size() + " is missing"));
    }
}
