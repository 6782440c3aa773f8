package org.rankwarp.prediction;

import java.util.List;
import java.util.Random;

/** Traces that cannot deadlock, with wildcards, tests, probes and many events of one instant. */
final class RandomTrace {
    private static final int ROUNDS = 10;
    private static final List<Integer> SIZES_BYTES = List.of(0, 8, 3000, 70_000, 300_000);

    /** Each takes the source, the destination, the tag and the size. */
    private static final List<String> EXCHANGES = List.of(
            "irecv %1$d %3$d %4$d;send %2$d %3$d %4$d;waitall",
            "irecv -555 %3$d %4$d;Ssend %2$d %3$d %4$d;waitall",
            "isend %2$d %3$d %4$d;recv %1$d %3$d -1;waitall",
            "isend %2$d %3$d %4$d;irecv %1$d %3$d %4$d;test %1$d @ %3$d;test %1$d @ %3$d;waitall",
            "allreduce %4$d 1000",
            "alltoall 600 600");

    private RandomTrace() {}

    static String of(Random random, int ranks) {
        StringBuilder text = new StringBuilder();
        for (int round = 0; round < ROUNDS; round++) {
            String exchange = EXCHANGES.get(random.nextInt(EXCHANGES.size()));
            int sizeBytes = SIZES_BYTES.get(random.nextInt(SIZES_BYTES.size()));
            int distance = 1 + random.nextInt(ranks - 1);
            for (int rank = 0; rank < ranks; rank++) {
                int source = Math.floorMod(rank - distance, ranks);
                String actions = "compute " + 10_000 * random.nextInt(3) + ";"
                        + exchange.formatted(source, (rank + distance) % ranks, round, sizeBytes);
                for (String action :
                        actions.replace("@", Integer.toString(rank)).split(";", -1)) {
                    text.append(rank).append(' ').append(action).append('\n');
                }
            }
        }
        return text.toString();
    }
}
