package org.rankwarp.internal.mpi.tool.check;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.rankwarp.internal.mpi.tool.Instance;

/** Holds the members' parts of each collective against one another. Thread-safe. */
final class Agreement {
    private final Findings findings;
    private final Map<Instance, Collective> open = new ConcurrentHashMap<>();

    /** By process: the collective that its present call has begun. */
    private final Map<Integer, Presence> inside = new ConcurrentHashMap<>();

    private record Presence(Instance instance, Origin origin) {}

    Agreement(Findings findings) {
        this.findings = findings;
    }

    void enter(Instance instance, Collective.Part part) {
        inside.put(part.origin().rank(), new Presence(instance, part.origin()));
        Collective collective = open.computeIfAbsent(instance, _ -> new Collective(instance.comm()));
        if (collective.add(part)) {
            open.remove(instance);
            collective.judge(findings);
        }
    }

    void leave(int process) {
        inside.remove(process);
    }

    /** Judges the collectives that not all members have reached. */
    void finish(boolean deadlocked) {
        Map<Instance, Origin> strays = new ConcurrentHashMap<>();
        open.forEach((instance, collective) -> {
            if (collective.judge(findings) && deadlocked) {
                collective
                        .absent()
                        .mapToObj(inside::get)
                        .filter(Objects::nonNull)
                        .filter(other -> !other.instance.comm().equals(instance.comm()))
                        .filter(other -> open.containsKey(other.instance))
                        .findFirst()
                        .ifPresent(other -> strays.put(instance, other.origin));
            }
        });
        inside.values().forEach(presence -> reportIfCircular(presence, strays));
        open.clear();
    }

    /** A rank that is merely held up by others' deadlock has no fault, so the stray must lack this rank in turn. */
    private void reportIfCircular(Presence presence, Map<Instance, Origin> strays) {
        Origin stray = strays.get(presence.instance);
        Instance next = presence.instance;
        for (int step = 0; step < strays.size(); step++) {
            Origin absent = strays.get(next);
            if (absent == null) {
                return;
            }
            next = Objects.requireNonNull(inside.get(absent.rank())).instance;
            if (next.equals(presence.instance)) {
                findings.add(
                        Fault.COLLECTIVE_ORDER,
                        presence.origin,
                        "it waits for " + stray + ", which is in a collective on another communicator");
                return;
            }
        }
    }
}
