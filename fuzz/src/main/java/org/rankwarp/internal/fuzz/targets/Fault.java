package org.rankwarp.internal.fuzz.targets;

/** A reader has given a wrong answer. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    Fault(String problem) {
        super(problem);
    }

    static void unlessEqual(String what, Object expected, Object found) {
        if (!expected.equals(found)) {
            throw new Fault(what + "\nexpected " + expected + "\nbut found " + found);
        }
    }
}
