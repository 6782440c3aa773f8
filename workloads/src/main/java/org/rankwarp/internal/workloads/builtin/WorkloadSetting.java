package org.rankwarp.internal.workloads.builtin;

/**
 * A setting that a built-in workload takes under {@code workload}.
 *
 * @param defaultValue as it would be written in a file
 */
public record WorkloadSetting(String name, String defaultValue, String help) {
    static WorkloadSetting size(String defaultValue, String help) {
        return new WorkloadSetting("size", defaultValue, help);
    }
}
