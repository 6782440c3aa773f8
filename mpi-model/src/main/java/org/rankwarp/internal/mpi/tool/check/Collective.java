package org.rankwarp.internal.mpi.tool.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.tool.Region;
import org.rankwarp.internal.mpi.tool.Side;

/** What the members of a communicator gave as its n-th collective. It is judged as a whole, never as they come. */
final class Collective {
    private final SharedCommunicator comm;
    private final Map<Integer, Part> parts = new TreeMap<>();

    /** Root and operator are in words, and empty if the function has none. */
    record Part(
            Origin origin,
            int member,
            String root,
            String operator,
            @Nullable Side sent,
            @Nullable Side received) {
        String function() {
            return origin.site().function();
        }
    }

    Collective(SharedCommunicator comm) {
        this.comm = comm;
    }

    /** Returns whether all members have come. */
    synchronized boolean add(Part part) {
        parts.put(part.member, part);
        return parts.size() == comm.everyone().size();
    }

    /** The processes that have not come. */
    synchronized IntStream absent() {
        return IntStream.range(0, comm.everyone().size())
                .filter(member -> !parts.containsKey(member))
                .map(comm.processOf());
    }

    /** Returns whether those who have come agree on function, root and operator. */
    synchronized boolean judge(Findings findings) {
        boolean agreed = agree(Fault.COLLECTIVE_ORDER, "the collective", Part::function, findings)
                && agree(Fault.COLLECTIVE_ROOT, "the root", Part::root, findings)
                && agree(Fault.COLLECTIVE_OPERATOR, "the operator", Part::operator, findings);
        if (agreed) {
            compareSignatures(findings);
        }
        return agreed;
    }

    /** The most common choice is taken to be right, and of equally common ones the lowest member's. */
    private boolean agree(Fault fault, String subject, Function<Part, String> choice, Findings findings) {
        List<Part> voters = parts.values().stream()
                .filter(part -> !choice.apply(part).isEmpty())
                .toList();
        Map<String, Integer> votes = new HashMap<>();
        voters.forEach(part -> votes.merge(choice.apply(part), 1, Integer::sum));
        if (votes.size() < 2) {
            return true;
        }
        Part model = voters.getFirst();
        for (Part part : voters) {
            if (votes.getOrDefault(choice.apply(part), 0) > votes.getOrDefault(choice.apply(model), 0)) {
                model = part;
            }
        }
        for (Part part : voters) {
            if (!choice.apply(part).equals(choice.apply(model))) {
                findings.add(
                        fault,
                        part.origin,
                        subject + " is " + choice.apply(part) + " here, but " + choice.apply(model) + " on "
                                + model.origin);
            }
        }
        return false;
    }

    private void compareSignatures(Findings findings) {
        List<Part> senders = new ArrayList<>();
        Map<Object, Part> unlike = new LinkedHashMap<>();
        for (Part part : parts.values()) {
            if (part.sent != null) {
                Region block = part.sent.block(0);
                Object kind = List.of(isFirst(part), block.type().signature(block.count()));
                senders.add(part);
                unlike.putIfAbsent(part.sent.isUniform() ? kind : part.member, part);
            }
        }
        for (Part part : parts.values()) {
            if (part.received != null) {
                // Comparing only unlike senders keeps the regular collectives linear in the number of ranks.
                compare(part, part.received, part.received.isUniform() ? unlike.values() : senders, findings);
            }
        }
    }

    private void compare(Part receiver, Side received, Iterable<Part> senders, Findings findings) {
        for (Part sender : senders) {
            if (comm.remoteGroup() == null || isFirst(sender) != isFirst(receiver)) {
                Region sent = Objects.requireNonNull(sender.sent).block(rankOf(receiver));
                String difference = Signatures.difference(sent, received.block(rankOf(sender)), true, sender.origin);
                if (difference != null) {
                    findings.add(Fault.SIGNATURE, receiver.origin, difference);
                    return;
                }
            }
        }
    }

    private boolean isFirst(Part part) {
        return part.member < comm.group().size();
    }

    private int rankOf(Part part) {
        return isFirst(part) ? part.member : part.member - comm.group().size();
    }
}
