package org.rankwarp.internal.workloads.trace;

/** A mistake in the line that is being scanned. Whoever catches it knows the place. */
final class BadLine extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadLine(String problem) {
        super(problem, null, false, false);
    }
}
