package org.rankwarp.internal.workloads.goal;

/** A mistake at a line counted from the start of its piece. Where that is in the file is known only later. */
final class LineProblem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final long line;

    LineProblem(long line, String message) {
        super(message, null, false, false);
        this.line = line;
    }

    long line() {
        return line;
    }
}
