package org.rankwarp.internal.cli.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.rankwarp.internal.input.InputException;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class ParsedWordsTest {
    private static final Syntax SYNTAX = new Syntax(
            "run",
            "",
            "",
            new Operands("FILE", "", 1),
            List.of(
                    new Option(List.of("-n", "-np", "--ranks"), "N", "", ""),
                    new Option(List.of("--set"), "KEY=VALUE", "", ""),
                    new Option(List.of("-q", "--quiet"), "", "", "")),
            List.of());

    @Provide
    Arbitrary<List<String>> lines() {
        return Arbitraries.of(
                        "-n",
                        "-np",
                        "--ranks",
                        "--ranks=4",
                        "-n=2",
                        "--ranks=",
                        "--set",
                        "--set=a=b",
                        "a=b",
                        "-q",
                        "--quiet",
                        "-x",
                        "-other=1",
                        "-",
                        "8",
                        "a b",
                        "",
                        "@file")
                .list()
                .ofMaxSize(5);
    }

    @Example
    void aMisspeltOptionIsNoValue() {
        assertThatThrownBy(() -> ParsedWords.of(SYNTAX, List.of("--set", "--queit")))
                .hasMessage("--set: expected KEY=VALUE after it, but found the option '--queit'");
        assertThat(ParsedWords.of(SYNTAX, List.of("--set=--queit")).options())
                .extracting(ParsedWords.Given::value)
                .containsExactly("--queit");
    }

    @Example
    void aCountMayFollowItsLetter() {
        ParsedWords parsed = ParsedWords.of(SYNTAX, List.of("-n2^20", "-q1", "-nx", "--other=1"));
        assertThat(parsed.options())
                .containsExactly(new ParsedWords.Given(SYNTAX.options().getFirst(), "2^20"));
        assertThat(parsed.unmatched()).containsExactly("-q1", "-nx", "--other=1");
    }

    @Property(seed = "12", tries = 1000)
    void readsALineAsPicocliDoes(@ForAll("lines") List<String> words) {
        CommandSpec spec = Help.specOf(SYNTAX);
        spec.parser()
                .overwrittenOptionsAllowed(true)
                .unmatchedArgumentsAllowed(true)
                .expandAtFiles(false)
                .posixClusteredShortOptionsAllowed(false);
        CommandLine.ParseResult peer;
        try {
            peer = new CommandLine(spec).parseArgs(words.toArray(String[]::new));
        } catch (CommandLine.ParameterException _) {
            assertThatThrownBy(() -> ParsedWords.of(SYNTAX, words)).isInstanceOf(InputException.class);
            return;
        }
        ParsedWords parsed = ParsedWords.of(SYNTAX, words);
        assertThat(parsed.unmatched()).isEqualTo(peer.unmatched());
        assertThat(parsed.operands())
                .isEqualTo(spec.positionalParameters().getFirst().originalStringValues());
        assertThat(parsed.options().stream().map(given -> given.option().name()).toList())
                .isEqualTo(peer.matchedOptions().stream()
                        .map(option -> option.longestName())
                        .toList());
        for (String name : List.of("--ranks", "--set")) {
            assertThat(parsed.options().stream()
                            .filter(given -> given.option().name().equals(name))
                            .map(ParsedWords.Given::value)
                            .toList())
                    .isEqualTo(spec.findOption(name).originalStringValues());
        }
    }
}
