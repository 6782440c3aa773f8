package org.rankwarp.internal.simulator.log;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.log.Selection;
import org.rankwarp.internal.kernel.time.Time;

/**
 * The settings under {@code log}.
 *
 * @param keepsEvents false for checkpoints alone
 * @param given what is kept in the log, for those who read or resume it
 */
public record LogChoice(Path folder, long checkpointEveryNs, boolean keepsEvents, Selection selection, Setting given) {
    public static final String LOG = "log";

    private static final Pattern RANGE = Pattern.compile("\\s*(\\d{1,10})\\s*(?:-\\s*(\\d{1,10})\\s*)?");

    /** Null if the run keeps no log. */
    public static @Nullable LogChoice read(Setting run) {
        Setting log = run.get(LOG);
        if (!log.isPresent()) {
            return null;
        }
        log.requireKnownKeys("folder", "checkpoint_every", "events", "ranks", "from", "until");
        if (!log.get("folder").isPresent()) {
            throw log.get(log.keys().getFirst()).error("this is a setting of a log; name its folder with --log");
        }
        if (!Object.class.getModule().isExported("jdk.internal.module", LogChoice.class.getModule())) {
            throw log.get("folder")
                    .error("logs need a JVM that was started with"
                            + " --add-exports java.base/jdk.internal.module=ALL-UNNAMED");
        }
        return of(log.get("folder").path(), log.without("folder"));
    }

    static LogChoice of(Path folder, Setting log) {
        boolean keepsEvents = log.get("events").orElse("true").flag();
        for (String filter : List.of("ranks", "from", "until")) {
            if (!keepsEvents && log.get(filter).isPresent()) {
                throw log.get(filter).error("this selects events, but log.events is false");
            }
        }
        long everyNs = log.get("checkpoint_every").orElse("5min").timePs() / Time.PS_PER_NS;
        return new LogChoice(folder, everyNs, keepsEvents, selectionOf(log), log);
    }

    /** Reads the keys {@code ranks}, {@code from} and {@code until}. Both times are included. */
    public static Selection selectionOf(Setting filter) {
        long fromPs = filter.get("from").isPresent() ? filter.get("from").timePs() : 0;
        long untilPs = filter.get("until").isPresent() ? filter.get("until").timePs() : Time.NEVER;
        if (untilPs < fromPs) {
            throw filter.get("until")
                    .error("expected a time no earlier than "
                            + filter.get("from").text());
        }
        Setting ranks = filter.get("ranks");
        long[] ranges = ranks.isPresent() ? rangesOf(ranks) : Selection.ALL.actorRanges();
        return new Selection(fromPs, Time.plusOrNever(untilPs, 1), ranges);
    }

    /** Refuses ranks that the run does not have, since the log would be empty. */
    public static void requireRanksBelow(Setting filter, int rankCount) {
        Setting ranks = filter.get("ranks");
        long[] ranges = ranks.isPresent() ? rangesOf(ranks) : new long[0];
        for (long rank : ranges) {
            if (rank >= rankCount) {
                throw ranks.error("the run has ranks 0 to " + (rankCount - 1) + ", but not " + rank);
            }
        }
    }

    private static long[] rangesOf(Setting ranks) {
        List<long[]> ranges = new ArrayList<>();
        for (Setting item : ranks.isList() ? ranks.items() : List.of(ranks)) {
            for (String part : item.text().split(",", -1)) {
                Matcher range = RANGE.matcher(part);
                long first = range.matches() ? Long.parseLong(range.group(1)) : -1;
                long last = first < 0 || range.group(2) == null ? first : Long.parseLong(range.group(2));
                if (first < 0 || last < first) {
                    throw item.error("expected ranks such as 7 or 0-3,64, but found '" + part + "'");
                }
                ranges.add(new long[] {first, last});
            }
        }
        if (ranges.isEmpty()) {
            throw ranks.error("expected at least one rank");
        }
        return ranges.stream()
                .sorted(Arrays::compare)
                .flatMapToLong(Arrays::stream)
                .toArray();
    }
}
