package org.rankwarp.internal.mpi.collective;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a schedule with synchronous sends and in-order matching. Each message carries the set of members whose
 * contribution has reached its sender, so at the end a member's set shows what it can know.
 */
final class SynchronousRun {
    final BitSet[] contributors;
    final long[] sentBytes;
    final long[] receivedBytes;
    final List<Message> messages = new ArrayList<>();
    long reducedBytes;

    private final Schedule schedule;
    private final int count;
    private final int[] nextStep;
    private final int[] openCount;
    private final Map<Long, ArrayDeque<Half>> sends = new HashMap<>();
    private final Map<Long, ArrayDeque<Half>> receives = new HashMap<>();
    private final ArrayDeque<Integer> ready = new ArrayDeque<>();

    record Message(int source, int destination, long sizeBytes) {}

    private record Half(long sizeBytes, BitSet contributors) {}

    SynchronousRun(Schedule schedule, int count) {
        this.schedule = schedule;
        this.count = count;
        this.contributors = new BitSet[count];
        this.sentBytes = new long[count];
        this.receivedBytes = new long[count];
        this.nextStep = new int[count];
        this.openCount = new int[count];
        for (int member = 0; member < count; member++) {
            contributors[member] = new BitSet();
            contributors[member].set(member);
            ready.add(member);
        }
        while (!ready.isEmpty()) {
            advance(ready.remove());
        }
        for (int member = 0; member < count; member++) {
            require(openCount[member] == 0, "deadlock", member);
        }
    }

    long totalBytes() {
        return Arrays.stream(sentBytes).sum();
    }

    long largestBytes() {
        return messages.stream().mapToLong(Message::sizeBytes).max().orElse(0);
    }

    private void advance(int member) {
        if (nextStep[member] < schedule.stepCount(member)) {
            openCount[member]++;
            schedule.describeStep(member, nextStep[member]++, new Taker(member));
            complete(member);
        }
    }

    private void complete(int member) {
        if (--openCount[member] == 0) {
            ready.add(member);
        }
    }

    private void post(Map<Long, ArrayDeque<Half>> side, int source, int destination, Half half) {
        long pair = (long) source * count + destination;
        side.computeIfAbsent(pair, key -> new ArrayDeque<>(1)).add(half);
        ArrayDeque<Half> sent = sends.get(pair);
        ArrayDeque<Half> posted = receives.get(pair);
        if (sent == null || posted == null || sent.isEmpty() || posted.isEmpty()) {
            return;
        }
        Half send = sent.remove();
        require(send.sizeBytes == posted.remove().sizeBytes, "the receiver expects another size", source);
        contributors[destination].or(send.contributors);
        sentBytes[source] += send.sizeBytes;
        receivedBytes[destination] += send.sizeBytes;
        messages.add(new Message(source, destination, send.sizeBytes));
        complete(source);
        complete(destination);
    }

    private void require(boolean condition, String problem, int member) {
        if (!condition) {
            throw new AssertionError(problem + " at member " + member + ", step " + (nextStep[member] - 1));
        }
    }

    private final class Taker implements ScheduleStep {
        private final int member;
        private final BitSet known;
        private boolean hasSent;
        private boolean hasReceived;
        private boolean hasReduced;

        Taker(int member) {
            this.member = member;
            this.known = (BitSet) contributors[member].clone();
        }

        @Override
        public void send(int peer, long sizeBytes) {
            open(peer, sizeBytes);
            hasSent = true;
            post(sends, member, peer, new Half(sizeBytes, known));
        }

        @Override
        public void receive(int peer, long sizeBytes) {
            open(peer, sizeBytes);
            hasReceived = true;
            post(receives, peer, member, new Half(sizeBytes, known));
        }

        @Override
        public void reduce(long sizeBytes) {
            require(!hasSent && !hasReceived && !hasReduced && sizeBytes >= 0, "a reduction not alone", member);
            hasReduced = true;
            reducedBytes += sizeBytes;
        }

        private void open(int peer, long sizeBytes) {
            require(
                    !hasReduced && peer >= 0 && peer < count && peer != member && sizeBytes >= 0,
                    "bad message",
                    member);
            openCount[member]++;
        }
    }
}
