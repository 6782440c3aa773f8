package org.rankwarp.internal.hardware.simgrid.xml;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.rankwarp.internal.hardware.simgrid.config.Units;
import org.rankwarp.internal.hardware.simgrid.zone.NameRange;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Suggestions;

/** The start tag of an element. Names are in lower case. Its attributes' readers blame file, line and attribute. */
record Element(String name, String spelling, String origin, Map<String, String> attributes) {
    InputException error(String problem) {
        String id = attributes.get("id");
        return new InputException(
                origin + ": <" + spelling + (id == null ? "" : " id=\"" + id + "\"") + ">: " + problem);
    }

    InputException error(String attribute, String problem) {
        return error(attribute + ": " + problem);
    }

    /** Says where a problem is that was found without knowing the element. */
    InputException locate(InputException problem) {
        return error(String.valueOf(problem.getMessage()));
    }

    void requireKnown(String... known) {
        List<String> names = Arrays.asList(known);
        for (String attribute : attributes.keySet()) {
            if (names.contains(attribute)) {
                continue;
            }
            if (!attribute.endsWith("_file")) {
                throw error("unknown attribute '" + attribute + "'" + Suggestions.didYouMean(attribute, names));
            }
            if (has(attribute)) {
                throw error(attribute, "profiles that change a host or a link over time are not supported");
            }
        }
    }

    /** An empty attribute counts as absent, as it does in SimGrid. */
    boolean has(String attribute) {
        return !text(attribute, "").isBlank();
    }

    String text(String attribute, String byDefault) {
        return attributes.getOrDefault(attribute, byDefault);
    }

    String text(String attribute) {
        String value = attributes.get(attribute);
        if (value == null) {
            throw error("the attribute '" + attribute + "' is missing");
        }
        return value;
    }

    /** One of the choices, in their spelling; the first if the attribute is absent. */
    String choice(String attribute, String... choices) {
        String value = text(attribute, choices[0]).strip();
        for (String choice : choices) {
            if (choice.equalsIgnoreCase(value)) {
                return choice;
            }
        }
        throw error(
                attribute,
                "expected one of " + String.join(", ", choices) + ", but found '" + value + "'"
                        + Suggestions.didYouMean(value, Arrays.asList(choices)));
    }

    /** 0 if it is absent. */
    double seconds(String attribute) {
        try {
            return has(attribute) ? Units.seconds(text(attribute)) : 0;
        } catch (InputException e) {
            throw blame(attribute, e);
        }
    }

    /** 0 if it is optional and absent. */
    double bytesPerS(String attribute, boolean optional) {
        if (optional && !has(attribute)) {
            return 0;
        }
        String text = text(attribute);
        try {
            return Units.bytesPerS(text, optional);
        } catch (InputException e) {
            throw blame(attribute, e);
        }
    }

    int whole(String attribute, int byDefault, int min, int max) {
        try {
            return has(attribute) ? (int) Units.whole(text(attribute), min, max) : byDefault;
        } catch (InputException e) {
            throw blame(attribute, e);
        }
    }

    /** The entry of the list {@code speed} that {@code pstate} chooses. */
    double flopsPerS() {
        String[] speeds = text("speed").split(",", -1);
        int state = whole("pstate", 0, 0, speeds.length - 1);
        double[] flopsPerS = new double[speeds.length];
        try {
            for (int index = 0; index < speeds.length; index++) {
                flopsPerS[index] = Units.flopsPerS(speeds[index]);
            }
        } catch (InputException e) {
            throw blame("speed", e);
        }
        if (flopsPerS[state] == 0) {
            throw error("speed", "expected a speed above 0");
        }
        return flopsPerS[state];
    }

    int cores() {
        return whole("core", 1, 1, 1 << 20);
    }

    NameRange names() {
        String radical = text("radical");
        try {
            return NameRange.parse(text("prefix", ""), radical, text("suffix", ""));
        } catch (InputException e) {
            throw blame("radical", e);
        }
    }

    InputException blame(String attribute, InputException problem) {
        return error(attribute, String.valueOf(problem.getMessage()));
    }
}
