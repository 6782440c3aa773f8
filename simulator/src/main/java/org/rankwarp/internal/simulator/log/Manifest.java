package org.rankwarp.internal.simulator.log;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.simulator.result.RunDescription;

/**
 * What a log is of. It is written once.
 *
 * @param settings repeat the run
 * @param inputs each input file's hash, by its path
 * @param machine the values that were in force, since a preset is no file and may change with rankwarp
 * @param log the settings under {@code log}, without the folder
 * @param collectives what the messages of each context from 1 on belong to
 */
record Manifest(
        String version,
        int ranks,
        Setting settings,
        Map<String, String> inputs,
        Setting machine,
        Setting log,
        List<String> collectives) {
    static final String FILE = "log.json";

    static Manifest read(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new InputException(folder + ": expected the folder of a log, but there is no such folder");
        }
        Setting file = SealedFile.read(folder.resolve(FILE));
        Map<String, String> inputs = new LinkedHashMap<>();
        for (Setting input : file.get("inputs").items()) {
            inputs.put(input.get("path").text(), input.get("hash").text());
        }
        return new Manifest(
                file.get("version").text(),
                (int) file.get("ranks").count(1, Integer.MAX_VALUE),
                file.get("settings").asRoot(),
                inputs,
                file.get("machine"),
                file.get("log"),
                file.get("collectives").items().stream().map(Setting::text).toList());
    }

    void write(Path folder) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("version", version);
        fields.put("ranks", ranks);
        fields.put("settings", settings.toPlain());
        List<Object> files = new ArrayList<>();
        inputs.forEach((path, hash) -> files.add(new TreeMap<>(Map.of("path", path, "hash", hash))));
        fields.put("inputs", files);
        fields.put("machine", machine.toPlain());
        fields.put("log", log.toPlain());
        fields.put("collectives", collectives);
        SealedFile.write(folder.resolve(FILE), fields, true);
    }

    /** A value that only one of two versions of rankwarp knows is no change. */
    void requireSameMachine(RunDescription.MachineUsed now) {
        requireSameValues(now.name(), "", machine, now.values());
    }

    private static void requireSameValues(String name, String key, Setting logged, Setting now) {
        if (logged.isMap() && now.isMap()) {
            for (String inner : logged.keys()) {
                requireSameValues(name, key.isEmpty() ? inner : key + "." + inner, logged.get(inner), now.get(inner));
            }
        } else if (logged.isPresent() && now.isPresent() && !logged.toPlain().equals(now.toPlain())) {
            throw new InputException("the machine " + name + " has changed since the log was begun: " + key + " was "
                    + logged.toPlain() + ", and is " + now.toPlain() + ". Use the rankwarp that began the log.");
        }
    }

    /** The run file is not read again, since the settings are here. So only what is read now is compared. */
    void requireSameInputs(Map<String, String> now) {
        now.forEach((path, hash) -> {
            if (!hash.equals(inputs.get(path))) {
                throw new InputException(path + ": has changed since the log was begun; its hash was "
                        + inputs.getOrDefault(path, "not taken") + ", and is " + hash);
            }
        });
    }
}
