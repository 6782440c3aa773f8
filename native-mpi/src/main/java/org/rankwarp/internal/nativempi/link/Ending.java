package org.rankwarp.internal.nativempi.link;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.Quantities;

/**
 * How a rank's process ended.
 *
 * @param code its exit code, or as a shell has it, 128 more than its signal
 * @param failure what happened if it did not exit by itself, as in "was killed by signal 9 (SIGKILL)"
 */
public record Ending(int code, @Nullable String failure) {
    /** The simulator is being stopped, and will not wait for the process. */
    public static final Ending INTERRUPTED = new Ending(1, "was interrupted");

    private static final String LATE = "has not called MPI_Init within ";
    private static final int SIGNAL_BASE = 128;
    private static final List<String> SIGNALS = List.of(("HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE"
                    + " ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS")
            .split(" ", -1));

    /** The signals that a program brings on itself. */
    private static final List<String> FAULTS = List.of("ILL", "TRAP", "ABRT", "BUS", "FPE", "SEGV", "SYS");

    /** Whether the host, a batch system or the user has ended the process, so that another run may get further. */
    public boolean isAccident() {
        int signal = code - SIGNAL_BASE;
        return failure != null && !(signal > 0 && signal <= SIGNALS.size() && FAULTS.contains(SIGNALS.get(signal - 1)));
    }

    /** Whether the process still runs, and has taken too long to call MPI. */
    public boolean isLate() {
        return failure != null && failure.startsWith(LATE);
    }

    static Ending ofLateness(long timeoutPs) {
        return ofFailure(LATE + Quantities.formatTime(timeoutPs) + " of real time; native.init_timeout allows more");
    }

    static Ending ofFailure(String failure) {
        return new Ending(1, failure);
    }

    /** From a status of the system call wait. */
    static Ending ofStatus(int status) {
        int signal = status & 0x7f;
        if (signal == 0) {
            return new Ending(status >> Byte.SIZE & 0xff, null);
        }
        String name = signal <= SIGNALS.size() ? " (SIG" + SIGNALS.get(signal - 1) + ")" : "";
        return new Ending(SIGNAL_BASE + signal, "was killed by signal " + signal + name);
    }
}
