package org.rankwarp.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.rankwarp.internal.cli.command.Commands;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.input.Setting;

/** One call of the command in this JVM, and what it printed. */
record Invocation(int exitCode, String out, String err) {
    /** The words of {@code line}, split at blanks, followed by {@code more} as they are. */
    static Invocation of(String line, Object... more) {
        String[] words = line.isEmpty() ? new String[0] : line.split(" ");
        String[] all = Arrays.copyOf(words, words.length + more.length);
        for (int i = 0; i < more.length; i++) {
            all[words.length + i] = more[i].toString();
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exitCode = Commands.execute(
                all,
                new Terminal(
                        new PrintStream(out, true, UTF_8),
                        new PrintStream(err, true, UTF_8),
                        false,
                        System.nanoTime()));
        return new Invocation(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Standard output, which must be strict JSON and nothing else. */
    Setting document() {
        try (JsonParser parser = new JsonFactory().createParser(out)) {
            if (parser.nextToken() == null || parser.skipChildren().nextToken() != null) {
                throw new AssertionError("expected one JSON document, but got:\n" + out + err);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Setting.parseYaml(out, "standard output");
    }

    String field(String name) {
        return document().get(name).text();
    }
}
