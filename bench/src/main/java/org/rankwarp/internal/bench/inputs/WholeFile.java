package org.rankwarp.internal.bench.inputs;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.rankwarp.internal.simulator.result.OutputFile;

/** Writes a text file whole or not at all, so that a generator that is stopped leaves nothing to be reused. */
final class WholeFile {
    private static final int BUFFER_CHARS = 1 << 16;

    interface Text {
        void writeTo(Writer out) throws IOException;
    }

    private WholeFile() {}

    static void write(Path file, Text text) {
        OutputFile.checked(file).write(bytes -> {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.US_ASCII), BUFFER_CHARS);
            text.writeTo(out);
            out.flush();
        });
    }
}
