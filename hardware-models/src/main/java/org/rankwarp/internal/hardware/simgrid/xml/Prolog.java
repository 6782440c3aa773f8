package org.rankwarp.internal.hardware.simgrid.xml;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import org.rankwarp.internal.input.InputException;

/**
 * Skips what stands before a file's first element, so that the parser never sees a DOCTYPE. After one that names a DTD,
 * it would drop unknown entities from attributes in silence.
 */
final class Prolog {
    private final Path file;
    private final BufferedReader text;
    private int lines;

    private Prolog(Path file, BufferedReader text) {
        this.file = file;
        this.text = text;
    }

    /** Returns how many lines have ended. */
    static int skip(Path file, BufferedReader text) throws IOException {
        Prolog prolog = new Prolog(file, text);
        while (prolog.skipOnePart()) {
            // Each turn has read a part.
        }
        return prolog.lines;
    }

    private boolean skipOnePart() throws IOException {
        if (take("<?")) {
            skipPast("?>");
        } else if (take("<!--")) {
            skipPast("-->");
        } else if (take("<!DOCTYPE")) {
            skipDoctype();
        } else {
            return take(" ") || take("\t") || take("\r") || take("\n");
        }
        return true;
    }

    private void skipDoctype() throws IOException {
        for (char next = next(); next != '>'; next = next()) {
            if (next == '"' || next == '\'') {
                skipPast(String.valueOf(next));
            } else if (next == '[') {
                throw error("the DOCTYPE has declarations of its own; entities and defaults are never read");
            }
        }
    }

    private void skipPast(String end) throws IOException {
        while (!take(end)) {
            next();
        }
    }

    private char next() throws IOException {
        int next = text.read();
        if (next < 0) {
            throw error("this is not well-formed XML: the file ends before its first element");
        }
        lines += next == '\n' ? 1 : 0;
        return (char) next;
    }

    /** Reads the word, in any letter case, if it comes next. */
    private boolean take(String word) throws IOException {
        text.mark(word.length());
        for (int index = 0; index < word.length(); index++) {
            if (Character.toUpperCase(text.read()) != word.charAt(index)) {
                text.reset();
                return false;
            }
        }
        lines += word.equals("\n") ? 1 : 0;
        return true;
    }

    private InputException error(String problem) {
        return new InputException(file + ":" + (lines + 1) + ": " + problem);
    }
}
