package org.rankwarp.internal.workloads.builtin;

import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.workloads.data.ReductionData;

/** The built-in workloads with their settings. */
final class Catalogue {
    static final String PINGPONG = "pingpong";

    private Catalogue() {}

    static List<WorkloadInfo> all() {
        List<WorkloadInfo> all = new ArrayList<>(patterns());
        all.add(TrainingInfo.create());
        for (Operation operation : Operation.values()) {
            all.add(collective(operation));
        }
        return List.copyOf(all);
    }

    static IteratedProgram create(String name, Job job) {
        return switch (name) {
            case PINGPONG -> new PingPong(job);
            case "halo3d" -> new Halo3d(job);
            case "wavefront" -> new Wavefront(job);
            case "fft3d" -> new Fft3d(job);
            case "permutation" -> new Permutation(job);
            case "shift" -> new Shift(job);
            case "incast" -> new Incast(job);
            default -> new CollectiveLoop(job, Operation.valueOf(name.transform(LetterCase.UPPER)));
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
                WorkloadInfo.of(
                        "fft3d",
                        "The two transposes of a 3-D FFT: alltoalls on the rows, then the columns of a 2-D grid",
                        WorkloadSetting.size("1MiB", "each rank's part of the array, divided among a row or column"),
                        plane),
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

    private static WorkloadInfo collective(Operation operation) {
        List<WorkloadSetting> settings = new ArrayList<>();
        settings.add(WorkloadSetting.size(operation == Operation.BARRIER ? "0B" : "8B", sizeHelp(operation)));
        if (operation.hasRoot()) {
            settings.add(new WorkloadSetting("root", "0", "the root rank"));
        }
        if (ReductionData.reduces(operation)) {
            settings.add(new WorkloadSetting(
                    ReductionData.DATA, "false", "whether real values are reduced, for a checksum"));
            settings.add(new WorkloadSetting(
                    ReductionData.DATATYPE, ReductionData.DEFAULT_DATATYPE, "their type, such as int32 or double_int"));
            settings.add(new WorkloadSetting(
                    ReductionData.OPERATOR,
                    ReductionData.DEFAULT_OPERATOR,
                    "their operator, such as max, bxor or minloc"));
        }
        return WorkloadInfo.of(operation.label(), description(operation), settings.toArray(new WorkloadSetting[0]));
    }

    private static String description(Operation operation) {
        return switch (operation) {
            case BARRIER -> "No rank leaves before all have entered";
            case BCAST -> "The root's buffer goes to all ranks";
            case REDUCE -> "All ranks' vectors are combined at the root";
            case ALLREDUCE -> "All ranks' vectors are combined on all ranks";
            case GATHER -> "A block from each rank goes to the root";
            case GATHERV -> "A gather of uneven blocks";
            case SCATTER -> "The root has a block for each rank";
            case SCATTERV -> "A scatter of uneven blocks";
            case ALLGATHER -> "A block from each rank goes to all ranks";
            case ALLGATHERV -> "An allgather of uneven blocks";
            case ALLTOALL -> "Each rank has a block for each rank";
            case ALLTOALLV -> "An alltoall of uneven blocks";
            case REDUCE_SCATTER -> "All ranks' vectors are combined, and each rank gets an uneven block";
            case REDUCE_SCATTER_BLOCK -> "All ranks' vectors are combined, and each rank gets an equal block";
            case SCAN -> "Each rank gets the combined vectors of the ranks up to itself";
            case EXSCAN -> "Each rank gets the combined vectors of the ranks before itself";
        };
    }

    private static String sizeHelp(Operation operation) {
        return switch (operation) {
            case BARRIER -> "each message";
            case BCAST -> "the buffer";
            case REDUCE, ALLREDUCE, SCAN, EXSCAN -> "each rank's vector";
            case GATHER, SCATTER, ALLGATHER -> "each rank's block";
            case GATHERV, SCATTERV, ALLGATHERV -> "the mean of the ranks' blocks";
            case ALLTOALL -> "the block from one rank to another";
            case ALLTOALLV -> "the mean block from one rank to another";
            case REDUCE_SCATTER, REDUCE_SCATTER_BLOCK -> "each rank's whole vector, which is divided among the ranks";
        };
    }
}
