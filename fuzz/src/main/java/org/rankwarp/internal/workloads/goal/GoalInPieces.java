package org.rankwarp.internal.workloads.goal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.mpi.program.GraphShape;

/** Lets the fuzzer cut a small schedule as the reader cuts a large one. It lies in the reader's package for that. */
public final class GoalInPieces {
    private GoalInPieces() {}

    /** All that the schedule holds, or the message of its refusal. */
    public static List<?> read(Path file, int threads, int pieceBytes, boolean takesShortWays) {
        try (WorkerTeam team = new WorkerTeam(threads)) {
            GoalSchedule schedule = GoalFile.read(file, team, pieceBytes, null, takesShortWays);
            List<Object> all = new ArrayList<>(List.of(schedule.messageCount(), schedule.contentHash()));
            for (int rank = 0; rank < schedule.rankCount(); rank++) {
                GraphShape shape = schedule.shape(rank);
                for (int at = 0; at < shape.operationCount(); at++) {
                    all.add(List.of(rank, schedule.peer(rank, at), schedule.tag(rank, at), schedule.amount(rank, at)));
                    all.add(List.of(shape.kind(at), shape.cpu(at), shape.nic(at), shape.firstDoneEdge(at)));
                    for (int edge = shape.firstStartEdge(at); edge < shape.edgeLimit(at); edge++) {
                        all.add(shape.dependent(edge));
                    }
                }
            }
            return all;
        } catch (InputException refusal) {
            return List.of(String.valueOf(refusal.getMessage()));
        }
    }
}
