package org.rankwarp.internal.workloads.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.program.StepProgram;

/** The built-in workloads with their settings. */
final class Catalogue {
    static final String PINGPONG = "pingpong";

    private Catalogue() {}

    static List<WorkloadInfo> all() {
        List<WorkloadInfo> all = new ArrayList<>(patterns());
        all.add(WorkloadInfo.of("allreduce", "MPI_Allreduce", WorkloadSetting.size("8B", "the vector")));
        return List.copyOf(all);
    }

    static StepProgram create(String name, Job job) {
        return switch (name) {
            case PINGPONG -> new PingPong(job);
            case "halo3d" -> new Halo3d(job);
            case "wavefront" -> new Wavefront(job);
            case "permutation" -> new Permutation(job);
            case "shift" -> new Shift(job);
            case "incast" -> new Incast(job);
            default -> new CollectiveLoop(job, Operation.valueOf(name.toUpperCase(Locale.ROOT)));
        };
    }

    private static List<WorkloadInfo> patterns() {
        WorkloadSetting message = WorkloadSetting.size("4KiB", "each message");
        WorkloadSetting plane = new WorkloadSetting(
                "grid", ProcessGrid.AUTO, "ranks along x and y, such as 16x32; auto is nearest to a square");
        return List.of(
                WorkloadInfo.of(
                        PINGPONG,
                        "A message from rank 0 to its peer and back",
                        WorkloadSetting.size("8B", "each message"),
                        new WorkloadSetting("peer", "1", "the rank that answers")),
                WorkloadInfo.of(
                        "halo3d",
                        "An exchange with six neighbours on a periodic 3-D grid",
                        WorkloadSetting.size("4KiB", "each face"),
                        new WorkloadSetting(
                                "grid",
                                ProcessGrid.AUTO,
                                "ranks along x, y and z, such as 8x8x16; auto is nearest to a cube")),
                WorkloadInfo.of("wavefront", "Pipelined sweeps from one corner of a 2-D grid", message, plane),
                WorkloadInfo.of("permutation", "Each rank sends to another, drawn afresh in each iteration", message),
                WorkloadInfo.of(
                        "shift",
                        "Each rank sends to the one a set distance on",
                        message,
                        new WorkloadSetting("distance", "1", "how many ranks on, around the ring; may be negative")),
                WorkloadInfo.of(
                        "incast",
                        "All other ranks send to one",
                        message,
                        new WorkloadSetting("root", "0", "the rank that receives"),
                        new WorkloadSetting("any_source", "false", "whether it receives from MPI_ANY_SOURCE")));
    }
}
