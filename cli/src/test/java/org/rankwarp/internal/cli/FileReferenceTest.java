package org.rankwarp.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rankwarp.internal.cli.ReferenceTest.NONSENSE;
import static org.rankwarp.internal.cli.ReferenceTest.expectedIn;
import static org.rankwarp.internal.cli.ReferenceTest.valuesIn;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankwarp.internal.hardware.machine.LoadedMachine;
import org.rankwarp.internal.hardware.machine.MachineFiles;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.simulator.reference.Reference;
import org.rankwarp.internal.simulator.reference.Section.Scope;
import org.rankwarp.internal.simulator.reference.SettingInfo;
import org.rankwarp.internal.simulator.settings.RunSettings;
import org.rankwarp.internal.simulator.sweep.plan.SweepFile;

/** Holds the reference against the readers of machine files, sweep files and SimGrid's options. */
class FileReferenceTest {
    private static final String SWEEP = "workload: allreduce\nmachine: frontier\nsweep.ranks: [2]\n";

    @TempDir
    private Path folder;

    @Test
    void aMachineFileTakesTheListedKeys() throws IOException {
        Path file = write("extends: frontier\n" + NONSENSE + ": 1\n");
        assertThat(expectedIn(Invocation.of("machines", file).err()))
                .containsExactlyInAnyOrderElementsOf(topKeys(Scope.MACHINE, Scope.MACHINE_FILE));
        LoadedMachine plain = load(write("extends: frontier\n"));
        assertThat(byDefault(Scope.MACHINE_FILE, "validated")).isEqualTo(Boolean.toString(plain.validated()));
        assertThat(Invocation.of("machines", write("format: 2\n")).err())
                .contains("of format " + byDefault(Scope.MACHINE_FILE, "format"));
    }

    @Test
    void aSweepFileTakesTheListedKeys() throws ReflectiveOperationException, IOException {
        Field ownKeys = SweepFile.class.getDeclaredField("OWN_KEYS");
        ownKeys.setAccessible(true);
        List<Object> listed = new ArrayList<>(topKeys(Scope.SWEEP));
        listed.add("log");
        assertThat(new ArrayList<Object>((List<?>) ownKeys.get(null))).containsExactlyInAnyOrderElementsOf(listed);
        List<String> slurmKeys = expectedIn(refusalOfSweep("slurm." + NONSENSE));
        assertThat(settings(Scope.SWEEP).stream().map(SettingInfo::key).filter(key -> key.startsWith("slurm.")))
                .containsExactlyInAnyOrderElementsOf(
                        slurmKeys.stream().map(key -> "slurm." + key).toList());
        for (SettingInfo setting : settings(Scope.SWEEP)) {
            if (!setting.kind().equals("text") && !setting.key().endsWith("*")) {
                assertThat(refusalOfSweep(setting.key()))
                        .contains(setting.key() + ": ", "expected", ReferenceTest.complaint(setting))
                        .doesNotContain("unknown setting");
            }
        }
    }

    @Test
    void aSweepHasTheListedDefaults() throws IOException {
        SweepFile sweep = SweepFile.read(write(SWEEP), RunSettings.empty());
        assertThat(sweep.timeLimitMs() * 1_000_000_000)
                .isEqualTo(Quantities.timePs(byDefault(Scope.SWEEP, "time_limit")));
        assertThat(Quantities.timePs(sweep.checkpointEvery()))
                .isEqualTo(Quantities.timePs(byDefault(Scope.RUN, "log.checkpoint_every")));
    }

    @Test
    void aPlatformHasTheListedOptionsAndDefaults() {
        Map<String, String> inForce = new HashMap<>();
        load(Path.of("..", "configs", "examples", "simgrid-fat-tree.xml"))
                .values()
                .forEach(value -> inForce.put("cfg." + value.path().replaceFirst("^cfg\\.", ""), value.text()));
        assertThat(inForce)
                .isEqualTo(settings(Scope.RUN).stream()
                        .filter(setting -> setting.key().startsWith("cfg."))
                        .collect(Collectors.toMap(
                                SettingInfo::key,
                                setting -> valuesIn(setting.byDefault()).getFirst())));
    }

    private String refusalOfSweep(String key) throws IOException {
        return Invocation.of("sweep --check", write(SWEEP + key + ": " + NONSENSE + "\n"))
                .err();
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("file.yaml"), text);
    }

    private static LoadedMachine load(Path file) {
        return MachineFiles.load(Setting.ofText("machine", file.toString(), "").get("machine"), Setting.empty());
    }

    private static List<SettingInfo> settings(Scope... scopes) {
        return Reference.sections().stream()
                .filter(section -> List.of(scopes).contains(section.scope()))
                .flatMap(section -> section.settings().stream())
                .toList();
    }

    private static Set<String> topKeys(Scope... scopes) {
        return settings(scopes).stream()
                .map(setting -> setting.key().split("\\.", 2)[0])
                .collect(Collectors.toSet());
    }

    private static String byDefault(Scope scope, String key) {
        return settings(scope).stream()
                .filter(setting -> setting.key().equals(key))
                .map(setting -> valuesIn(setting.byDefault()).getFirst())
                .findFirst()
                .orElseThrow();
    }
}
