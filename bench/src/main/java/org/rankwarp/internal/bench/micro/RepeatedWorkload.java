package org.rankwarp.internal.bench.micro;

import org.rankwarp.Settings;
import org.rankwarp.Simulation;

/** A built-in workload on one thread, with as many iterations as make about a given number of messages. */
final class RepeatedWorkload {
    private final Simulation simulation;
    private final int messages;

    RepeatedWorkload(Settings workload, int messages) {
        Settings once = workload.with("threads", 1);
        long each = Simulation.of(once).run().messages();
        long iterations = Math.max(1, Math.round((double) Micro.scaled(messages) / each));
        this.simulation = Simulation.of(once.with("workload.iterations", iterations));
        this.messages = messages;
    }

    long run() {
        return Micro.requireAbout(simulation.run().messages(), messages);
    }
}
