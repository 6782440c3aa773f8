package org.rankwarp.internal.simulator.log;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.log.EventSet;
import org.rankwarp.internal.kernel.log.Selection;
import org.rankwarp.internal.mpi.narration.EventTexts;
import org.rankwarp.internal.simulator.run.Limits;

/** Lists a log's events in the order of time and rank. */
public final class LogListing {
    private LogListing() {}

    /**
     * Reads only the batches that can hold what is asked for.
     *
     * @param filter has the keys {@code ranks}, {@code from} and {@code until}, or some of them
     * @param lines takes each line, and returns false if it wants no more
     * @return what the user should know about gaps in the listing
     */
    public static List<String> list(Path folder, Setting filter, boolean asCsv, Predicate<String> lines) {
        return Limits.within(() -> {
            Selection asked = LogChoice.selectionOf(filter);
            StoredLog log = new StoredLog(folder);
            log.requireEvents();
            if (!log.manifest.settings().get("spare_ranks").isPresent()) {
                LogChoice.requireRanksBelow(filter, log.manifest.ranks());
            }

            long count = 0;
            boolean wanted = !asCsv || lines.test(EventTexts.CSV_HEADER);
            try (EventSet events = log.events(true)) {
                for (Iterator<long[]> next = events.inOrder(asked); wanted && next.hasNext(); count++) {
                    wanted = lines.test(log.describe(next.next(), asCsv));
                }
            }
            return notes(log, asked, count);
        });
    }

    private static List<String> notes(StoredLog log, Selection asked, long count) {
        List<String> notes = new ArrayList<>();
        if (count == 0) {
            notes.add("the log holds no such events");
        }
        Setting kept = log.manifest.log().only("ranks", "from", "until");
        if (!kept.keys().isEmpty()) {
            notes.add("the log was limited to " + kept.toPlain());
        }
        if (log.progress.ending() == null && log.progress.beforePs() < asked.beforePs()) {
            notes.add("the run has not ended, so events from " + EventTexts.time(log.progress.beforePs())
                    + " on may be missing");
        }
        return notes;
    }
}
