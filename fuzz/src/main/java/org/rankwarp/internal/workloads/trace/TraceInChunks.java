package org.rankwarp.internal.workloads.trace;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.hardware.node.EqualProcessors;
import org.rankwarp.internal.hardware.placement.Placements;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;
import org.rankwarp.internal.kernel.time.LimitException;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.program.Call;
import org.rankwarp.internal.mpi.program.CallProgram;

/** Lets the fuzzer cut a small trace as the reader cuts a large one. It lies in the reader's package for that. */
public final class TraceInChunks {
    private TraceInChunks() {}

    /** All calls with their lines, or the message of the trace's refusal. */
    public static List<?> read(Path file, int threads, int chunkBytes) {
        try (WorkerTeam team = new WorkerTeam(threads)) {
            Trace trace = TraceFile.read(file, team, new PageStore(Long.MAX_VALUE, file), chunkBytes);
            return callsOf(trace.place(
                    Placements.block(trace.rankCount(), 1),
                    new EqualProcessors(1, 1e9),
                    new CallProgram.Polling(0, 0, false),
                    CollectiveChoices.readOverSimGrid(Setting.empty())));
        } catch (InputException | LimitException refusal) {
            return List.of(String.valueOf(refusal.getMessage()));
        }
    }

    private static List<Object> callsOf(TraceProgram program) {
        List<Object> all = new ArrayList<>();
        CallProgram.Reader reader = program.newReader();
        for (int rank = 0; rank < program.rankCount(); rank++) {
            long cursor = program.firstCursor(rank);
            while (true) {
                Call call = new Call();
                long next = reader.read(rank, cursor, call);
                if (call.kind == Call.Kind.END) {
                    break;
                }
                all.add(List.of(program.place(rank, cursor), call.kind, call.source, call.destination, call.tag));
                all.add(List.of(call.sizeBytes, call.capacityBytes, call.durationPs, call.collectiveIndex));
                all.add(List.of(call.synchronous, call.probesFirst));
                cursor = next;
            }
        }
        return all;
    }
}
