package org.rankwarp.internal.simulator.result;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import org.rankwarp.Result;
import org.rankwarp.Status;
import org.rankwarp.internal.hardware.network.LinkUse;
import org.rankwarp.internal.hardware.network.packet.PacketStatistics;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernels.KernelUse;
import org.rankwarp.internal.mpi.outcome.Abort;
import org.rankwarp.internal.mpi.outcome.MpiOutcome;
import org.rankwarp.internal.mpi.tool.ToolReport;

/**
 * All that is known after an MPI run.
 *
 * @param slowestNode the node of the slowest rank
 * @param busiestLinks the busiest first; empty on a network without links
 * @param packets null on a network without packets
 * @param dataSum the checksum of a built-in workload's reduced values, if it carried any
 * @param phases null unless the run is of a skeleton
 * @param detail null unless a report was asked for
 * @param solves how often the network shared out its links
 */
public record RunReport(
        RunDescription description,
        Status status,
        MpiOutcome outcome,
        int slowestNode,
        IntToLongFunction rankEndsPs,
        List<LinkUse> busiestLinks,
        @Nullable PacketStatistics packets,
        long lookaheadPs,
        long solves,
        KernelUse kernels,
        OptionalLong dataSum,
        @Nullable PhaseReport phases,
        ToolReport tools,
        @Nullable RunDetail detail,
        RunCost cost)
        implements Result {

    public RunReport with(RunDetail gathered) {
        return new RunReport(
                description,
                status,
                outcome,
                slowestNode,
                rankEndsPs,
                busiestLinks,
                packets,
                lookaheadPs,
                solves,
                kernels,
                dataSum,
                phases,
                tools,
                gathered,
                cost);
    }

    @Override
    public int ranks() {
        return description.ranks();
    }

    @Override
    public long endTimePs() {
        return outcome.endTimePs();
    }

    @Override
    public long rankEndPs(int rank) {
        return rankEndsPs.applyAsLong(rank);
    }

    @Override
    public long messages() {
        return outcome.messages();
    }

    @Override
    public long bytes() {
        return outcome.bytes();
    }

    @Override
    public String digest() {
        long digest = outcome.digest();
        return HexFormat.of()
                .toHexDigits(dataSum.isPresent() ? CounterRandom.bits(digest, dataSum.getAsLong()) : digest);
    }

    @Override
    public Optional<String> dataChecksum() {
        return dataSum.isPresent() ? Optional.of(HexFormat.of().toHexDigits(dataSum.getAsLong())) : Optional.empty();
    }

    @Override
    public List<String> blocked() {
        return status == Status.DEADLOCK ? outcome.blocked() : List.of();
    }

    @Override
    public Optional<String> abortReason() {
        return Optional.ofNullable(outcome.abort()).map(Abort::describe);
    }

    /** Messages without a receive. In a run that was cut short their receives may just not have come yet. */
    public long unreceivedMessages() {
        return status == Status.INTERRUPTED || status == Status.ABORTED ? 0 : outcome.unreceivedMessages();
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(description.warnings());
        warnings.addAll(kernels.notes());
        long unreceived = unreceivedMessages();
        if (unreceived > 0) {
            warnings.add(Quantities.formatCount(unreceived) + (unreceived == 1 ? " message was" : " messages were")
                    + " never received:\n  " + String.join("\n  ", outcome.unreceived()));
        }
        if (status == Status.FINISHED && messages() == 0 && endTimePs() == 0) {
            warnings.add("this run simulated nothing: no rank sent a message or computed");
        }
        return warnings;
    }

    @Override
    public boolean hasCheckerErrors() {
        return tools.hasErrors();
    }

    @Override
    public void writeJson(OutputStream out, boolean perRank) throws IOException {
        ResultDocument.write(this, perRank, out);
    }
}
