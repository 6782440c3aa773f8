package org.rankwarp.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drives the scripts in the shells themselves. */
class CompletionTest {
    /** Bash's words: = and : stand alone. */
    private static final Pattern BASH_WORD = Pattern.compile("[^ =:]+|[=:]|(?<= )$");

    private static final String BASH = """
            set -u; source ../bash
            COMP_LINE=$1 COMP_POINT=${#1} typed=${1##*[ =:]}; shift
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            _rankwarp rankwarp "$typed" ''
            printf '%s\\n' ${COMPREPLY[@]+"${COMPREPLY[@]}"}
            """;

    /** Zsh completes only in its line editor, so this types into one, and prints the line as Tab has left it. */
    private static final String ZSH = """
            zmodload zsh/zpty
            zpty shell zsh -f -i
            zpty -w shell 'fpath=(${PWD:h} $fpath); autoload compinit; compinit -u -D'
            zpty -w shell 'show() { print -r -- "<$BUFFER>" >>../lines; BUFFER=; }; zle -N show; bindkey "^T" show'
            for line; do zpty -n -w shell "$line"$'\\t\\C-t'; done
            zpty -w shell exit
            zpty -r shell >/dev/null
            cat ../lines
            """;

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeScriptsAndFiles() throws IOException {
        Files.writeString(
                folder.resolve("bash"), Invocation.of("completion bash").out());
        Files.writeString(
                folder.resolve("_rankwarp"), Invocation.of("completion zsh").out());
        Files.writeString(
                folder.resolve("fish"), Invocation.of("completion Fish").out());
        Files.createDirectories(folder.resolve("work/my-log"));
        Files.writeString(folder.resolve("work/my run.yaml"), "");
        Files.writeString(folder.resolve("work/fine.yaml"), "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            re                                      | report,resume
            --v                                     | --version
            help ph                                 | phold
            run --ran                               | --ranks,--ranks-per-node
            run my                                  | my run.yaml,my-log
            run -q -n 4 fi                          | fine.yaml
            run --machine f                         | frontier,fugaku,fine.yaml
            run --machine=fr                        | frontier
            check --workload halo3                  | halo3d
            'run --network '                        | loggops,flow,bulk,packet
            run --network=                          | loggops,flow,bulk,packet
            phold --engine o                        | optimistic
            'run --threads '                        |
            run --log my                            | my-log
            run --set workload.it                   | workload.iterations=
            run --set seed=2 --set routing=         | minimal,valiant,adaptive
            run --set=tools.profile=t               | true
            run --set placement.hostfile=fi         | fine.yaml
            run --set slurm.acc                     |
            sweep --set slurm.acc                   | slurm.account=
            run --cfg=network/crosst                | network/crosstraffic:
            run -- ./app --mach                     |
            'log '                                  | show,verify,diff
            log --rank 3 show my                    | my-log
            'devices --backend '                    | vector,opencl,tornado
            'devices '                              | --check,--quick,--backend,--help
            machines l                              | lumi
            completion z                            | zsh
            """)
    void bashAndFishOffer(String typed, String expected) throws Exception {
        String line = "rankwarp " + typed;
        List<String> wanted = expected == null ? List.of() : List.of(expected.split(","));
        List<String> bash = new ArrayList<>(List.of("bash", "-c", BASH, "bash", line));
        BASH_WORD.matcher(line).results().map(MatchResult::group).forEach(bash::add);
        assertThat(linesOf(bash)).containsExactlyInAnyOrderElementsOf(wanted);

        Assumptions.assumeTrue(has("fish"), "needs fish");
        String kept = line.replaceAll("^.* |[^ =:]*$", "");
        // Where nothing begins with what is typed, fish offers what holds it anywhere.
        assertThat(linesOf(List.of("fish", "--no-config", "-c", "source ../fish; complete -C $argv[1]", line)).stream()
                        .filter(word -> word.startsWith(line.replaceAll("^.* ", "")))
                        .map(word -> word.substring(kept.length()).replaceAll("/?(\t.*)?$", "")))
                .containsExactlyInAnyOrderElementsOf(wanted);
    }

    @Test
    void zshCompletes() throws Exception {
        Assumptions.assumeTrue(has("zsh"), "needs zsh");
        List<String> command = new ArrayList<>(List.of("timeout", "60", "zsh", "-f", "-c", ZSH, "zsh"));
        List<String> wanted = new ArrayList<>();
        for (String both : List.of(
                "pho|ld ",
                "run --mach|ine ",
                "run --machine=fr|ontier ",
                "run -q -n 4 fi|ne.yaml ",
                "run --set workload.it|erations=",
                "run --set=routing=v|aliant ",
                "run --cfg network/crosst|raffic:",
                "log show my|-log/")) {
            command.add("rankwarp " + both.substring(0, both.indexOf('|')));
            wanted.add("<rankwarp " + both.replace("|", "") + ">");
        }
        assertThat(linesOf(command)).isEqualTo(wanted);
    }

    private static boolean has(String shell) throws Exception {
        return !linesOf(List.of("bash", "-c", "command -v " + shell)).isEmpty();
    }

    private static List<String> linesOf(List<String> command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(folder.resolve("work").toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return out.lines().filter(line -> !line.isEmpty()).toList();
    }
}
