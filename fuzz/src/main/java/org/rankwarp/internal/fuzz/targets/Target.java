package org.rankwarp.internal.fuzz.targets;

import java.util.List;

/** One reader of input, with what is known of its right answers. It keeps its files in a folder of its own. */
public interface Target {
    /** Inputs to start from. */
    List<byte[]> seeds();

    /**
     * Reads the input, and runs what it describes. Throws an InputException if that is refused, and a {@link Fault} for
     * a wrong answer.
     */
    void read(byte[] input);

    /** Whether a message says where in that input the mistake is. */
    boolean namesItsPlace(String message, byte[] input);

    default boolean isText() {
        return true;
    }
}
