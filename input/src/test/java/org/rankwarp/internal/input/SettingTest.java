package org.rankwarp.internal.input;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingTest {
    @TempDir
    Path folder;

    private static Setting yaml(String text) {
        return Setting.parseYaml(text, "run.yaml");
    }

    @Test
    void errorsNameFileLineAndField() {
        Setting workload =
                yaml("ranks: 4\nworkload:\n  size: 25Gb\n  iteratoins: 2\n").get("workload");
        assertThatThrownBy(() -> workload.get("size").bytes())
                .hasMessageStartingWith("run.yaml:3: workload.size: '25Gb' is ambiguous");
        assertThatThrownBy(() -> workload.requireKnownKeys("size", "iterations"))
                .hasMessageStartingWith(
                        "run.yaml:4: workload.iteratoins: unknown setting (did you mean 'iterations'?)");
        assertThatThrownBy(() -> workload.get("name").text()).hasMessage("run.yaml:2: workload.name is required");
    }

    @Test
    void aFileAsPeopleSaveItReadsLikeACleanOne() throws IOException {
        Path file = folder.resolve("run.yaml.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write("\uFEFFRanks-Per-Node:\t4\r\n\r\nworkload:\r\n\tname: Halo3D\t# why\r\n\t\r\n\tsize: 8B"
                    .getBytes(UTF_8));
        }
        Setting run = Setting.readYaml(file);
        assertThat(run.get("ranks_per_node").count(1, 10)).isEqualTo(4);
        assertThat(run.get("workload").get("name").choice(List.of("halo3d"))).isEqualTo("halo3d");
        assertThat(run.get("workload").get("size").bytes()).isEqualTo(8);

        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 30));
        assertThatThrownBy(() -> Setting.readYaml(file)).hasMessageContaining("cannot be read");
    }

    @Test
    void filesThatAreNoTextAreNamed() throws IOException {
        Path wide = Files.writeString(folder.resolve("wide.yaml"), "ranks: 4", UTF_16);
        assertThatThrownBy(() -> Setting.readYaml(wide)).hasMessageContaining("UTF-16");
        assertThatThrownBy(() -> Setting.readYaml(folder)).hasMessageContaining("directory");
        assertThatThrownBy(() -> Setting.readYaml(folder.resolve("x"))).hasMessageEndingWith("x: no such file");
    }

    @Test
    void anEmptyFileIsAnEmptyMap() {
        assertThat(yaml("# nothing\n").toPlain()).isEqualTo(Map.of());
        assertThat(yaml("---\n").toPlain()).isEqualTo(Map.of());
    }

    @Test
    void dottedKeysNestButDecimalsDoNot() {
        assertThat(yaml("a.b: 1\na: {c: 2}\na.d.1.5KiB: 3").toPlain())
                .isEqualTo(Map.of("a", Map.of("b", "1", "c", "2", "d", Map.of("1.5KiB", "3"))));
    }

    @Test
    void aValueMayNotBeGivenTwice() {
        assertThatThrownBy(() -> yaml("ranks: 1\nRANKS: 2"))
                .hasMessage("run.yaml:2: RANKS: given twice; the first is at run.yaml:1");
        assertThatThrownBy(() -> yaml("a: {b: 1}\na.b: 2")).hasMessageContaining("a.b: given twice");
    }

    @Test
    void logGopsKeysKeepTheirCase() {
        Setting loggops = yaml("loggops: {o: 1, O: 2, g: 3, l: 5}")
                .overriddenBy(Setting.of("loggops.G", "4", "--set"))
                .get("loggops");
        assertThat(List.of("o", "O", "g", "G", "L"))
                .map(key -> loggops.get(key).text())
                .containsExactly("1", "2", "3", "4", "5");
    }

    @Test
    void assignmentsBecomeAMap() {
        assertThat(Setting.of("x", "o=1, O=2", "--x").get("x").assignments().toPlain())
                .isEqualTo(Map.of("o", "1", "O", "2"));
        assertThatThrownBy(() -> Setting.of("x", "o=1,o=2", "--x").get("x").assignments())
                .hasMessageContaining("given twice");
        assertThatThrownBy(() -> Setting.of("x", "2500", "--x").get("x").assignments())
                .hasMessageContaining("NAME=VALUE");
    }

    @Test
    void mapsMergeAndListsAreReplaced() {
        Setting merged = yaml("a: {b: 1, c: [1, 2]}").overriddenBy(Setting.of("a.c", "[3]", "--set"));
        assertThat(merged.toPlain()).isEqualTo(Map.of("a", Map.of("b", "1", "c", List.of("3"))));
        assertThatThrownBy(() -> merged.get("a").get("c").items().getFirst().count(0, 2))
                .hasMessage("--set: a.c[0]: expected a whole number from 0 to 2, but found '3'");
    }

    @Test
    void pathsAreRelativeToTheirFile() throws IOException {
        Setting run = Setting.readYaml(Files.writeString(folder.resolve("run.yaml"), "goal: a.goal"));
        assertThat(run.get("goal").path()).isEqualTo(folder.resolve("a.goal"));
        assertThat(run.overriddenBy(Setting.ofText("goal", "[b].goal", "--goal"))
                        .get("goal")
                        .path())
                .isEqualTo(Path.of("[b].goal"));
    }

    @Test
    void aliasesWorkWithinBounds() {
        assertThat(yaml("a: &link {x: 1}\nb: *link").get("b").get("x").text()).isEqualTo("1");
        assertThatThrownBy(() -> yaml("a: &a [*a]")).hasMessageContaining("nest at most 64");
        assertThatThrownBy(() -> yaml("a: " + "[".repeat(100_000))).hasMessageContaining("nest at most 64");
        StringBuilder doubling = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 40; i++) {
            doubling.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
        }
        assertThatThrownBy(() -> yaml(doubling.toString())).hasMessageContaining("more than 1,000,000 values");
    }

    @Test
    void badSyntaxNamesItsLine() {
        assertThatThrownBy(() -> yaml("a: 1\nb: c: d\n")).hasMessageStartingWith("run.yaml:2: not valid YAML");
        assertThatThrownBy(() -> yaml("a: 1\n---\nb: 2\n")).hasMessageStartingWith("run.yaml:2: not valid YAML");
    }

    @Test
    void onlyNearNamesAreSuggested() {
        List<String> names = List.of("frontier", "fugaku", "recursive-doubling");
        assertThat(Suggestions.didYouMean("fronteir", names)).isEqualTo(" (did you mean 'frontier'?)");
        assertThat(Suggestions.didYouMean("recursive", names)).contains("recursive-doubling");
        assertThat(Suggestions.didYouMean("perlmutter", names)).isEmpty();
    }
}
