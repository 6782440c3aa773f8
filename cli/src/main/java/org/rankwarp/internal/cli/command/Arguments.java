package org.rankwarp.internal.cli.command;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.rankwarp.internal.cli.syntax.Operands;
import org.rankwarp.internal.cli.syntax.Option;
import org.rankwarp.internal.cli.syntax.ParsedWords;
import org.rankwarp.internal.cli.syntax.Syntax;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Suggestions;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** The arguments of one command: declared, then parsed, then read. Most options stand for a setting. */
final class Arguments {
    static final String END_OF_OPTIONS = "--";

    private static final String SET = "--set";
    private static final String CFG = "--cfg";

    private final String command;
    private final String synopsis;
    private final String purpose;
    private final List<Option> options = new ArrayList<>();
    private final Map<String, List<String>> listByOption = new HashMap<>();
    private final Map<String, String> given = new HashMap<>();
    private Operands declaredOperands = Operands.NONE;
    private List<String> examples = List.of();
    private RunSettings settings = RunSettings.empty();
    private List<String> operands = List.of();
    private boolean takesProgramWords;
    private List<String> programWords = List.of();

    Arguments(String command, String synopsis, String purpose) {
        this.command = command;
        this.synopsis = synopsis;
        this.purpose = purpose;
    }

    /** The one word that may stand without an option. */
    void operand(String label, String help) {
        declaredOperands = new Operands(label, help, 1);
    }

    /** Any number of words that stand without an option. */
    void operands(String label, String help) {
        declaredOperands = new Operands(label, help, Integer.MAX_VALUE);
    }

    /** An option that stands for a setting. Its value is taken literally. */
    void setting(String dottedKey, String label, String help, String... names) {
        options.add(new Option(List.of(names), label, help, dottedKey));
    }

    /** An option without a value, which sets a setting to true. */
    void switchOn(String dottedKey, String help, String name) {
        setting(dottedKey, "", help, name);
    }

    /** An option whose values, in their order, become the list with that key. */
    void listSetting(String dottedKey, String label, String help, String name) {
        setting(dottedKey, label, help, name);
        listByOption.put(name, new ArrayList<>());
    }

    void takesProgramWords() {
        takesProgramWords = true;
    }

    /** The words after {@code --}. */
    List<String> programWords() {
        return programWords;
    }

    /** The option that reaches every setting. */
    void anySetting(String help) {
        option("KEY=VALUE", help, SET);
    }

    /** The option that takes SimGrid's options as SimGrid does. */
    void simGridOptions(String help) {
        option("NAME:VALUE", help, CFG);
    }

    void file(String name, String help) {
        option("FILE", help, name);
    }

    void flag(String help, String... names) {
        option("", help, names);
    }

    void examples(String... lines) {
        examples = List.of(lines);
    }

    /** Returns false if the user asks for help instead. Of two options for one setting, the later counts. */
    boolean parse(String[] words) {
        int end = List.of(words).indexOf(END_OF_OPTIONS);
        if (end < 0) {
            return parseOptions(List.of(words));
        }
        if (!takesProgramWords) {
            throw usageError("this command takes nothing after '--'");
        }
        if (!parseOptions(List.of(words).subList(0, end))) {
            return false;
        }
        given.put(END_OF_OPTIONS, "");
        programWords = List.of(words).subList(end + 1, words.length);
        return true;
    }

    private boolean parseOptions(List<String> words) {
        ParsedWords parsed;
        try {
            parsed = ParsedWords.of(syntax(), words);
        } catch (InputException e) {
            throw usageError(String.valueOf(e.getMessage()));
        }
        if (parsed.asksForHelp()) {
            return false;
        }
        if (!parsed.unmatched().isEmpty()) {
            throw unexpected(parsed.unmatched().getFirst());
        }
        for (ParsedWords.Given each : parsed.options()) {
            take(each.option().name(), each.option().key(), each.value());
        }
        operands = List.copyOf(parsed.operands());
        return true;
    }

    /** All that the options set. */
    RunSettings settings() {
        return settings;
    }

    Optional<String> operand() {
        return operands.isEmpty() ? Optional.empty() : Optional.of(operands.getFirst());
    }

    List<String> operands() {
        return operands;
    }

    boolean has(String option) {
        return given.containsKey(option);
    }

    Optional<String> value(String option) {
        return Optional.ofNullable(given.get(option));
    }

    /** All that has been declared. */
    Syntax syntax() {
        List<Option> all = new ArrayList<>(options);
        all.add(Option.HELP);
        return new Syntax(command, synopsis, purpose, declaredOperands, all, examples);
    }

    InputException usageError(String problem) {
        return new InputException(problem + "\n'rankwarp " + command + " --help' shows what this command takes.");
    }

    static Path toPath(String name) {
        if (name.isEmpty()) {
            throw new InputException("expected a file name, but found an empty argument");
        }
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new InputException("'" + name + "' is not a file name: " + e.getReason(), e);
        }
    }

    void option(String label, String help, String... names) {
        setting("", label, help, names);
    }

    private void take(String option, String key, String value) {
        given.put(option, value);
        List<String> list = listByOption.get(option);
        if (list != null) {
            list.add(value);
            settings = settings.withTexts(key, List.copyOf(list), option);
        } else if (!key.isEmpty()) {
            settings = settings.withText(key, value, option);
        } else if (option.equals(SET)) {
            int equals = value.indexOf('=');
            if (equals < 1) {
                throw usageError("--set: expected KEY=VALUE, such as workload.size=8B, but found '" + value + "'");
            }
            settings = settings.with(value.substring(0, equals), value.substring(equals + 1), SET);
        } else if (option.equals(CFG)) {
            takeSimGridOptions(value);
        }
    }

    /** One argument may hold several, between blanks or commas. */
    private void takeSimGridOptions(String list) {
        for (String entry : list.strip().split("[\\s,]+", -1)) {
            int colon = entry.indexOf(':');
            if (colon < 1 || entry.lastIndexOf('.', colon) >= 0) {
                throw usageError(
                        "--cfg: expected NAME:VALUE, such as network/crosstraffic:0, but found '" + entry + "'");
            }
            settings = settings.withText("cfg." + entry.substring(0, colon), entry.substring(colon + 1), CFG);
        }
    }

    private InputException unexpected(String word) {
        if (!word.startsWith("-")) {
            return usageError("unexpected argument '" + word + "'");
        }
        List<String> names = new ArrayList<>();
        for (Option option : syntax().options()) {
            names.addAll(option.names());
        }
        // Any letter is near any other.
        names.removeIf(each -> each.length() == 2);
        String name = word.split("=", 2)[0];
        if (name.equals("--otf2") && command.equals("resume")) {
            return usageError("an OTF2 archive holds a run from its start, so a resumed run cannot write one;"
                    + " give --otf2 to 'rankwarp run'");
        }
        return usageError("unknown option '" + name + "'" + Suggestions.didYouMean(name, names));
    }
}
