package org.rankwarp.internal.cli.command;

import org.rankwarp.internal.cli.completion.Shell;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;

/** {@code rankwarp completion}. */
final class CompletionCommand implements Command {
    @Override
    public void declare(Arguments arguments) {
        arguments.operand("SHELL", "bash, zsh or fish. Save the script again after an update of rankwarp.");
        arguments.examples(
                "  source <(rankwarp completion bash)",
                "  rankwarp completion bash > ~/.local/share/bash-completion/completions/rankwarp",
                "  rankwarp completion zsh > ~/.zfunc/_rankwarp",
                "  rankwarp completion fish > ~/.config/fish/completions/rankwarp.fish");
    }

    @Override
    public int execute(Arguments arguments, Terminal terminal) {
        String given = arguments.operand().orElseThrow(() -> arguments.usageError("expected bash, zsh or fish"));
        String name = Setting.ofText("shell", given, "").get("shell").choice(Shell.names());
        terminal.out().print(Shell.valueOf(name.transform(LetterCase.UPPER)).script(Commands.syntaxes()));
        return ExitCode.FINISHED;
    }
}
