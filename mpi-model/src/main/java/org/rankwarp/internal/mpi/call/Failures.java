package org.rankwarp.internal.mpi.call;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.kernel.time.LimitException;
import org.rankwarp.internal.mpi.process.RankProcess;
import org.rankwarp.internal.mpi.process.Unwinding;

/** Tells where a program failed, in terms of its own code. */
public final class Failures {
    /** Ends the name of the class that calls a program's main method. Frames from there down are the simulator's. */
    public static final String ENTRY_SUFFIX = "$$Entry";

    private static final List<String> NOT_THE_PROGRAM = List.of("mpi.", "org.rankwarp.", "java.", "jdk.");

    private Failures() {}

    /** The program's line that led here, as in {@code ", at Main.java:12"}; empty if it is unknown. */
    public static String place() {
        String place = "";
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            String name = frame.getClassName();
            if (name.endsWith(ENTRY_SUFFIX)) {
                return place;
            }
            if (place.isEmpty()
                    && frame.getLineNumber() > 0
                    && NOT_THE_PROGRAM.stream().noneMatch(name::startsWith)) {
                place = ", at " + frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return "";
    }

    /** Aborts for what a program threw. The simulator's own limits are not the program's fault, and pass. */
    static Error stop(RankProcess process, Throwable thrown) {
        if (thrown instanceof Unwinding unwinding) {
            return unwinding.resume();
        }
        if (thrown instanceof OutOfMemoryError exhausted) {
            return exhausted;
        }
        if (thrown instanceof LimitException || thrown instanceof InputException) {
            throw (RuntimeException) thrown;
        }
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable link = thrown; link != null && seen.add(link); link = link.getCause()) {
            link.setStackTrace(Arrays.stream(link.getStackTrace())
                    .takeWhile(frame -> !frame.getClassName().endsWith(ENTRY_SUFFIX))
                    .toArray(StackTraceElement[]::new));
        }
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return process.abort(1, "threw " + trace.toString().stripTrailing());
    }
}
