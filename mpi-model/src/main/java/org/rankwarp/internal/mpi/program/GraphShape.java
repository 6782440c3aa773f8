package org.rankwarp.internal.mpi.program;

/**
 * The operations of a rank and their dependencies, without peers, tags and amounts, so that ranks can share one.
 * Operations are numbered in the order of their definition. The arrays are taken over, not copied.
 */
public final class GraphShape {
    public static final byte SEND = 0;
    public static final byte RECEIVE = 1;
    public static final byte COMPUTE = 2;

    private final byte[] kinds;
    private final byte[] cpus;
    private final byte[] nics;
    private final int[] dependencyCounts;
    private final int[] dependentStarts;
    private final int[] dependents;
    private final int mostDependencies;
    private final boolean hasStartEdges;

    /**
     * Creates a shape.
     *
     * @param dependentStarts two entries per operation and one more: {@code dependents} from entry {@code 2 * op} wait
     *     for the operation's start, and those from entry {@code 2 * op + 1} for its end
     * @param dependents each run in the order in which the dependencies were stated; a repeated one is listed again
     */
    public GraphShape(byte[] kinds, byte[] cpus, byte[] nics, int[] dependentStarts, int[] dependents) {
        this.kinds = kinds;
        this.cpus = cpus;
        this.nics = nics;
        this.dependentStarts = dependentStarts;
        this.dependents = dependents;
        this.dependencyCounts = new int[kinds.length];
        int most = 0;
        for (int dependent : dependents) {
            most = Math.max(most, ++dependencyCounts[dependent]);
        }
        this.mostDependencies = most;
        boolean anyStartEdge = false;
        for (int operation = 0; operation < kinds.length; operation++) {
            anyStartEdge |= firstStartEdge(operation) < firstDoneEdge(operation);
        }
        this.hasStartEdges = anyStartEdge;
    }

    public int operationCount() {
        return kinds.length;
    }

    public byte kind(int operation) {
        return kinds[operation];
    }

    public int cpu(int operation) {
        return Byte.toUnsignedInt(cpus[operation]);
    }

    public int nic(int operation) {
        return Byte.toUnsignedInt(nics[operation]);
    }

    public int dependencyCount(int operation) {
        return dependencyCounts[operation];
    }

    public int mostDependencies() {
        return mostDependencies;
    }

    public boolean hasStartEdges() {
        return hasStartEdges;
    }

    /** The first edge to an operation that waits for this one's start. */
    public int firstStartEdge(int operation) {
        return dependentStarts[2 * operation];
    }

    /** The first edge to an operation that waits for this one's end; the start edges stop here. */
    public int firstDoneEdge(int operation) {
        return dependentStarts[2 * operation + 1];
    }

    /** One past the operation's last edge. */
    public int edgeLimit(int operation) {
        return dependentStarts[2 * operation + 2];
    }

    public int dependent(int edge) {
        return dependents[edge];
    }
}
