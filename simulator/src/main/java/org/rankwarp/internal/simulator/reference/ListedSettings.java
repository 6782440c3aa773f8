package org.rankwarp.internal.simulator.reference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankwarp.internal.hardware.simgrid.config.OptionInfo;
import org.rankwarp.internal.kernels.reduction.ElementType;
import org.rankwarp.internal.kernels.reduction.Op;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.workloads.builtin.BuiltinWorkloads;
import org.rankwarp.internal.workloads.builtin.WorkloadInfo;
import org.rankwarp.internal.workloads.builtin.WorkloadSetting;
import org.rankwarp.internal.workloads.training.Training;

/** The sections that come from the lists by which the readers themselves go. */
final class ListedSettings {
    private static final String PAGE = "workloads.md";

    private ListedSettings() {}

    static List<Section> named(String name) {
        return switch (name) {
            case "workloads" -> workloads();
            case "collectives" -> List.of(collectives());
            case "simgrid" -> List.of(simGrid());
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static List<Section> workloads() {
        List<WorkloadInfo> all = BuiltinWorkloads.all();
        List<WorkloadInfo> plain =
                all.stream().filter(info -> !info.name().equals(Training.NAME)).toList();
        List<WorkloadSetting> shared = new ArrayList<>(plain.getFirst().settings());
        plain.forEach(info -> shared.retainAll(info.settings()));
        List<SettingInfo> common = new ArrayList<>();
        common.add(new SettingInfo(
                "workload.name",
                SettingInfo.oneOf(all.stream().map(WorkloadInfo::name).toList()),
                "",
                "--workload",
                "A built-in workload"));
        shared.forEach(setting -> common.add(describe(setting)));
        List<Section> sections = new ArrayList<>();
        sections.add(new Section(
                "Built-in workloads",
                Section.Scope.RUN,
                PAGE,
                "Every workload but `training` takes these, and each has its own besides.",
                plain.stream().map(WorkloadInfo::name).toList(),
                List.copyOf(common)));
        for (WorkloadInfo info : all) {
            boolean isPlain = plain.contains(info);
            sections.add(new Section(
                    "Workload " + info.name(),
                    Section.Scope.RUN,
                    isPlain ? PAGE : "training.md",
                    info.description() + ".",
                    List.of(info.name()),
                    info.settings().stream()
                            .filter(setting -> !isPlain || !shared.contains(setting))
                            .map(ListedSettings::describe)
                            .toList()));
        }
        return sections;
    }

    private static SettingInfo describe(WorkloadSetting setting) {
        String help = setting.help();
        return new SettingInfo(
                "workload." + setting.name(),
                kind(setting),
                "`" + setting.defaultValue() + "`",
                "",
                Character.toUpperCase(help.charAt(0)) + help.substring(1));
    }

    /** Most kinds show in the default. */
    private static String kind(WorkloadSetting setting) {
        String value = setting.defaultValue();
        return switch (setting.name()) {
            case "grid" -> "sides, or auto";
            case "datatype" ->
                SettingInfo.oneOf(Arrays.stream(ElementType.values())
                        .map(ElementType::label)
                        .toList());
            case "operator" ->
                SettingInfo.oneOf(Arrays.stream(Op.values()).map(Op::label).toList());
            case "sharding" -> "one of none, optimizer, optimiser, parameters";
            case "schedule" -> "one of 1f1b, gpipe";
            case "accelerator_speed" -> "speed, or machine";
            default -> kindOf(value);
        };
    }

    private static String kindOf(String value) {
        return switch (value) {
            case "true", "false" -> "flag";
            case "auto" -> "count, or auto";
            default -> value.endsWith("B") ? "size" : value.endsWith("s") ? "time" : "count";
        };
    }

    private static Section collectives() {
        List<SettingInfo> settings = new ArrayList<>();
        for (Operation operation : Operation.values()) {
            settings.add(new SettingInfo(
                    "collectives." + operation.label(),
                    SettingInfo.oneOf(CollectiveChoices.algorithmNames(operation)),
                    "`" + CollectiveChoices.AUTO + "`",
                    "",
                    "The algorithm of each " + operation.label()));
        }
        return new Section(
                "Collectives",
                Section.Scope.RUN,
                "collectives.md",
                "`auto` picks by size, as MPICH does. A SimGrid trace takes SimGrid's algorithms by default, and"
                        + " `training` has its own.",
                List.of(),
                List.copyOf(settings));
    }

    private static Section simGrid() {
        List<SettingInfo> settings = new ArrayList<>();
        for (OptionInfo option : OptionInfo.all()) {
            settings.add(new SettingInfo(
                    "cfg." + option.name(),
                    option.kind(),
                    "`" + option.defaultValue() + "`",
                    "--cfg",
                    option.meaning()));
        }
        return new Section(
                "SimGrid's options",
                Section.Scope.RUN,
                "simgrid-platforms.md#options",
                "For a SimGrid platform, as in `--cfg=network/crosstraffic:0`, and in SimGrid's units. These are"
                        + " accepted but change nothing: " + quoted(OptionInfo.withoutEffect())
                        + ". These are accepted only with a value that changes nothing: " + quoted(OptionInfo.fixed())
                        + ".",
                List.of(),
                List.copyOf(settings));
    }

    private static String quoted(List<String> names) {
        return "`" + String.join("`, `", names) + "`";
    }
}
