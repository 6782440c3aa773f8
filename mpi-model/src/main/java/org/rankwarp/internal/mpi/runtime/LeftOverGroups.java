package org.rankwarp.internal.mpi.runtime;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.mpi.matching.Entry;
import org.rankwarp.internal.mpi.program.Workload;

/** Operations that never found their match, grouped by kind, tag and communicator, so that a million fill a screen. */
final class LeftOverGroups {
    private static final int MOST_GROUPS = 11;

    /** Up to so many operations are each given a line, since a small deadlock is best read in full. */
    private static final int MOST_LISTED_SINGLY = MOST_GROUPS;

    private static final int EXAMPLES = 3;

    private final int rankCount;
    private final Workload workload;
    private final Map<Key, Group> groups = new LinkedHashMap<>();
    private final List<Group> singles = new ArrayList<>();
    private long total;
    private long ungrouped;

    enum Kind {
        RECEIVE("waits to receive from", "wait to receive from"),
        SEND("waits to send to", "wait to send to"),
        UNRECEIVED("sent to", "sent to");

        private final String ofOne;
        private final String ofMany;

        Kind(String ofOne, String ofMany) {
            this.ofOne = ofOne;
            this.ofMany = ofMany;
        }
    }

    private record Key(Kind kind, int tag, int context) {}

    LeftOverGroups(Workload workload) {
        this.rankCount = workload.rankCount();
        this.workload = workload;
    }

    void add(Kind kind, int rank, int peer, int tag, int context) {
        Key key = new Key(kind, tag, context);
        if (++total <= MOST_LISTED_SINGLY) {
            singles.add(new Group(key, rank, peer).add(rank, peer));
        }
        if (groups.size() < MOST_GROUPS || groups.containsKey(key)) {
            groups.computeIfAbsent(key, _ -> new Group(key, rank, peer)).add(rank, peer);
        } else {
            ungrouped++;
        }
    }

    List<String> describe() {
        List<String> lines = new ArrayList<>();
        List<Group> shown = total <= MOST_LISTED_SINGLY ? singles : new ArrayList<>(groups.values());
        // Every run comes here, and the start cache cannot hold what Comparator's factories make.
        shown.sort((one, other) -> Integer.compare(one.ranks.nextSetBit(0), other.ranks.nextSetBit(0)));
        shown.forEach(group -> lines.add(group.describe()));
        if (ungrouped > 0) {
            lines.add("and " + Quantities.formatCount(ungrouped) + " more, with other tags or communicators");
        }
        return List.copyOf(lines);
    }

    private final class Group {
        private final Key key;
        private final int firstPeer;
        private final int firstOffset;
        private final BitSet ranks = new BitSet();
        private final List<String> examples = new ArrayList<>();
        private boolean onePeer = true;
        private boolean oneOffset = true;
        private long operations;

        Group(Key key, int firstRank, int firstPeer) {
            this.key = key;
            this.firstPeer = firstPeer;
            this.firstOffset = Math.floorMod(firstPeer - firstRank, rankCount);
        }

        Group add(int rank, int peer) {
            ranks.set(rank);
            operations++;
            onePeer &= peer == firstPeer;
            oneOffset &= peer != Entry.ANY && Math.floorMod(peer - rank, rankCount) == firstOffset;
            if (examples.size() < EXAMPLES) {
                examples.add(
                        rank + (key.kind() == Kind.RECEIVE ? " from " : " to ") + (peer == Entry.ANY ? "any" : peer));
            }
            return this;
        }

        String describe() {
            int count = ranks.cardinality();
            String who = count == 1
                    ? "rank " + ranks.nextSetBit(0) + " " + key.kind().ofOne
                    : Quantities.formatCount(count) + " ranks (" + rankRanges() + ") " + key.kind().ofMany;
            String repeats = operations > count ? " (" + Quantities.formatCount(operations) + " messages)" : "";
            return who + " " + peers() + ", " + setting() + repeats;
        }

        private String peers() {
            if (onePeer) {
                return firstPeer == Entry.ANY ? "any rank" : "rank " + firstPeer;
            }
            String sample = "(" + String.join(", ", examples) + ", ...)";
            if (!oneOffset) {
                return "various ranks " + sample;
            }
            boolean forward = firstOffset <= rankCount / 2;
            return "their own rank " + (forward ? "+ " + firstOffset : "- " + (rankCount - firstOffset)) + " " + sample;
        }

        private String setting() {
            String tag = key.tag() == Entry.ANY ? "any tag" : "tag " + Integer.toUnsignedString(key.tag());
            return workload.describeContext(key.context(), tag);
        }

        private String rankRanges() {
            List<String> ranges = new ArrayList<>();
            int first = ranks.nextSetBit(0);
            while (first >= 0 && ranges.size() < EXAMPLES) {
                int last = ranks.nextClearBit(first) - 1;
                ranges.add(first == last ? Integer.toString(first) : first + "-" + last);
                first = ranks.nextSetBit(last + 1);
            }
            return String.join(", ", ranges) + (first >= 0 ? ", ..." : "");
        }
    }
}
