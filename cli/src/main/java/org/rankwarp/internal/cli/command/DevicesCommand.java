package org.rankwarp.internal.cli.command;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.cli.text.DeviceTexts;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernels.Backend;
import org.rankwarp.internal.kernels.conformance.Check;
import org.rankwarp.internal.kernels.conformance.Suite;

/** {@code rankwarp devices}. */
final class DevicesCommand implements Command {
    private static final String CHECK = "--check";
    private static final String QUICK = "--quick";
    private static final String BACKEND = "backend";

    @Override
    public void declare(Arguments arguments) {
        arguments.flag("Hold each available back end to the scalar one, bit for bit. Takes minutes.", CHECK);
        arguments.flag("Check fewer cases.", QUICK);
        arguments.setting(BACKEND, "NAME", "Check only vector, opencl or tornado.", "--backend");
        arguments.examples("  rankwarp devices", "  rankwarp devices --check --backend opencl");
    }

    @Override
    public int execute(Arguments arguments, Terminal terminal) {
        Setting named = arguments.settings().tree().get(BACKEND);
        if (!arguments.has(CHECK) && (arguments.has(QUICK) || named.isPresent())) {
            throw arguments.usageError("--quick and --backend belong to --check");
        }
        List<Backend> checked = arguments.has(CHECK) ? backendsToCheck(named) : List.of();
        PrintStream out = terminal.out();
        out.print(DeviceTexts.listing());
        int failures = 0;
        for (Backend backend : checked) {
            out.println();
            List<Check> checks = Suite.checks(arguments.has(QUICK) ? Check.Depth.QUICK : Check.Depth.FULL);
            failures += Suite.run(backend, checks, line -> {
                out.println(line);
                out.flush();
            });
        }
        return failures == 0 ? ExitCode.FINISHED : ExitCode.CHECKER_ERRORS;
    }

    private static List<Backend> backendsToCheck(Setting named) {
        List<Backend> all = Arrays.stream(Backend.values())
                .filter(backend -> backend != Backend.SCALAR)
                .toList();
        if (!named.isPresent()) {
            return all;
        }
        String name = named.choice(all.stream().map(Backend::label).toList());
        Backend backend = Backend.valueOf(name.transform(LetterCase.UPPER));
        Optional<String> reason = backend.whyUnavailable();
        if (reason.isPresent()) {
            throw named.error("the " + name + " back end is unavailable: " + reason.get());
        }
        return List.of(backend);
    }
}
