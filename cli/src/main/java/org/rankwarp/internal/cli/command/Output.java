package org.rankwarp.internal.cli.command;

import java.io.IOException;
import java.io.PrintStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.simulator.files.Folders;
import org.rankwarp.internal.simulator.report.Page;
import org.rankwarp.internal.simulator.result.OutputFile;

/** Where the summary, the result document and its report go. */
final class Output {
    private static final String JSON = "--json";
    private static final String QUIET = "--quiet";

    private final Terminal terminal;
    private final boolean quiet;
    private final boolean jsonOnStandardOutput;
    private final @Nullable OutputFile jsonFile;
    private final @Nullable OutputFile reportFile;

    /** Refuses at once a file that could not be written later. */
    Output(Arguments arguments, Terminal terminal) {
        this.terminal = terminal;
        quiet = arguments.has(QUIET);
        Optional<String> json = arguments.value(JSON);
        jsonOnStandardOutput =
                json.isPresent() && (json.get().equals("-") || json.get().equals("/dev/stdout"));
        jsonFile =
                json.isEmpty() || jsonOnStandardOutput || !terminal.processes().isFirst()
                        ? null
                        : OutputFile.checked(Arguments.toPath(json.get()));
        reportFile = ReportCommand.fileOfOption(arguments);
    }

    boolean wantsReport() {
        return reportFile != null;
    }

    boolean wantsDocument() {
        return jsonOnStandardOutput || jsonFile != null;
    }

    static void declare(Arguments arguments) {
        arguments.file(JSON, "Write the result document there; - is standard output.");
        arguments.flag("Print no summary and no progress.", "-q", QUIET);
    }

    boolean isQuiet() {
        return quiet;
    }

    /** Where a program's standard output goes. A result document keeps the real one to itself. */
    PrintStream ofProgram() {
        return jsonOnStandardOutput ? terminal.err() : terminal.out();
    }

    void summary(String text) {
        (jsonOnStandardOutput ? terminal.err() : terminal.out()).print(text);
    }

    void document(Folders.Content document) {
        if (jsonFile != null) {
            jsonFile.write(document);
        } else if (jsonOnStandardOutput && terminal.processes().isFirst()) {
            try {
                document.writeTo(terminal.out());
            } catch (IOException e) {
                throw new InputException("standard output cannot be written: " + e.getMessage(), e);
            }
            if (terminal.out().checkError()) {
                throw new InputException("standard output cannot be written, so the result document is incomplete");
            }
        }
        if (reportFile != null) {
            reportFile.write(Page.ofDocument(document));
        }
    }
}
