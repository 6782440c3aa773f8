package org.rankwarp.internal.workloads.builtin;

import java.util.ArrayList;
import java.util.List;

/** What a user can know about a built-in workload without running it. */
public record WorkloadInfo(String name, String description, List<WorkloadSetting> settings) {
    /** A workload with its own settings, followed by those that all share. */
    static WorkloadInfo of(String name, String description, WorkloadSetting... ownSettings) {
        List<WorkloadSetting> settings = new ArrayList<>(List.of(ownSettings));
        settings.addAll(Iterations.SETTINGS);
        return new WorkloadInfo(name, description, List.copyOf(settings));
    }
}
