package org.rankwarp.prediction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.rankwarp.Status;

/**
 * The LogGOPS model to the letter: one priority queue, plain lists, and events that are put back while a clock is busy.
 */
final class NaiveLogGops {
    private static final int MOST_UNITS = 4;

    private enum Type {
        OPERATION,
        MESSAGE,
        ACK
    }

    /** The operation of a message or an ack is the send. */
    private record Event(long timePs, long born, long parentBorn, int creator, long counter, Type type, Goal.Op op) {
        int rank() {
            return type == Type.MESSAGE ? op.peer() : op.rank();
        }
    }

    private record Unexpected(Goal.Op send, long paidPs) {}

    private static final class Rank {
        final long[] cpu = new long[MOST_UNITS];
        final long[] tx = new long[MOST_UNITS];
        final long[] rx = new long[MOST_UNITS];
        final List<Goal.Op> posted = new ArrayList<>();
        final List<Unexpected> unexpected = new ArrayList<>();
        long counter;
    }

    private final Goal goal;
    private final LogGopsParameters parameters;
    private final List<Rank> ranks;
    private final int[] unmet;
    private final long[] asOfPs;
    private final List<Goal.Op> batch = new ArrayList<>();
    private final PriorityQueue<Event> queue = new PriorityQueue<>(Comparator.comparingLong(Event::timePs)
            .thenComparingLong(Event::born)
            .thenComparingLong(Event::parentBorn)
            .thenComparingInt(Event::creator)
            .thenComparingLong(Event::counter));
    private int doneCount;

    NaiveLogGops(Goal goal, LogGopsParameters parameters) {
        this.goal = goal;
        this.parameters = parameters;
        ranks = Stream.generate(Rank::new).limit(goal.ranks).toList();
        unmet = new int[goal.ops.size()];
        asOfPs = new long[goal.ops.size()];
        goal.dependencies.forEach(edge -> unmet[edge.waiter().id()]++);
        goal.ops.stream().filter(op -> unmet[op.id()] == 0).forEach(batch::add);
        releaseBatch(-1, -1);
        while (!queue.isEmpty()) {
            handle(queue.remove());
        }
    }

    Status status() {
        return doneCount == goal.ops.size() ? Status.FINISHED : Status.DEADLOCK;
    }

    long[] rankEndsPs() {
        return ranks.stream()
                .mapToLong(rank -> Arrays.stream(rank.cpu).max().orElseThrow())
                .toArray();
    }

    private void handle(Event event) {
        Rank rank = ranks.get(event.rank());
        Goal.Op op = event.op();
        long t = event.timePs();
        long freePs = neededClockPs(event, rank);
        if (freePs > t) {
            queue.add(new Event(
                    freePs, event.born(), event.parentBorn(), event.creator(), event.counter(), event.type(), op));
            return;
        }
        if (event.type() == Type.MESSAGE) {
            arrive(event, rank);
        } else if (event.type() == Type.ACK) {
            rank.cpu[op.cpu()] = Math.max(t, rank.cpu[op.cpu()]);
            rank.tx[op.nic()] = Math.max(t, rank.tx[op.nic()]);
            done(op, rank.cpu[op.cpu()]);
        } else {
            signal(op, true, t);
            switch (op.kind()) {
                case SEND -> send(event, rank);
                case RECV -> receive(event, rank);
                case CALC -> {
                    rank.cpu[op.cpu()] = t + op.amount() * Runs.NS;
                    done(op, rank.cpu[op.cpu()]);
                }
            }
        }
        releaseBatch(t, event.born());
    }

    private static long neededClockPs(Event event, Rank rank) {
        Goal.Op op = event.op();
        if (event.type() == Type.ACK || op.kind() == Goal.Kind.RECV) {
            return 0;
        }
        long[] nics = event.type() == Type.MESSAGE ? rank.rx : rank.tx;
        return Math.max(rank.cpu[op.cpu()], op.kind() == Goal.Kind.SEND ? nics[op.nic()] : 0);
    }

    private void send(Event event, Rank rank) {
        Goal.Op send = event.op();
        rank.cpu[send.cpu()] = event.timePs() + parameters.senderCpuPs(send.amount());
        rank.tx[send.nic()] = event.timePs() + parameters.nicPs(send.amount());
        create(event, parameters.flightPs(), Type.MESSAGE, send);
        if (send.amount() <= parameters.eagerLimitBytes()) {
            done(send, rank.cpu[send.cpu()]);
        }
    }

    private void receive(Event event, Rank rank) {
        for (int i = 0; i < rank.unexpected.size(); i++) {
            if (matches(rank.unexpected.get(i).send(), event.op())) {
                match(event, rank.unexpected.remove(i), event.op());
                return;
            }
        }
        rank.posted.add(event.op());
    }

    private void arrive(Event event, Rank rank) {
        Goal.Op send = event.op();
        rank.cpu[send.cpu()] = event.timePs() + parameters.receiverCpuPs(send.amount());
        rank.rx[send.nic()] = event.timePs() + parameters.nicPs(send.amount());
        Unexpected message = new Unexpected(send, rank.cpu[send.cpu()]);
        for (int i = 0; i < rank.posted.size(); i++) {
            if (matches(send, rank.posted.get(i))) {
                match(event, message, rank.posted.remove(i));
                return;
            }
        }
        rank.unexpected.add(message);
    }

    private static boolean matches(Goal.Op send, Goal.Op receive) {
        return (receive.peer() == Goal.ANY || receive.peer() == send.rank())
                && (receive.tag() == Goal.ANY || send.tag() == Goal.ANY || receive.tag() == send.tag());
    }

    private void match(Event event, Unexpected message, Goal.Op receive) {
        if (message.send().amount() > parameters.eagerLimitBytes()) {
            create(event, parameters.latencyPs(), Type.ACK, message.send());
        }
        done(receive, Math.max(event.timePs(), message.paidPs()));
    }

    private void create(Event parent, long delayPs, Type type, Goal.Op send) {
        long counter = ranks.get(parent.rank()).counter++;
        queue.add(new Event(
                parent.timePs() + delayPs, parent.timePs(), parent.born(), parent.rank(), counter, type, send));
    }

    private void done(Goal.Op op, long timePs) {
        doneCount++;
        signal(op, false, timePs);
    }

    private void signal(Goal.Op op, boolean started, long timePs) {
        for (Goal.Dependency edge : goal.dependencies) {
            if (edge.awaited().id() == op.id() && edge.onStart() == started) {
                int waiter = edge.waiter().id();
                asOfPs[waiter] = Math.max(asOfPs[waiter], timePs);
                if (--unmet[waiter] == 0) {
                    batch.add(edge.waiter());
                }
            }
        }
    }

    private void releaseBatch(long born, long parentBorn) {
        batch.sort(Comparator.comparing(Goal.Op::kind));
        for (Goal.Op op : batch) {
            Rank rank = ranks.get(op.rank());
            long clocksPs = Math.max(rank.cpu[op.cpu()], op.kind() == Goal.Kind.SEND ? rank.tx[op.nic()] : 0);
            long timePs = Math.max(Math.max(born, clocksPs), asOfPs[op.id()]);
            queue.add(new Event(timePs, born, parentBorn, op.rank(), rank.counter++, Type.OPERATION, op));
        }
        batch.clear();
    }
}
