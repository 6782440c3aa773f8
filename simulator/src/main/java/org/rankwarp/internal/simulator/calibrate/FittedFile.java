package org.rankwarp.internal.simulator.calibrate;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.rankwarp.internal.hardware.machine.LoadedMachine;
import org.rankwarp.internal.hardware.machine.MachineFiles;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.TextFiles;

/** The text of a machine file that extends the calibrated machine with the fitted values and their marks. */
public final class FittedFile {
    private FittedFile() {}

    /** {@code run} holds the user's own changes to the machine, which the file keeps. */
    public static String text(Fit fit, LoadedMachine machine, Setting run, Path file) {
        StringBuilder text = new StringBuilder("format: 1\n")
                .append("extends: " + quoted(base(machine, run, file)) + "\n")
                .append("description: "
                        + quoted(machine.machine().name()
                                + (fit.settings().isEmpty() ? ", unchanged by a fit" : ", fitted to measurements"))
                        + "\n");
        appendChanges(run.only(MachineFiles.OVERRIDABLE_KEYS.toArray(String[]::new)), "", fit, text);
        fit.settings().forEach((path, value) -> text.append(path + ": " + value + "\n"));
        text.append(fit.settings().isEmpty() ? "" : "\nprovenance:\n");
        for (String path : fit.settings().keySet()) {
            text.append("  " + path + ":\n    fitted: " + quoted(evidence(fit) + caveat(fit, path)) + "\n");
        }
        return text.toString();
    }

    private static String base(LoadedMachine machine, Setting run, Path file) {
        if (machine.files().isEmpty()) {
            return run.get("machine").text().transform(LetterCase.LOWER);
        }
        Path base = machine.files().getFirst();
        try {
            Path folder = file.toAbsolutePath().resolveSibling("").toRealPath();
            // The prefix keeps a file from being taken for a preset of its name.
            return Files.isRegularFile(base) ? "./" + folder.relativize(base.toRealPath()) : base.toString();
        } catch (IOException e) {
            throw TextFiles.cannotRead(base, e);
        }
    }

    private static void appendChanges(Setting branch, String path, Fit fit, StringBuilder text) {
        if (fit.settings().containsKey(path.transform(LetterCase.LOWER).replace('-', '_'))) {
            return;
        }
        boolean isSection = path.isEmpty() || path.matches("(?i)node|node.inside|mpi|topology|topology.links(.\\w+)?");
        if (!isSection) {
            text.append(path + ": " + flow(branch.toPlain()) + "\n");
            return;
        }
        for (String key : branch.keys()) {
            appendChanges(branch.get(key), path.isEmpty() ? key : path + "." + key, fit, text);
        }
    }

    private static String flow(Object plain) {
        return switch (plain) {
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> quoted(entry.getKey().toString()) + ": " + flow(entry.getValue()))
                        .collect(joining(", ", "{", "}"));
            case List<?> list -> list.stream().map(FittedFile::flow).collect(joining(", ", "[", "]"));
            default -> quoted(plain.toString());
        };
    }

    private static String evidence(Fit fit) {
        String trials = fit.residuals().stream()
                .map(residual -> residual.row().trial().describe() + " in "
                        + Path.of(residual.row().file()).getFileName())
                .distinct()
                .collect(joining("; "));
        return String.format(
                Locale.ROOT,
                "to %d rows, with a median error of %.1f%%: %s",
                fit.residuals().size(),
                100 * fit.medianError(),
                trials);
    }

    private static String caveat(Fit fit, String path) {
        StringBuilder caveat = new StringBuilder();
        for (Family family : Family.values()) {
            for (List<String> group : family.paths().contains(path) ? fit.confounded() : List.<List<String>>of()) {
                if (group.stream().anyMatch(name -> name.split(" ", 2)[0].equals(family.label()))) {
                    caveat.append(". They cannot tell apart " + String.join(", ", group));
                }
            }
        }
        return caveat.toString();
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(point -> {
            if (point == '"' || point == '\\' || Character.isISOControl(point)) {
                quoted.append(String.format(Locale.ROOT, "\\x%02x", point));
            } else {
                quoted.appendCodePoint(point);
            }
        });
        return quoted.append('"').toString();
    }
}
