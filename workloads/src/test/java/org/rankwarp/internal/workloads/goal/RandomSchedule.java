package org.rankwarp.internal.workloads.goal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.rankwarp.internal.mpi.program.GraphProgram;
import org.rankwarp.internal.mpi.program.GraphShape;

/** A random schedule as plain lists, against which a reading of its text is compared. */
record RandomSchedule(List<Rank> ranks) {
    private static final List<String> ODD_LABELS = List.of(
            "send",
            "recv",
            "calc",
            "rank",
            "requires",
            "irequires",
            "Send",
            "num_ranks",
            "tag",
            "b",
            "B",
            "calc5",
            "a_label_longer_than_ten_1",
            "a_label_longer_than_ten_2",
            "abcdefghij",
            "abcdefghijk",
            "Z_________");

    /** An empty label stands for none. The amount is in bytes or nanoseconds. */
    record Operation(String label, byte kind, long amount, int peer, long tag, int cpu, int nic) {}

    record Dependency(int waiting, int awaited, boolean untilDone) {}

    record Rank(List<Operation> operations, List<Dependency> dependencies) {}

    static RandomSchedule of(Random random) {
        int rankCount = 1 + random.nextInt(12);
        List<Rank> ranks = new ArrayList<>();
        for (int rank = 0; rank < rankCount; rank++) {
            boolean repeat = rank > 0 && random.nextInt(3) == 0;
            ranks.add(repeat ? ranks.get(random.nextInt(rank)) : rank(random, rankCount));
        }
        return new RandomSchedule(ranks);
    }

    void assertDescribes(GraphProgram read) {
        List<Operation> all =
                ranks.stream().flatMap(rank -> rank.operations.stream()).toList();
        List<Operation> sends =
                all.stream().filter(op -> op.kind == GraphShape.SEND).toList();
        assertThat(read.rankCount()).isEqualTo(ranks.size());
        assertThat(read.operationCount()).isEqualTo(all.size());
        assertThat(read.messageCount()).isEqualTo(sends.size());
        assertThat(read.largestMessageBytes())
                .isEqualTo(sends.stream().mapToLong(Operation::amount).max().orElse(0));
        assertThat(read.cpuCount())
                .isEqualTo(1 + all.stream().mapToInt(Operation::cpu).max().orElse(0));
        assertThat(read.nicCount())
                .isEqualTo(1 + all.stream().mapToInt(Operation::nic).max().orElse(0));
        for (int rank = 0; rank < ranks.size(); rank++) {
            assertThat(read.shape(rank).operationCount())
                    .isEqualTo(ranks.get(rank).operations.size());
            for (int operation = 0; operation < read.shape(rank).operationCount(); operation++) {
                assertOperation(read, rank, operation);
            }
        }
    }

    private void assertOperation(GraphProgram read, int rank, int index) {
        Operation wanted = ranks.get(rank).operations.get(index);
        GraphShape shape = read.shape(rank);
        long amount = wanted.kind == GraphShape.COMPUTE ? wanted.amount * 1000 : wanted.amount;
        assertThat(new long[] {
                    shape.kind(index),
                    read.amount(rank, index),
                    read.peer(rank, index),
                    read.tag(rank, index),
                    shape.cpu(index),
                    shape.nic(index)
                })
                .containsExactly(wanted.kind, amount, wanted.peer, (int) wanted.tag, wanted.cpu, wanted.nic);
        assertThat(edges(shape, shape.firstStartEdge(index), shape.firstDoneEdge(index)))
                .isEqualTo(waitingFor(rank, index, false));
        assertThat(edges(shape, shape.firstDoneEdge(index), shape.edgeLimit(index)))
                .isEqualTo(waitingFor(rank, index, true));
    }

    private static List<Integer> edges(GraphShape shape, int from, int to) {
        return IntStream.range(from, to).mapToObj(shape::dependent).toList();
    }

    private List<Integer> waitingFor(int rank, int awaited, boolean untilDone) {
        return ranks.get(rank).dependencies.stream()
                .filter(dependency -> dependency.awaited == awaited && dependency.untilDone == untilDone)
                .map(Dependency::waiting)
                .toList();
    }

    private static Rank rank(Random random, int rankCount) {
        List<Operation> operations = new ArrayList<>();
        List<Integer> nameable = new ArrayList<>();
        int count = random.nextInt(14);
        for (int i = 0; i < count; i++) {
            String label = switch (random.nextInt(4)) {
                case 0 -> "";
                case 1 -> "l" + random.nextInt(20);
                default -> ODD_LABELS.get(random.nextInt(ODD_LABELS.size()));
            };
            if (!label.isEmpty() && operations.stream().noneMatch(earlier -> earlier.label.equals(label))) {
                nameable.add(i);
            }
            operations.add(operation(random, label, rankCount));
        }
        // Waiting only for what comes earlier in some order rules out cycles.
        Collections.shuffle(nameable, random);
        List<Dependency> dependencies = new ArrayList<>();
        for (int i = nameable.size() < 2 ? 0 : random.nextInt(20); i > 0; i--) {
            int later = random.nextInt(1, nameable.size());
            dependencies.add(
                    new Dependency(nameable.get(later), nameable.get(random.nextInt(later)), random.nextBoolean()));
        }
        return new Rank(operations, dependencies);
    }

    private static Operation operation(Random random, String label, int rankCount) {
        byte kind = (byte) random.nextInt(3);
        int cpu = (int) upTo(random, 255);
        if (kind == GraphShape.COMPUTE) {
            return new Operation(label, kind, upTo(random, Long.MAX_VALUE / 1000), 0, 0, cpu, 0);
        }
        int peer = random.nextInt(kind == GraphShape.RECEIVE ? -1 : 0, rankCount);
        long tag = random.nextInt(5) == 0 ? -1 : upTo(random, (1L << 32) - 2);
        return new Operation(label, kind, upTo(random, Long.MAX_VALUE), peer, tag, cpu, (int) upTo(random, 255));
    }

    private static long upTo(Random random, long max) {
        return switch (random.nextInt(8)) {
            case 0 -> max;
            case 1, 2, 3 -> 0;
            default -> random.nextLong(max) >>> random.nextInt(64 - Long.numberOfLeadingZeros(max));
        };
    }
}
