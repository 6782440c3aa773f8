package org.rankwarp;

/** What a run will take, known before it starts. Only rankwarp implements this; later releases may add methods. */
public interface Estimate {
    int ranks();

    /** The least time that a message takes between nodes, which bounds how far threads can run apart. */
    long lookaheadPs();

    long messages();

    /** About how much heap the run needs. */
    long memoryBytes();

    /** Whether this JVM's heap is large enough; if not, the run will be refused. */
    boolean fitsInMemory();

    /** A rough guess at the wall time. */
    double wallS();
}
