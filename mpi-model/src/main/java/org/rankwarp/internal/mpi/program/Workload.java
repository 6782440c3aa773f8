package org.rankwarp.internal.mpi.program;

import java.util.List;
import org.rankwarp.internal.mpi.collective.CollectiveCall;

/** What the ranks of a run do. Immutable, so all threads share it. */
public sealed interface Workload
        permits ProcessProgram, StepProgram, GraphProgram, CallProgram, CursorProgram, ReplayedProgram {
    String POINT_TO_POINT = "point-to-point";

    int rankCount();

    /** CPUs per rank, at most 256. */
    default int cpuCount() {
        return 1;
    }

    /** NICs per rank, at most 256. */
    default int nicCount() {
        return 1;
    }

    /** The collectives that ranks may enter. */
    default List<CollectiveCall> collectives() {
        return List.of();
    }

    /** For each context from 1 on, its collective or {@link #POINT_TO_POINT}. No name is text of the user's. */
    default List<String> contextNames() {
        return collectives().stream().map(CollectiveCall::operationName).toList();
    }

    /** What the messages of a context belong to, for people. The tag is in words, for where it tells anything. */
    default String describeContext(int context, String tag) {
        if (context == 0) {
            return tag + ", communicator world";
        }
        CollectiveCall call = collectives().get(context - 1);
        return "in " + call.operationName() + " (" + call.algorithmName() + "), communicator "
                + call.communicatorName();
    }

    /** How many messages the run sends, for estimates and progress. */
    long messageCount();

    /** About the most messages that are under way or waiting at one time, for the estimate of memory. */
    long peakMessageCount();

    /** About how many more pile up at a receiver because their senders never wait, for the estimate of memory. */
    default long backlogMessageCount(long eagerLimitBytes) {
        return 0;
    }

    /** How many messages of that peak converge on a single root, for the estimate of memory. */
    default long rootReceiveCount() {
        return 0;
    }

    /** Whether chance puts ranks out of step, so that messages come before their receives. For the same estimate. */
    default boolean jitters() {
        return false;
    }

    /** Whether any rank probes for messages. */
    default boolean probes() {
        return false;
    }

    /** Whether a rank may send to itself. Knowing that none does can lengthen the lookahead. */
    default boolean maySendToSelf() {
        return true;
    }

    /** Whether any send waits for its receive however small it is. */
    default boolean sendsSynchronously() {
        return false;
    }

    /** No message is larger. */
    long largestMessageBytes();
}
