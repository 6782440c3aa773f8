package org.rankwarp.internal.cli.syntax;

import java.util.List;

/**
 * An option of a command.
 *
 * @param names the last is the one by which code and messages know it
 * @param label what help shows for its value; empty if it takes none
 * @param key the dotted path of the setting that it stands for; empty if there is none
 */
public record Option(List<String> names, String label, String help, String key) {
    public static final Option HELP = new Option(List.of("-h", "--help"), "", "Show this help.", "");

    public String name() {
        return names.getLast();
    }

    public boolean takesValue() {
        return !label.isEmpty();
    }
}
