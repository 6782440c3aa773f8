package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.simulator.reference.Reference;
import org.rankwarp.internal.simulator.reference.Section;
import org.rankwarp.internal.simulator.reference.SettingInfo;

/** Holds the reference of a run's settings against their readers, which tell what they take by refusing nonsense. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReferenceTest {
    static final String NONSENSE = "zzzz";

    private static final Map<String, Consumer<Setting>> READER_BY_KIND = Map.of(
            "size", Setting::bytes,
            "time", Setting::timePs,
            "bandwidth", Setting::bytesPerS,
            "speed", Setting::flopsPerS,
            "flag", Setting::flag,
            "number", Setting::number,
            "count", setting -> setting.count(0, 1));
    private static final List<String> OTHER_VALUES = List.of("true", "false", "2", "3", "7us", "1%");

    /** Each key that a reader takes, with the sample runs in which it does. */
    private final Map<String, List<SampleRun>> runsByKey = new LinkedHashMap<>();

    private final boolean hasMpich = CPrograms.canBeBuilt();

    @BeforeAll
    void askTheReadersForTheirKeys(@TempDir Path folder) throws IOException {
        List<SampleRun> runs = SampleRun.all(folder);
        List<String> topKeys = expectedIn(runs.getFirst().with(NONSENSE, "1").refusal());
        for (SampleRun run : runs) {
            topKeys.forEach(key -> explore(run, key));
        }
    }

    @Test
    void theReadersTakeExactlyTheListedKeys() {
        List<String> listed = new ArrayList<>(Reference.runKeys());
        listed.removeIf(key -> key.startsWith("cfg."));
        listed.addAll(List.of("cfg", "parameters"));
        assertThat(runsByKey.keySet()).containsExactlyInAnyOrderElementsOf(listed);
    }

    @Test
    void everyTopologyIsAsked() {
        List<SampleRun> runs = runsByKey.get("topology.kind");
        assertThat(runs.stream().map(run -> run.given().get("topology.kind")))
                .containsAll(expectedIn(
                        runs.getFirst().with("topology.kind", NONSENSE).refusal()));
    }

    @Test
    void eachWorkloadTakesExactlyItsListedKeys() {
        for (SampleRun run : runsByKey.get("workload.name")) {
            String name = run.given().get("workload.name");
            Set<String> listed = new HashSet<>(Set.of("name"));
            Reference.sections().stream()
                    .filter(section -> section.workloads().contains(name))
                    .flatMap(section -> section.settings().stream())
                    .forEach(setting -> listed.add(setting.key().substring("workload.".length())));
            assertThat(expectedIn(run.with("workload." + NONSENSE, "1").refusal()))
                    .containsExactlyInAnyOrderElementsOf(listed);
        }
    }

    @Test
    void kindsRangesAndChoicesAreTheReaders() {
        SoftAssertions softly = new SoftAssertions();
        forEachSetting((setting, runs) -> {
            SampleRun run = runs.getFirst();
            if (setting.kind().startsWith("file") || setting.kind().equals("folder") || (run.isNative() && !hasMpich)) {
                return;
            }
            String refusal = run.with(setting.key(), NONSENSE).refusal();
            List<String> choices = refusal.contains("unknown name") ? expectedIn(refusal) : List.of();
            softly.assertThat(choices).as(setting.key()).containsExactlyInAnyOrderElementsOf(setting.choices());
            if (!setting.key().equals("faults.slow.bandwidth") && !setting.key().equals("faults.slow.speed")) {
                softly.assertThat(refusal).as(setting.key()).contains(complaint(setting));
            }
            Matcher range = Pattern.compile("count ((from [\\d,]+ to|of at least) [\\d,]*\\d).*")
                    .matcher(setting.kind());
            if (range.matches()) {
                softly.assertThat(run.with(setting.key(), "-1").refusal()).contains(range.group(1) + ", but");
            }
        });
        softly.assertAll();
    }

    @Test
    void defaultsAreTheReaders() {
        SoftAssertions softly = new SoftAssertions();
        forEachSetting((setting, runs) -> {
            String key = setting.key();
            List<SampleRun> silent = runs.stream()
                    .filter(run -> !run.given().containsKey(key) && (hasMpich || !run.isNative()))
                    .toList();
            List<String> values = valuesIn(setting.byDefault());
            if (setting.byDefault().equals("required")) {
                softly.assertThat(runs)
                        .as(key)
                        .allMatch(run -> !run.without(key).refusal().isEmpty());
            } else if (key.equals("format")) {
                softly.assertThat(runs.getFirst().with(key, "2").refusal()).contains("format " + values.getFirst());
            } else if (!values.isEmpty() && (hasMpich || !silent.isEmpty())) {
                softly.assertThat(silent.stream().anyMatch(run -> hasDefault(run, setting, values.getFirst())))
                        .as(key + " is " + values.getFirst())
                        .isTrue();
                softly.assertThat(actsLike(silent.getFirst(), key, values.getFirst()))
                        .as(key)
                        .isTrue();
                for (String other : hasMpich ? values.subList(1, values.size()) : List.<String>of()) {
                    softly.assertThat(silent).as(key + " is " + other).anyMatch(run -> hasDefault(run, setting, other));
                }
            }
        });
        softly.assertAll();
    }

    @Test
    void theManualsPageIsCurrent() throws IOException {
        assertThat(Files.readString(Path.of("..", "docs", "settings.md")))
                .withFailMessage("stale; run: ./rankwarp settings --markdown > docs/settings.md")
                .isEqualTo(Invocation.of("settings --markdown").out());
    }

    @Test
    void aPrefixSelectsKeysByAnyOfTheirParts() {
        assertThat(Invocation.of("settings --keys Node.Inside").out().lines())
                .containsExactly("node.inside.latency", "node.inside.bandwidth");
        assertThat(Invocation.of("settings eager-limit").out()).contains("mpi.eager_limit", "Default: 16KiB");
        Invocation misspelt = Invocation.of("settings topolgy");
        assertThat(misspelt.exitCode()).isEqualTo(2);
        assertThat(misspelt.err()).contains("did you mean 'topology'");
    }

    @Test
    void aKeyWithoutItsSectionIsPointedThere() {
        assertThat(Invocation.of("check --set eager_limit=1B").err()).contains("did you mean 'mpi.eager_limit'?");
        assertThat(Invocation.of("check --set tolerance=0").err()).contains("did you mean 'bulk.tolerance'?");
    }

    /** The names that a refusal ends with. */
    static List<String> expectedIn(String refusal) {
        String marker = "expected one of ";
        assertThat(refusal).contains(marker);
        return List.of(refusal.substring(refusal.indexOf(marker) + marker.length())
                .strip()
                .split(", "));
    }

    static List<String> valuesIn(String byDefault) {
        return Pattern.compile("`([^`]+)`")
                .matcher(byDefault)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** What the reader of the setting's kind says to nonsense; empty for a kind with a reader of its own. */
    static String complaint(SettingInfo setting) {
        Consumer<Setting> reader = READER_BY_KIND.get(setting.kind().split("[ ,]", 2)[0]);
        Setting nonsense = Setting.ofText("key", NONSENSE, "").get("key");
        return reader == null
                ? ""
                : catchThrowable(() -> reader.accept(nonsense)).getMessage().substring("key: ".length());
    }

    private void explore(SampleRun run, String key) {
        boolean leadsToFocus = Reference.runKeys().stream()
                .anyMatch(listed -> listed.startsWith(key + ".") && listed.matches(run.focus()));
        if (!key.matches(run.focus()) && !leadsToFocus) {
            return;
        }
        String probe = key + "." + NONSENSE;
        String refusal = run.with(probe, "1").refusal();
        if (refusal.contains(probe + ": unknown setting")) {
            expectedIn(refusal).forEach(child -> explore(run, key + "." + child));
        } else {
            runsByKey.computeIfAbsent(key, _ -> new ArrayList<>()).add(run);
        }
    }

    private void forEachSetting(BiConsumer<SettingInfo, List<SampleRun>> check) {
        for (Section section : Reference.sections()) {
            for (SettingInfo setting : section.scope().isOfRuns() ? section.settings() : List.<SettingInfo>of()) {
                List<SampleRun> runs = runsByKey.getOrDefault(setting.key(), List.of()).stream()
                        .filter(run -> section.workloads().isEmpty()
                                || section.workloads().contains(run.given().get("workload.name")))
                        .toList();
                if (!runs.isEmpty()) {
                    check.accept(setting, runs);
                }
            }
        }
    }

    /** The run records that value; or it acts as with that value, and otherwise with another. */
    private static boolean hasDefault(SampleRun run, SettingInfo setting, String value) {
        return actsLike(run, setting.key(), value)
                && (!run.recorded(setting.key()).isEmpty()
                        || Stream.concat(setting.choices().stream(), OTHER_VALUES.stream())
                                .map(other -> run.with(setting.key(), other))
                                .anyMatch(changed -> changed.refusal().isEmpty()
                                        && !changed.effect().equals(run.effect())));
    }

    private static boolean actsLike(SampleRun run, String key, String value) {
        String recorded = run.recorded(key);
        SampleRun explicit = run.with(key, value);
        return recorded.isEmpty()
                ? explicit.refusal().isEmpty() && explicit.effect().equals(run.effect())
                : recorded.equals(value);
    }
}
