package org.rankwarp.internal.cli.text;

import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.simulator.reference.Section;
import org.rankwarp.internal.simulator.reference.SettingInfo;

/** The reference of settings, for the terminal and for the manual. */
public final class SettingTexts {
    private static final int COLUMNS = 100;
    private static final String INDENT = "      ";
    private static final String PREFACE = """
            # Settings

            Every key of run, machine and sweep files. `rankwarp settings [PREFIX]` prints the same, and
            `rankwarp settings --markdown > docs/settings.md` writes this page from the code, so do not edit it.

            A dotted key is a path: `workload.size: 8B`, `workload: {size: 8B}` and `--set workload.size=8B` say the
            same. [Running](running.md#settings) has the rules, and the [units](running.md#units) of sizes, times,
            bandwidths, speeds and counts. A flag is `true` or `false`. [Skeletons](skeletons.md) have a language of
            their own.

            """;

    private SettingTexts() {}

    public static String plain(List<Section> sections) {
        StringBuilder text = new StringBuilder();
        for (Section section : sections) {
            text.append(section.title() + " (docs/" + section.page() + ")\n");
            text.append(wrapped(section.introduction(), "  ")).append('\n');
            for (SettingInfo setting : section.settings()) {
                text.append("  " + setting.key() + (setting.option().isEmpty() ? "" : " (" + setting.option() + ")"));
                text.append('\n').append(wrapped(setting.meaning(), INDENT));
                String byDefault = setting.byDefault();
                String rest = byDefault.isEmpty()
                        ? ""
                        : byDefault.equals("required") ? " Required." : " Default: " + byDefault + ".";
                text.append(wrapped("Takes: " + setting.kind() + "." + rest, INDENT));
            }
            text.append('\n');
        }
        return text.toString().stripTrailing() + "\n";
    }

    /** The workloads' own settings share a table. */
    public static String markdown(List<Section> sections) {
        List<String> contents = new ArrayList<>();
        StringBuilder body = new StringBuilder();
        boolean inWorkloads = false;
        for (Section section : sections) {
            boolean ofOneWorkload = section.workloads().size() == 1;
            if (!ofOneWorkload) {
                contents.add("- [" + section.title() + "](#" + anchor(section.title()) + ")\n");
                body.append("\n## " + section.title() + "\n\n" + section.introduction());
                body.append(" See [" + section.page().split("#", 2)[0] + "](" + section.page() + ").\n\n");
                body.append("| Setting | Takes | Default | Meaning |\n|---|---|---|---|\n");
            } else if (!inWorkloads) {
                body.append("\n| Workload | Setting | Takes | Default | Meaning |\n|---|---|---|---|---|\n");
            }
            inWorkloads = ofOneWorkload;
            String name = ofOneWorkload ? "[`" + section.workloads().getFirst() + "`](" + section.page() + ")" : "";
            for (SettingInfo setting : section.settings()) {
                body.append(ofOneWorkload ? "| " + name + " " : "").append(row(setting));
                name = "";
            }
        }
        return PREFACE + String.join("", contents) + body;
    }

    private static String row(SettingInfo setting) {
        String option = setting.option().isEmpty() ? "" : " (`" + setting.option() + "`)";
        String kind = setting.choices().isEmpty() ? setting.kind() : "`" + String.join("`, `", setting.choices()) + "`";
        // A long table of factors needs places to break, or its column takes the page.
        String byDefault = setting.byDefault().replaceAll(";(?=\\d)", ";` `");
        return "| `" + setting.key() + "`" + option + " | " + kind + " | " + byDefault + " | " + setting.meaning()
                + " |\n";
    }

    private static String anchor(String title) {
        return title.transform(LetterCase.LOWER).replace("'", "").replace(' ', '-');
    }

    private static String wrapped(String sentence, String indent) {
        StringBuilder text = new StringBuilder();
        StringBuilder line = new StringBuilder(indent);
        for (String word : sentence.replace("`", "").split(" ", -1)) {
            if (line.length() > indent.length() && line.length() + word.length() > COLUMNS) {
                text.append(line.toString().stripTrailing()).append('\n');
                line = new StringBuilder(indent);
            }
            line.append(word).append(' ');
        }
        return text + line.toString().stripTrailing() + "\n";
    }
}
