package org.rankwarp;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** The settings of a run, under the names that a run file gives them. Immutable. */
public final class Settings {
    private static final String ORIGIN = "Settings.with";

    private final RunSettings layers;

    private Settings(RunSettings layers) {
        this.layers = layers;
    }

    /** No settings yet. */
    public static Settings empty() {
        return new Settings(RunSettings.empty());
    }

    /**
     * The settings in a run file.
     *
     * @throws BadInputException if it cannot be read or is not valid YAML
     */
    public static Settings fromFile(Path runFile) {
        try {
            return new Settings(RunSettings.fromFile(runFile));
        } catch (InputException e) {
            throw new BadInputException(e);
        }
    }

    /**
     * These settings with one changed, as in {@code with("workload.size", "64KiB")}.
     *
     * @param value as it would be written in a run file
     * @throws BadInputException if the key or the value is malformed; what they mean is checked by {@link
     *     Simulation#of}
     */
    public Settings with(String dottedKey, String value) {
        try {
            return new Settings(layers.overriddenBy(RunSettings.empty().with(dottedKey, value, ORIGIN)));
        } catch (InputException e) {
            throw new BadInputException(e);
        }
    }

    /** These settings with one changed to a whole number. */
    public Settings with(String dottedKey, long value) {
        return with(dottedKey, Long.toString(value));
    }

    /** These settings with one changed to a number, such as {@code bulk.tolerance}. */
    public Settings with(String dottedKey, double value) {
        return with(
                dottedKey,
                Double.isFinite(value)
                        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                        : Double.toString(value));
    }

    /** These settings with one switched on or off. */
    public Settings with(String dottedKey, boolean value) {
        return with(dottedKey, Boolean.toString(value));
    }

    /** These settings with one changed to a list, such as {@code java.args}, whatever characters its words hold. */
    public Settings with(String dottedKey, List<String> words) {
        try {
            return new Settings(
                    layers.overriddenBy(RunSettings.empty().withTexts(dottedKey, List.copyOf(words), ORIGIN)));
        } catch (InputException e) {
            throw new BadInputException(e);
        }
    }

    /** These settings with one changed to a file, whatever characters its name holds. */
    public Settings with(String dottedKey, Path file) {
        try {
            return new Settings(layers.overriddenBy(RunSettings.empty().withText(dottedKey, file.toString(), ORIGIN)));
        } catch (InputException e) {
            throw new BadInputException(e);
        }
    }

    RunSettings layers() {
        return layers;
    }
}
