package org.rankwarp.internal.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.simulator.reference.Reference;
import org.rankwarp.internal.simulator.reference.SettingInfo;

/** The reference names exactly the options of {@code run} that stand for settings. */
class OptionReferenceTest {
    private static final List<SettingInfo> WITH_OPTION = Reference.sections().stream()
            .flatMap(section -> section.settings().stream())
            .filter(setting -> !setting.option().isEmpty() && !setting.option().equals(Arguments.END_OF_OPTIONS))
            .toList();

    @Test
    void eachListedOptionSetsItsKey() {
        for (SettingInfo setting : WITH_OPTION) {
            List<String> path = List.of(setting.key().split("\\."));
            String value = switch (setting.option()) {
                case "--cfg" -> "=" + path.getLast() + ":1";
                case "--loggops" -> "=" + path.getLast() + "=1";
                default -> setting.kind().equals("flag") ? "" : "=1";
            };
            Setting node = settingsOf(setting.option() + value);
            for (String key : path) {
                node = node.get(key);
            }
            assertThat(node.isPresent())
                    .as(setting.option() + " sets " + setting.key())
                    .isTrue();
        }
    }

    @Test
    void noOtherOptionSetsAKey() {
        List<String> listed = WITH_OPTION.stream().map(SettingInfo::option).toList();
        List<String> others = declared().syntax().options().stream()
                .filter(option ->
                        !listed.contains(option.name()) && !option.name().equals("--set"))
                .map(option -> option.name() + (option.takesValue() ? "=1" : ""))
                .toList();
        assertThat(others)
                .contains("--json=1", "--quiet")
                .allMatch(word -> settingsOf(word).keys().isEmpty());
    }

    private static Setting settingsOf(String word) {
        Arguments arguments = declared();
        arguments.parse(new String[] {word});
        return arguments.settings().tree();
    }

    private static Arguments declared() {
        Arguments arguments = new Arguments("run", "", "");
        RunOptions.declare(arguments);
        return arguments;
    }
}
