package org.rankwarp.internal.mpi.tool.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.RequestHandle;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.process.Receive;
import org.rankwarp.internal.mpi.process.Request;
import org.rankwarp.internal.mpi.process.ScheduleRun;
import org.rankwarp.internal.mpi.tool.Call;
import org.rankwarp.internal.mpi.tool.Instance;
import org.rankwarp.internal.mpi.tool.Region;
import org.rankwarp.internal.mpi.tool.Side;

/** Follows one rank's calls, and the buffers that its requests own. Only that rank's thread touches it. */
final class RankChecker {
    private final MpiRank rank;
    private final Findings findings;
    private final Leaks leaks = new Leaks();
    private final IdentityHashMap<Request, List<Loan>> loans = new IdentityHashMap<>(1);
    private final IdentityHashMap<Request, Use> receives = new IdentityHashMap<>(1);
    private final Map<Integer, Use> persistent = new HashMap<>(1);
    private long serial;
    private @Nullable Current current;

    /** The call that the rank is in. Its place in the source is costly to find, and most calls never need it. */
    private final class Current {
        private final Call call;
        private final long number = serial++;
        private final Deque<Use> unsent = new ArrayDeque<>(1);
        private final Deque<Use> unposted = new ArrayDeque<>(1);
        private @Nullable Origin origin;
        private @Nullable Agreement joined;

        Current(Call call) {
            this.call = call;
        }

        Origin origin() {
            if (origin == null) {
                origin = new Origin(rank.process().number(), number, Site.ofCaller(call.name()));
            }
            return origin;
        }

        void expect(Use use) {
            (use.side().isRead() ? unsent : unposted).add(use);
        }
    }

    RankChecker(MpiRank rank, Findings findings) {
        this.rank = rank;
        this.findings = findings;
    }

    @Nullable
    Object check(Call call, Supplier<@Nullable Object> rest) {
        Current entered = new Current(call);
        before(entered);
        current = entered;
        try {
            Object result = rest.get();
            after(entered, result);
            return result;
        } finally {
            current = null;
            if (entered.joined != null) {
                entered.joined.leave(rank.process().number());
            }
        }
    }

    private void before(Current entered) {
        List<Region> checked = new ArrayList<>(2);
        for (Side side : entered.call.sides()) {
            entered.expect(new Use(side, entered.origin()));
            for (Region region : side.regions()) {
                if (!checked.contains(region) && !BufferFit.check(region, entered.origin(), findings)) {
                    checked.add(region);
                    break;
                }
            }
        }
        compareWithTarget(entered);
        for (int handle : entered.call.started()) {
            Use use = persistent.get(handle);
            if (use != null) {
                entered.expect(use);
            }
        }
    }

    private void compareWithTarget(Current entered) {
        Region target = entered.call.oneSidedTarget();
        if (target == null) {
            return;
        }
        for (Side side : entered.call.sides()) {
            String difference = side.isRead()
                    ? Signatures.difference(side.block(0), target, false, "the origin")
                    : Signatures.difference(target, side.block(0), false, "the target");
            if (difference != null) {
                findings.add(Fault.SIGNATURE, entered.origin(), difference);
            }
        }
    }

    private void after(Current entered, @Nullable Object result) {
        Call call = entered.call;
        Request request = call.sides().isEmpty() ? null : call.requestIn(result);
        if (call.isPersistent() && result instanceof Integer handle) {
            persistent.remove(handle);
            call.sides().forEach(side -> persistent.put(handle, new Use(side, entered.origin())));
        } else if (request != null) {
            call.sides().forEach(side -> lend(request, new Use(side, entered.origin())));
        }
        for (int handle : call.started()) {
            Use use = persistent.get(handle);
            if (use != null && rank.handles().find(handle) instanceof RequestHandle started && started.isActive()) {
                lend(started.request(), use);
            }
        }
        if (call.name().endsWith("_free")) {
            call.forEachNumber(number -> leaks.forgetIfFreed(rank.handles(), number));
        }
        Call.forEachNumberIn(result, number -> leaks.note(rank.handles(), number, entered::origin));
        if (rank.isFinalized()) {
            leaks.report(rank.handles(), findings);
        }
    }

    /** A one-sided get writes at a moment that nobody is told, so its buffer is not watched. */
    private void lend(Request request, Use use) {
        if (use.side().isRead() || request instanceof Receive || request instanceof ScheduleRun) {
            loans.computeIfAbsent(request, _ -> new ArrayList<>(1))
                    .add(new Loan(use.side().regions(), use.origin()));
        }
    }

    @Nullable
    Use sending() {
        return current == null ? null : current.unsent.poll();
    }

    void posting(Receive receive) {
        Use use = current == null ? null : current.unposted.poll();
        if (use != null) {
            receives.put(receive, use);
        }
    }

    void matched(Receive receive, Use sent) {
        Use use = receives.remove(receive);
        String difference = use == null
                ? null
                : Signatures.difference(sent.side().block(0), use.side().block(0), false, sent.origin());
        if (use != null && difference != null) {
            findings.add(Fault.SIGNATURE, use.origin(), difference);
        }
    }

    void delivering(Receive receive) {
        for (Loan loan : loans.getOrDefault(receive, List.of())) {
            loan.verify(findings);
            receive.whenComplete(loan::renew);
        }
    }

    void observed(Request request) {
        receives.remove(request);
        List<Loan> returned = loans.remove(request);
        if (returned != null) {
            returned.forEach(loan -> loan.verify(findings));
        }
    }

    void joining(Agreement agreement, SharedCommunicator comm, int member, int instance) {
        if (current == null) {
            return;
        }
        Call call = current.call;
        // The two groups of an intercommunicator name the same root in different ways.
        boolean rooted = call.root() >= 0 && comm.remoteGroup() == null;
        Side sent = call.isNeighborly() ? null : call.side(true);
        Side received = call.isNeighborly() ? null : call.side(false);
        if (call.isReduction()) {
            // Members compare their contributions with the first one's, and are not all blamed for one that differs.
            received = comm.remoteGroup() == null ? sent : null;
            sent = member == 0 ? received : null;
        }
        current.joined = agreement;
        agreement.enter(
                new Instance(comm, instance),
                new Collective.Part(
                        current.origin(),
                        member,
                        rooted ? "rank " + call.root() : "",
                        call.operator(),
                        sent,
                        received));
    }
}
