package org.rankwarp.internal.cli.terminal;

import java.io.PrintStream;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.rankwarp.internal.input.Quantities;

/** Progress for a screen: one line, redrawn in place and wiped at the end. Only this class loads the bar's library. */
final class Bar implements ProgressDisplay {
    private static final int STEPS = 100;
    private static final int COLUMNS = 79;
    private static final int REDRAW_MILLIS = 200;

    private final PrintStream err;
    private final ProgressBar bar;
    private boolean wiped;

    Bar(PrintStream err, Duration elapsed) {
        this.err = err;
        bar = new ProgressBarBuilder()
                .setInitialMax(STEPS)
                .startsFrom(0, elapsed)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .continuousUpdate()
                .hideEta()
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, COLUMNS))
                .build();
    }

    @Override
    public void show(Progress progress) {
        bar.stepTo((long) (STEPS * progress.fraction()));
        // A message of one width keeps the bar from jumping about.
        bar.setExtraMessage(
                String.format("%-22s at %-8s", progress.timeLeft(), Quantities.formatTime(progress.simulatedPs())));
    }

    @Override
    public void close() {
        bar.close();
        wipe();
    }

    /** The library draws from a thread of its own, which may come late. */
    private synchronized void draw(String line) {
        if (!wiped) {
            err.print("\r" + line);
            err.flush();
        }
    }

    private synchronized void wipe() {
        wiped = true;
        err.print("\r" + " ".repeat(COLUMNS) + "\r");
        err.flush();
    }
}
