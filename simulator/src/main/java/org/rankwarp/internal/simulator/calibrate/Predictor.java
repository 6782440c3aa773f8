package org.rankwarp.internal.simulator.calibrate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.Status;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.simulator.calibrate.measured.Measurement;
import org.rankwarp.internal.simulator.calibrate.measured.Trial;
import org.rankwarp.internal.simulator.result.RunReport;
import org.rankwarp.internal.simulator.run.PreparedRun;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** Simulates what a benchmark ran, and gives the figure that it would print. Not thread-safe. */
public final class Predictor {
    private static final String ORIGIN = "calibrate";
    private static final int TRIAL_DIGITS = 10;
    private static final int FEWEST_RANKS_FOR_THREADS = 4096;
    private static final long REPLY_BYTES = 4;

    private record Run(Trial trial, Candidate candidate) {}

    private final RunSettings base;
    private final Map<Run, Double> timesPs = new HashMap<>();

    /** {@code base} names the machine, and may hold any other setting of a run but the workload and its ranks. */
    public Predictor(RunSettings base) {
        this.base = base;
    }

    /** On the machine as it is. */
    public double timePs(Measurement row) {
        return simulate(row, null);
    }

    double[] timesPs(List<Measurement> rows, Candidate candidate) {
        return rows.stream().mapToDouble(row -> timePs(row, candidate)).toArray();
    }

    private double timePs(Measurement row, Candidate candidate) {
        Candidate felt = feltBy(row.trial(), candidate);
        return timesPs.computeIfAbsent(new Run(row.trial(), felt), _ -> simulate(row, felt));
    }

    /** Without what cannot change the trial, so that most candidates cost no new simulation. */
    private static Candidate feltBy(Trial trial, Candidate candidate) {
        Candidate felt = candidate.only(
                parameter -> trial.reduces() || !parameter.family().isOfReductions());
        long sizeBytes = trial.sizeBytes();
        if (trial.isStream()) {
            return felt.atOnly(Math.min(sizeBytes, REPLY_BYTES), Math.max(sizeBytes, REPLY_BYTES));
        }
        if (!trial.isCollective()
                || (trial.benchmark().equals("allreduce") && trial.algorithm().equals("recursive-doubling"))) {
            return felt.within(sizeBytes, sizeBytes);
        }
        // Gathers and their like send many blocks at once, and the others at most the size, rounded up to whole blocks.
        return trial.benchmark().matches("gather|scatter|allgather|alltoall")
                ? felt
                : felt.within(0, sizeBytes + Math.max(REPLY_BYTES, trial.ranks()));
    }

    private double simulate(Measurement row, @Nullable Candidate candidate) {
        Trial trial = row.trial();
        RunSettings run = base.withText("ranks", Integer.toString(trial.ranks()), ORIGIN)
                .withText("ranks_per_node", Integer.toString(trial.ranksPerNode()), ORIGIN);
        if (trial.ranks() < FEWEST_RANKS_FOR_THREADS) {
            run = run.withText("threads", "1", ORIGIN).withText("backend", "scalar", ORIGIN);
        }
        if (!trial.shape().isEmpty()) {
            run = run.withText("placement.shape", trial.shape(), ORIGIN);
        }
        if (!trial.algorithm().isEmpty()) {
            run = run.withText("collectives." + trial.benchmark(), trial.algorithm(), ORIGIN);
        }
        if (candidate != null) {
            run = run.withText(Candidate.EAGER_LIMIT, candidate.eagerLimitBytes() + "B", ORIGIN);
            run = Candidate.replacing(run, candidate.settings(TRIAL_DIGITS), ORIGIN);
        }
        try {
            return trial.isStream() || (trial.isPaired() && trial.ranks() > 2)
                    ? inPairs(trial, run)
                    : builtIn(trial, run);
        } catch (InputException e) {
            String problem = String.valueOf(e.getMessage());
            throw new InputException(row.origin() + ": " + problem.replaceFirst("^" + ORIGIN + ": ", ""), e);
        }
    }

    private static double builtIn(Trial trial, RunSettings run) {
        String workload = trial.benchmark().equals(Trial.SENDRECV) ? "shift" : trial.benchmark();
        RunReport report = finish(run.withText("workload.name", workload, ORIGIN)
                .withText("workload.size", trial.sizeBytes() + "B", ORIGIN));
        if (trial.meanOfRanks()) {
            return meanEndPs(report, trial.ranks());
        }
        return report.endTimePs() / (trial.isPaired() ? 2.0 : 1.0);
    }

    /** No built-in workload keeps a window of sends open, so these run as a GOAL schedule. */
    private static double inPairs(Trial trial, RunSettings run) {
        try {
            Path schedule = Files.createTempFile("rankwarp-calibrate", ".goal");
            try {
                Files.writeString(schedule, pairSchedule(trial));
                RunReport report =
                        finish(run.overriddenBy(RunSettings.empty().withText("goal", schedule.toString(), ORIGIN)));
                return meanEndPs(report, trial.ranks() / 2) / (trial.isStream() ? 1 : 2);
            } finally {
                Files.delete(schedule);
            }
        } catch (IOException e) {
            throw new InputException("a temporary file cannot be written: " + e.getMessage(), e);
        }
    }

    private static String pairSchedule(Trial trial) {
        int pairs = trial.ranks() / 2;
        boolean bothWays = trial.benchmark().equals(Trial.BIBANDWIDTH);
        long replyBytes = trial.isStream() ? REPLY_BYTES : trial.sizeBytes();
        StringBuilder text = new StringBuilder("num_ranks " + trial.ranks() + "\n");
        for (int rank = 0; rank < trial.ranks(); rank++) {
            boolean leads = rank < pairs;
            int peer = leads ? rank + pairs : rank - pairs;
            text.append("rank " + rank + " {\n");
            if (!bothWays) {
                text.append("reply: " + (leads ? "recv " : "send ") + replyBytes + (leads ? "b from " : "b to ") + peer
                        + " tag 1\n");
            }
            for (int message = 0; message < trial.window() && (bothWays || !leads); message++) {
                text.append("r" + message + ": recv " + trial.sizeBytes() + "b from " + peer + " tag 0\n");
                text.append(bothWays ? "" : "reply requires r" + message + "\n");
            }
            for (int message = 0; message < trial.window() && (bothWays || leads); message++) {
                text.append("s" + message + ": send " + trial.sizeBytes() + "b to " + peer + " tag 0\n");
            }
            text.append("}\n");
        }
        return text.toString();
    }

    private static RunReport finish(RunSettings run) {
        RunReport report = PreparedRun.of(run).run((_, _, _) -> true, true, System.nanoTime());
        if (report.status() != Status.FINISHED) {
            throw new InputException("the simulation of this row did not finish: " + report.status());
        }
        return report;
    }

    private static double meanEndPs(RunReport report, int firstRanks) {
        return IntStream.range(0, firstRanks).mapToDouble(report::rankEndPs).sum() / firstRanks;
    }
}
