package org.rankwarp.internal.simulator.reference;

import java.util.List;

/**
 * Settings that belong together.
 *
 * @param page of the manual, which explains them
 * @param workloads the built-in workloads that these settings are of; none in other sections
 */
public record Section(
        String title,
        Scope scope,
        String page,
        String introduction,
        List<String> workloads,
        List<SettingInfo> settings) {

    /** Where a setting may stand. */
    public enum Scope {
        /** In a run file, a sweep file or {@code --set}. */
        RUN,
        /** There, and in a machine file. */
        MACHINE,
        MACHINE_FILE,
        SWEEP;

        public boolean isOfRuns() {
            return this == RUN || this == MACHINE;
        }
    }

    Section with(List<SettingInfo> others) {
        return new Section(title, scope, page, introduction, workloads, List.copyOf(others));
    }
}
