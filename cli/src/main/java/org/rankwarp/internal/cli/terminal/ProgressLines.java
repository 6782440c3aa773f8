package org.rankwarp.internal.cli.terminal;

import java.io.PrintStream;

/** Progress for a log file: a plain line now and then, ever more seldom so that a long job's log stays short. */
final class ProgressLines implements ProgressDisplay {
    private static final double SHORTEST_PAUSE_S = 5;
    private static final double LONGEST_PAUSE_S = 600;

    private final PrintStream err;
    private double nextS = SHORTEST_PAUSE_S;

    ProgressLines(PrintStream err) {
        this.err = err;
    }

    @Override
    public void show(Progress progress) {
        if (progress.elapsedS() >= nextS && progress.fraction() < 1) {
            err.println("rankwarp: " + progress.line());
            nextS = progress.elapsedS() + Math.clamp(progress.elapsedS() / 4, SHORTEST_PAUSE_S, LONGEST_PAUSE_S);
        }
    }

    @Override
    public void close() {
        err.flush();
    }
}
