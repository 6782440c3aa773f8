package org.rankwarp.internal.cli.syntax;

import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A command's help, as picocli lays it out. */
public final class Help {
    private static final int COLUMNS = 100;
    private static final int OPTION_COLUMNS = 28;

    private Help() {}

    public static String of(Syntax syntax) {
        CommandSpec spec = specOf(syntax);
        spec.usageMessage()
                .customSynopsis(spec.name() + " " + syntax.synopsis())
                .description("", syntax.purpose(), "")
                .width(COLUMNS)
                .longOptionsMaxWidth(OPTION_COLUMNS)
                .sortOptions(false);
        return new CommandLine(spec).setSeparator(" ").getUsageMessage(CommandLine.Help.Ansi.OFF)
                + examples(String.join("\n", syntax.examples()) + "\n");
    }

    /** Lines of examples under their heading, and where the files that they name are. The launcher tells that. */
    public static String examples(String lines) {
        String home = System.getProperty("rankwarp.home");
        return "\nExamples:\n" + lines
                + (home != null && lines.contains(" configs/") ? "\nconfigs/ and docs/ are in " + home + "\n" : "");
    }

    static CommandSpec specOf(Syntax syntax) {
        CommandSpec spec = CommandSpec.create().name("rankwarp " + syntax.command());
        Operands operands = syntax.operands();
        if (operands.most() > 0) {
            boolean isOne = operands.most() == 1;
            spec.addPositional(PositionalParamSpec.builder()
                    .index(isOne ? "0" : "0..*")
                    .arity(isOne ? "0..1" : "0..*")
                    .required(false)
                    .hideParamSyntax(true)
                    .type(isOne ? String.class : String[].class)
                    .paramLabel(operands.label())
                    .description(operands.help())
                    .build());
        }
        for (Option option : syntax.options()) {
            OptionSpec.Builder builder =
                    OptionSpec.builder(option.names().toArray(String[]::new)).description(option.help());
            spec.addOption(
                    (option.takesValue() ? builder.type(String.class).paramLabel(option.label()) : builder.arity("0"))
                            .build());
        }
        return spec;
    }
}
