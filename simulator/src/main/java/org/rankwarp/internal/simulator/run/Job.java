package org.rankwarp.internal.simulator.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.machine.LoadedMachine;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.program.StepProgram;
import org.rankwarp.internal.mpi.program.Workload;
import org.rankwarp.internal.simulator.result.RunDescription.CollectiveUsed;
import org.rankwarp.internal.simulator.settings.InputFiles;
import org.rankwarp.internal.simulator.settings.SettingsRecord;
import org.rankwarp.internal.workloads.builtin.BuiltinWorkloads;
import org.rankwarp.internal.workloads.builtin.WorkloadInfo;
import org.rankwarp.internal.workloads.goal.GoalFile;
import org.rankwarp.internal.workloads.goal.GoalSchedule;

/**
 * A workload on its site. The two are made together: a schedule decides how many ranks are placed, and a built-in
 * workload is shaped by their placement.
 */
record Job(String name, Workload workload, Site site) {
    private static final String GOAL = "goal";
    private static final String WORKLOAD = "workload";
    private static final String COLLECTIVES = "collectives";

    static Job read(Setting run, @Nullable LoadedMachine machine, long seed, int threads) {
        if (run.get(GOAL).isPresent()) {
            return schedule(run, machine, seed, threads);
        }
        if (!run.get(WORKLOAD).isPresent()) {
            throw run.error("nothing to simulate: give a built-in workload, as in --workload halo3d, or a schedule with"
                    + " --goal FILE; 'rankwarp workloads' lists the former");
        }
        return builtin(run, machine, seed);
    }

    /** The heap that the workload itself occupies. */
    long heldBytes() {
        return workload instanceof StepProgram ? 0 : ((GoalSchedule) workload).heldBytes();
    }

    List<CollectiveUsed> collectives() {
        List<CollectiveUsed> used = new ArrayList<>();
        if (workload instanceof StepProgram program) {
            for (CollectiveCall call : program.collectives()) {
                used.add(new CollectiveUsed(call.operationName(), call.algorithmName(), call.communicatorName()));
            }
        }
        return used;
    }

    /** Writes these settings down, and returns {@code inputs} with the files that they name. */
    InputFiles recordIn(SettingsRecord record, InputFiles inputs) {
        InputFiles all = site.recordIn(record, inputs);
        if (workload instanceof StepProgram) {
            record.put(WORKLOAD, BuiltinWorkloads.withDefaults(record.tree().get(WORKLOAD)));
            record.put("workload.name", name);
            return all;
        }
        Path file = record.tree().get(GOAL).path();
        record.put(GOAL, InputFiles.absolute(file));
        String hash = ((GoalSchedule) workload).contentHash();
        return all.with(file, () -> hash);
    }

    private static Job builtin(Setting run, @Nullable LoadedMachine machine, long seed) {
        Setting workload = run.get(WORKLOAD);
        List<String> names = new ArrayList<>();
        for (WorkloadInfo info : BuiltinWorkloads.all()) {
            names.add(info.name());
        }
        String name = workload.get("name").choice(names);
        OptionalInt given = Site.givenRanks(run);
        Site site = Site.of(run, machine, given.isPresent() ? given : BuiltinWorkloads.defaultRanks(workload), seed);
        return new Job(name, BuiltinWorkloads.create(workload, run.get(COLLECTIVES), site.placement(), seed), site);
    }

    private static Job schedule(Setting run, @Nullable LoadedMachine machine, long seed, int threads) {
        for (String key : List.of(WORKLOAD, COLLECTIVES)) {
            if (run.get(key).isPresent()) {
                throw run.get(key).error("this belongs to a built-in workload, but the run is of a GOAL schedule");
            }
        }
        OptionalInt given = Site.givenRanks(run);
        Path file = run.get(GOAL).path();
        GoalSchedule schedule;
        try (WorkerTeam readers = new WorkerTeam(threads)) {
            schedule = GoalFile.read(file, readers);
        }
        int ranks = schedule.rankCount();
        if (given.orElse(ranks) != ranks) {
            throw run.get("ranks")
                    .error(file + " is a schedule for " + Quantities.formatCount(ranks) + " ranks, not "
                            + Quantities.formatCount(given.getAsInt()));
        }
        return new Job(
                String.valueOf(file.getFileName()), schedule, Site.of(run, machine, OptionalInt.of(ranks), seed));
    }
}
