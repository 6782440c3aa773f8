package org.rankwarp.internal.cli.terminal;

/** Shows a run's progress on standard error. */
interface ProgressDisplay {
    void show(Progress progress);

    void close();
}
