package org.rankwarp.internal.hardware.machine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankwarp.internal.hardware.simgrid.config.Options;
import org.rankwarp.internal.hardware.simgrid.xml.PlatformFile;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.Suggestions;
import org.rankwarp.internal.input.TextFiles;

/** Loads presets, machine files with those that they extend, and SimGrid platforms. */
public final class MachineFiles {
    /** The top-level keys that a run file or an option may override. */
    public static final List<String> OVERRIDABLE_KEYS =
            List.of("nodes", "node", "mpi", "topology", "scale_up", "routing", "faults");

    /** The top-level key of a run that holds SimGrid's options. */
    public static final String CFG = "cfg";

    private static final List<String> FILE_KEYS =
            List.of("format", "extends", "name", "description", "validated", "validated_for", "provenance");
    private static final int FORMAT = 1;
    private static final int MOST_FILES = 100;

    private final List<Path> files = new ArrayList<>();
    private final List<Path> realFiles = new ArrayList<>();

    private MachineFiles() {}

    public static List<String> presetNames() {
        return Presets.NAMES;
    }

    /** Of {@code overrides}, only the {@link #OVERRIDABLE_KEYS} and {@link #CFG} are read, so it may be a whole run. */
    public static LoadedMachine load(Setting machineNameOrPath, Setting overrides) {
        boolean preset = Presets.NAMES.contains(machineNameOrPath.text().transform(LetterCase.LOWER));
        if (!preset && PlatformFile.isPlatform(machineNameOrPath.path())) {
            return loadPlatform(machineNameOrPath.path(), overrides);
        }
        List<String> notes = notesOnUnusedOptions(overrides);
        MachineFiles reader = new MachineFiles();
        MachineLayers layers = reader.read(machineNameOrPath);
        layers.override(overrides);
        Setting settings = layers.settings();
        return new LoadedMachine(
                MachineReader.read(layers.name(), settings),
                List.copyOf(reader.files),
                settings,
                layers.description(),
                layers.validated(),
                layers.validatedFor(),
                layers.values(),
                notes);
    }

    /** Where there is no SimGrid platform, this refuses the options that would have had an effect on one. */
    public static List<String> notesOnUnusedOptions(Setting run) {
        Setting cfg = run.get(CFG);
        if (!cfg.isPresent()) {
            return List.of();
        }
        Options options = Options.of(cfg);
        Optional<String> effective = options.firstWithEffect();
        if (effective.isPresent()) {
            throw cfg.get(effective.get())
                    .error("this option changes a SimGrid platform, and no other machine; use --set there");
        }
        return options.notes();
    }

    private static LoadedMachine loadPlatform(Path file, Setting overrides) {
        for (String key : OVERRIDABLE_KEYS) {
            if (overrides.get(key).isPresent()) {
                throw overrides
                        .get(key)
                        .error("this setting does not apply to a SimGrid platform; edit " + file + ", or use --cfg");
            }
        }
        return ImportedMachine.load(file, overrides.get(CFG));
    }

    private MachineLayers read(Setting nameOrPath) {
        String name = nameOrPath.text().transform(LetterCase.LOWER);
        Setting document;
        if (Presets.NAMES.contains(name)) {
            document = Presets.read(name);
        } else {
            Path file = find(nameOrPath);
            document = Setting.readYaml(file);
            name = String.valueOf(file.getFileName()).replaceFirst("(?i)(.)\\.ya?ml(\\.gz)?$", "$1");
        }
        requireKnownLayout(document);
        Setting base = document.get("extends");
        MachineLayers layers = base.isPresent() ? read(base) : MachineLayers.ofDefaults();
        layers.extendWith(document, name);
        return layers;
    }

    private Path find(Setting nameOrPath) {
        Path file = nameOrPath.path();
        if (!Files.exists(file)) {
            throw nameOrPath.error("there is no preset or file '" + file + "'"
                    + Suggestions.didYouMean(nameOrPath.text(), Presets.NAMES) + "; the presets are "
                    + String.join(", ", Presets.NAMES));
        }
        if (!files.isEmpty() && PlatformFile.isPlatform(file)) {
            throw nameOrPath.error("expected a preset or a YAML file; a SimGrid platform cannot be extended");
        }
        Path realFile;
        try {
            // A pipe has no real path, and cannot be read twice anyway.
            realFile = Files.isRegularFile(file) ? file.toRealPath() : file;
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        }
        if (realFiles.contains(realFile)) {
            StringBuilder cycle = new StringBuilder();
            for (Path member : files.subList(realFiles.indexOf(realFile), files.size())) {
                cycle.append(member).append(" extends ");
            }
            throw nameOrPath.error("machine files extend one another in a cycle: " + cycle + file);
        }
        if (files.size() == MOST_FILES) {
            throw nameOrPath.error("at most " + MOST_FILES + " machine files may extend one another");
        }
        files.add(file);
        realFiles.add(realFile);
        return file;
    }

    /** The format comes first: a newer file's keys are unknown for a reason that its user should hear. */
    private static void requireKnownLayout(Setting document) {
        Setting format = document.get("format");
        if (format.isPresent() && format.count(1, Long.MAX_VALUE) > FORMAT) {
            throw format.error("this version of rankwarp reads machine files of format " + FORMAT + ", but found "
                    + format.text() + "; use a newer rankwarp");
        }
        List<String> known = new ArrayList<>(FILE_KEYS);
        known.addAll(OVERRIDABLE_KEYS);
        document.requireKnownKeys(known.toArray(new String[0]));
    }
}
