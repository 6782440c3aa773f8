package org.rankwarp.internal.cli.command;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.cli.text.SettingTexts;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Suggestions;
import org.rankwarp.internal.simulator.reference.Reference;
import org.rankwarp.internal.simulator.reference.Section;
import org.rankwarp.internal.simulator.reference.SettingInfo;

/** {@code rankwarp settings}. */
final class SettingsCommand implements Command {
    private static final String KEYS = "--keys";
    private static final String MARKDOWN = "--markdown";

    @Override
    public void declare(Arguments arguments) {
        arguments.operand("PREFIX", "Show only the keys that begin so, or have a part that does.");
        arguments.flag("Print only the keys, one a line.", KEYS);
        arguments.flag("Print the manual's page.", MARKDOWN);
        arguments.examples("  rankwarp settings", "  rankwarp settings topology.links", "  rankwarp settings latency");
    }

    @Override
    public int execute(Arguments arguments, Terminal terminal) {
        if (arguments.has(KEYS) && arguments.has(MARKDOWN)) {
            throw arguments.usageError("expected either --keys or --markdown");
        }
        String prefix = arguments.operand().orElse("");
        List<Section> sections = Reference.matching(prefix);
        if (sections.isEmpty()) {
            List<String> names = keys(Reference.sections())
                    .flatMap(key -> Stream.concat(Stream.of(key), Stream.of(key.split("\\."))))
                    .toList();
            throw new InputException("no setting begins with '" + prefix + "'" + Suggestions.didYouMean(prefix, names)
                    + "; 'rankwarp settings' lists them all");
        }
        if (arguments.has(KEYS)) {
            terminal.out().print(keys(sections).collect(Collectors.joining("\n", "", "\n")));
        } else {
            terminal.out()
                    .print(arguments.has(MARKDOWN) ? SettingTexts.markdown(sections) : SettingTexts.plain(sections));
        }
        return ExitCode.FINISHED;
    }

    private static Stream<String> keys(List<Section> sections) {
        return sections.stream()
                .flatMap(section -> section.settings().stream())
                .map(SettingInfo::key)
                .distinct();
    }
}
