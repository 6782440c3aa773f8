package org.rankwarp.internal.mpi.narration;

import static org.rankwarp.internal.mpi.narration.MpiNarrator.AMOUNT;
import static org.rankwarp.internal.mpi.narration.MpiNarrator.CONTEXT;
import static org.rankwarp.internal.mpi.narration.MpiNarrator.HAPPENING;
import static org.rankwarp.internal.mpi.narration.MpiNarrator.NONE;
import static org.rankwarp.internal.mpi.narration.MpiNarrator.PACKET;
import static org.rankwarp.internal.mpi.narration.MpiNarrator.PEER;
import static org.rankwarp.internal.mpi.narration.MpiNarrator.SOURCE_OR_LINK;
import static org.rankwarp.internal.mpi.narration.MpiNarrator.TAG;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.kernel.log.Narrator;
import org.rankwarp.internal.mpi.collective.CollectiveTag;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.program.Workload;

/**
 * Words for narrated events.
 *
 * @param collectives the workload's names of its contexts from 1 on; a program's collectives are named by their tags
 */
public record EventTexts(List<String> collectives) {
    public static final String CSV_HEADER =
            "time_ps,rank,event,peer,bytes,duration_ps,tag,collective,source,link,packet";

    private static final int DIGITS_BELOW_MICROSECONDS = 6;

    /** Exact, so that two events a picosecond apart read differently. */
    public static String time(long ps) {
        return BigDecimal.valueOf(ps, DIGITS_BELOW_MICROSECONDS).toPlainString() + " us";
    }

    public String sentence(long[] event) {
        Happening happening = happeningOf(event);
        StringBuilder text = new StringBuilder(time(event[Narrator.TIME])).append("  ");
        if (event[Narrator.ACTOR] != NONE) {
            text.append("rank ").append(event[Narrator.ACTOR]).append(' ');
        }
        text.append(happening.verb());
        if (happening.hasDuration()) {
            text.append(" for ").append(time(event[AMOUNT]));
        } else if (happening.hasBytes()) {
            text.append(' ').append(event[AMOUNT]).append(" B");
        }
        if (!happening.preposition().isEmpty()) {
            text.append(' ').append(happening.preposition()).append(' ').append(rank(event[PEER]));
        }
        if (happening == Happening.SENDRECV) {
            text.append(" and posts a receive from ").append(rank(event[SOURCE_OR_LINK]));
        }
        if (happening.hasLink()) {
            text.append(", link ").append(event[SOURCE_OR_LINK]);
            text.append(event[PACKET] == NONE ? "" : ", packet " + event[PACKET]);
        }
        if (event[CONTEXT] != NONE) {
            String tag = event[TAG] == Entry.ANY ? ", any tag" : ", tag " + event[TAG];
            text.append(
                    isPointToPoint(event)
                            ? tag
                            : ", in " + Objects.requireNonNullElse(collective(event), "a collective of the library's"));
        }
        return text.toString();
    }

    /** What does not apply is empty, and a wildcard is {@code any}. No cell holds text of the user's. */
    public String csv(long[] event) {
        Happening happening = happeningOf(event);
        return String.join(
                ",",
                Long.toString(event[Narrator.TIME]),
                cell(event[Narrator.ACTOR] != NONE, event[Narrator.ACTOR]),
                happening.label(),
                cell(!happening.preposition().isEmpty(), event[PEER]),
                cell(happening.hasBytes(), event[AMOUNT]),
                cell(happening.hasDuration(), event[AMOUNT]),
                cell(isPointToPoint(event), event[TAG]),
                event[CONTEXT] <= 0 || isPointToPoint(event)
                        ? ""
                        : Objects.requireNonNullElse(collective(event), "library"),
                cell(happening == Happening.SENDRECV, event[SOURCE_OR_LINK]),
                cell(happening.hasLink(), event[SOURCE_OR_LINK]),
                cell(event[PACKET] != NONE, event[PACKET]));
    }

    private boolean isPointToPoint(long[] event) {
        return event[CONTEXT] == 0 || (event[CONTEXT] > 0 && Workload.POINT_TO_POINT.equals(collective(event)));
    }

    private @Nullable String collective(long[] event) {
        long context = event[CONTEXT];
        return context > 0 && context <= collectives.size()
                ? collectives.get((int) context - 1)
                : CollectiveTag.nameOf((int) event[TAG]);
    }

    private static Happening happeningOf(long[] event) {
        return Happening.withCode(event[HAPPENING])
                .orElseThrow(() -> new InputException("the log has events of kind " + event[HAPPENING]
                        + ", which this version of rankwarp does not know"));
    }

    private static String rank(long rank) {
        return rank == Entry.ANY ? "any rank" : "rank " + rank;
    }

    private static String cell(boolean applies, long value) {
        return !applies ? "" : value == Entry.ANY ? "any" : Long.toString(value);
    }
}
