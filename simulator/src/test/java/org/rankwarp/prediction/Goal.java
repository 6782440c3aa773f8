package org.rankwarp.prediction;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankwarp.Settings;

/** A GOAL schedule under construction. */
final class Goal {
    static final int ANY = -1;

    /** In the order in which simultaneous operations start. */
    enum Kind {
        SEND,
        RECV,
        CALC
    }

    /** {@code amount} is bytes, or nanoseconds of computation. */
    record Op(int id, int rank, Kind kind, long amount, int peer, int tag, int cpu, int nic) {
        String line() {
            String options = " tag " + tag + " cpu " + cpu + " nic " + nic;
            return "l" + id + ": "
                    + switch (kind) {
                        case SEND -> "send " + amount + "b to " + peer + options;
                        case RECV -> "recv " + amount + "b from " + peer + options;
                        case CALC -> "calc " + amount + " cpu " + cpu;
                    };
        }
    }

    record Dependency(Op waiter, Op awaited, boolean onStart) {
        String line() {
            return "l" + waiter.id() + (onStart ? " irequires l" : " requires l") + awaited.id();
        }
    }

    final int ranks;
    final List<Op> ops = new ArrayList<>();
    final List<Dependency> dependencies = new ArrayList<>();

    Goal(int ranks) {
        this.ranks = ranks;
    }

    Op add(int rank, Kind kind, long amount, int peer, int tag, int cpu, int nic) {
        ops.add(new Op(ops.size(), rank, kind, amount, peer, tag, cpu, nic));
        return ops.getLast();
    }

    Op send(int rank, int peer, long sizeBytes, int tag) {
        return add(rank, Kind.SEND, sizeBytes, peer, tag, 0, 0);
    }

    Op receive(int rank, int peer, long sizeBytes, int tag) {
        return add(rank, Kind.RECV, sizeBytes, peer, tag, 0, 0);
    }

    Op calc(int rank, long durationNs) {
        return add(rank, Kind.CALC, durationNs, 0, 0, 0, 0);
    }

    /** Adds a send and its receive, which both start at once. */
    Goal message(int from, int to, long sizeBytes) {
        send(from, to, sizeBytes, 0);
        receive(to, from, sizeBytes, 0);
        return this;
    }

    Op after(List<Op> awaited, Op waiter) {
        awaited.forEach(op -> dependencies.add(new Dependency(waiter, op, false)));
        return waiter;
    }

    Op after(Op awaited, Op waiter) {
        return after(List.of(awaited), waiter);
    }

    /** Writes the schedule into the folder, and returns settings that name it. */
    Settings settings(Settings base, Path folder) {
        List<StringBuilder> blocks =
                Stream.generate(StringBuilder::new).limit(ranks).toList();
        ops.forEach(op -> blocks.get(op.rank()).append(op.line()).append('\n'));
        dependencies.forEach(
                edge -> blocks.get(edge.waiter().rank()).append(edge.line()).append('\n'));
        String text = IntStream.range(0, ranks)
                .mapToObj(rank -> "rank " + rank + " {\n" + blocks.get(rank) + "}\n")
                .collect(Collectors.joining("", "num_ranks " + ranks + "\n", ""));
        return base.with("goal", Runs.write(folder, ".goal", text));
    }
}
