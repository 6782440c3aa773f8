package org.rankwarp.internal.simulator.report;

import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.mpi.program.ProcessProgram;
import org.rankwarp.internal.mpi.program.ReplayedProgram;
import org.rankwarp.internal.mpi.program.Workload;

/** Numbers what a workload's ranks can be doing: first what events tell, then a program's functions. Thread-safe. */
final class Activities {
    static final int NONE = -1;
    static final int COMPUTE = 0;
    static final int SLEEP = 1;
    static final int MESSAGES = 2;

    private final List<String> names = new ArrayList<>(List.of("compute", "sleep"));
    private final int[] byContext;
    private final int ofEventsCount;

    Activities(Workload workload) {
        // The contexts of programs and recordings are communicators.
        boolean namesContexts = !(workload instanceof ProcessProgram || workload instanceof ReplayedProgram);
        names.add(namesContexts ? Workload.POINT_TO_POINT : "communication");
        byContext = workload.contextNames().stream().mapToInt(this::numberOf).toArray();
        ofEventsCount = names.size();
    }

    int ofEventsCount() {
        return ofEventsCount;
    }

    synchronized String name(int activity) {
        return names.get(activity);
    }

    int ofContext(long context) {
        return context > 0 && context <= byContext.length ? byContext[(int) context - 1] : MESSAGES;
    }

    /** The number depends on the threads' timing, so it must not reach a result. */
    synchronized int ofFunction(String function) {
        return numberOf(function);
    }

    private int numberOf(String name) {
        if (!names.contains(name)) {
            names.add(name);
        }
        return names.indexOf(name);
    }
}
