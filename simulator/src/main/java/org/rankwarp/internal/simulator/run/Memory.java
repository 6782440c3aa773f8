package org.rankwarp.internal.simulator.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;

/** What memory there is, and what to tell the user when it is too little. */
public final class Memory {
    private static final long GIB = 1L << 30;
    private static final String PEAK_FIELD = "VmHWM:";

    private Memory() {}

    public static long heapBytes() {
        return Runtime.getRuntime().maxMemory();
    }

    /** Refuses a run that needs more than the heap holds. */
    public static void require(long neededBytes) {
        if (neededBytes > heapBytes()) {
            throw new InputException("this run needs about " + Quantities.formatBytes(neededBytes)
                    + " of memory, but the heap holds " + Quantities.formatBytes(heapBytes()) + ". "
                    + advice(neededBytes / 2, 3));
        }
    }

    /** For when the estimate was too low, or there was none yet. */
    public static InputException exhausted(OutOfMemoryError cause) {
        return new InputException(
                "out of memory with a heap of " + Quantities.formatBytes(heapBytes()) + " (" + cause.getMessage()
                        + "). " + advice(heapBytes(), 2),
                cause);
    }

    /** The most memory that this process has had resident; 0 where the system does not tell. */
    static long peakResidentBytes() {
        try {
            String status = Files.readString(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1);
            int field = status.indexOf(PEAK_FIELD);
            int unit = status.indexOf("kB", field);
            if (field < 0 || unit < 0) {
                return 0;
            }
            return 1024
                    * Long.parseLong(
                            status.substring(field + PEAK_FIELD.length(), unit).strip());
        } catch (IOException | NumberFormatException notLinux) {
            return 0;
        }
    }

    private static String advice(long bytes, int factor) {
        long gibibytes = (long) Math.ceil((double) bytes * factor / GIB);
        return "Make the run smaller or, if the computer has the memory, raise the heap with RANKWARP_HEAP=" + gibibytes
                + "g (in a program of your own, with -Xmx).";
    }
}
