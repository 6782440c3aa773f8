package org.rankwarp.internal.fuzz.targets;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.rankwarp.internal.input.Setting;

/** All that can be fuzzed. */
public enum Targets {
    QUANTITY,
    FORMULA,
    HOSTFILE,
    GOAL,
    TRACE,
    SKELETON,
    MACHINE,
    PLATFORM,
    MEASURED,
    LOG,
    CHECKPOINT,
    RECORDING;

    public static Targets named(String word) {
        List<String> words = Stream.of(values()).map(Targets::word).toList();
        return values()[
                words.indexOf(Setting.ofText("target", word, "scripts/fuzz")
                        .get("target")
                        .choice(words))];
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Target in(Path folder) {
        return switch (this) {
            case QUANTITY -> new QuantityTarget();
            case FORMULA -> new FormulaTarget();
            case HOSTFILE -> new HostfileTarget(folder);
            case GOAL -> new TextTarget(folder, word(), TextReadings::goal);
            case TRACE -> new TextTarget(folder, word(), TextReadings::trace);
            case SKELETON -> new TextTarget(folder, word(), TextReadings::skeleton);
            case MACHINE -> new TextTarget(folder, word(), TextReadings::machine);
            case PLATFORM -> new TextTarget(folder, word(), TextReadings::platform);
            case MEASURED -> new TextTarget(folder, word(), TextReadings::measured);
            case LOG -> new LogTarget(folder);
            case CHECKPOINT -> new CheckpointTarget(folder);
            case RECORDING -> new RecordingTarget(folder);
        };
    }
}
