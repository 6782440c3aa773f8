package org.rankwarp.internal.bench.tracking;

import java.util.List;
import java.util.stream.Stream;
import joptsimple.OptionParser;
import joptsimple.OptionSet;
import org.rankwarp.internal.input.Setting;

/** A command's options, and the words between them. */
final class Options {
    private final OptionSet given;

    Options(List<String> arguments, List<String> withValues, String... flags) {
        OptionParser parser = new OptionParser(false);
        withValues.forEach(name -> parser.accepts(name).withRequiredArg());
        Stream.of(flags).forEach(parser::accepts);
        given = parser.parse(arguments.toArray(String[]::new));
    }

    List<String> words() {
        return given.nonOptionArguments().stream().map(Object::toString).toList();
    }

    boolean has(String flag) {
        return given.has(flag);
    }

    Setting get(String name, String fallback) {
        return Setting.ofText(name, given.has(name) ? given.valueOf(name).toString() : fallback, "--" + name)
                .get(name);
    }
}
