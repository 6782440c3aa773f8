package org.rankwarp.internal.bench.harness;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process that has run: its wall time, and all that it printed. */
public record Finished(double wallS, String output) {
    private static final String NUMBER = "([0-9][0-9.]*(?:[eE][-+]?[0-9]+)?)";

    /** The number that follows the first match of a regular expression. */
    public double numberAfter(String label) {
        Matcher matcher = Pattern.compile(label + "\\s*" + NUMBER).matcher(output);
        if (!matcher.find()) {
            throw new IllegalStateException("no number follows '" + label + "' in:\n" + output);
        }
        return Double.parseDouble(matcher.group(1));
    }

    /** A number in rankwarp's result document. */
    public double field(String name) {
        return numberAfter('"' + name + "\"\\s*:");
    }

    public double loopSPerMessage() {
        return field("loop_s") / field("messages");
    }
}
