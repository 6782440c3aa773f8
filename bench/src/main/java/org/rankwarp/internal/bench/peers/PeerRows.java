package org.rankwarp.internal.bench.peers;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;
import org.rankwarp.internal.input.Setting;

/** The comparisons by name. A row is a kind and a size, such as {@code halo3d-1024}; only some sizes have targets. */
public final class PeerRows {
    /** All but permutation-4096, on which SimGrid spends some twenty minutes. */
    public static final List<String> USUAL = List.of(
            "allreduce-65536",
            "allreduce-" + LogGopSim.ALLREDUCE_RANKS,
            "goal-" + LogGopSim.HALO_RANKS,
            "phold-1024",
            "phold-" + Ross.MEDIUM_LPS,
            "phold-" + Ross.LARGE_LPS,
            "halo3d-1024",
            "halo3d-4096",
            "alltoall-1024",
            "permutation-1024",
            "capacity-" + Extremes.MOST_RANKS,
            "startup");

    public static final List<String> PEERS = List.of("loggopsim", "ross", "simgrid");

    private static final Pattern ROW =
            Pattern.compile("(allreduce|goal|phold|halo3d|alltoall|permutation|capacity)-([0-9].*)");
    private static final int LARGEST_SIZE = 1 << 30;

    private PeerRows() {}

    /** The rows that a word stands for: itself, the usual ones of a kind or a peer, or none. */
    public static List<String> named(String word) {
        Matcher row = ROW.matcher(word);
        if (row.matches()) {
            return List.of(row.group(1) + "-" + size(row));
        }
        String kinds = switch (word) {
            case "peers" -> ".*";
            case "loggopsim" -> "allreduce|goal";
            case "ross" -> "phold";
            case "simgrid" -> "halo3d|alltoall|permutation";
            default -> Pattern.quote(word);
        };
        return USUAL.stream()
                .filter(name -> name.matches("(" + kinds + ")(-.*)?"))
                .toList();
    }

    /** Runs one of the rows that {@link #named} returns. */
    public static void run(String name, Workshop shop, Scoreboard board) {
        Matcher row = ROW.matcher(name);
        if (!row.matches()) {
            new Extremes(shop, board).startUp();
            return;
        }
        int size = size(row);
        switch (row.group(1)) {
            case "allreduce" -> new LogGopSim(shop, board).allreduce(size);
            case "goal" -> new LogGopSim(shop, board).halo(size);
            case "phold" -> new Ross(shop, board, size).compare();
            case "capacity" -> new Extremes(shop, board).capacity(size);
            default -> new SimGrid(shop, board).replay(row.group(1), size);
        }
    }

    private static int size(Matcher row) {
        Setting given = Setting.ofText("size", row.group(2), row.group()).get("size");
        int size = (int) given.count(2, LARGEST_SIZE);
        if (row.group(1).equals("allreduce") && Integer.bitCount(size) != 1) {
            throw given.error("expected a power of two");
        }
        if (row.group(1).equals("phold") && size % 2 != 0) {
            throw given.error("expected an even number, since two processes share the LPs");
        }
        return size;
    }
}
