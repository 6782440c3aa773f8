package org.rankwarp;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** What a run predicted. Immutable. Only rankwarp implements this; later releases may add methods. */
public interface Result {
    Status status();

    int ranks();

    /** The predicted time: when the last rank ends. */
    long endTimePs();

    /** When one rank ends. */
    long rankEndPs(int rank);

    long messages();

    /** The bytes of all messages together. */
    long bytes();

    /** A hash of every operation's completion; the same on every engine, thread count and back end. */
    String digest();

    /** With {@code workload.data}, a hash of all reduced values, which the digest also covers; otherwise empty. */
    Optional<String> dataChecksum();

    /** After a deadlock, who waits for whom, with ranks in the same state grouped; otherwise empty. */
    List<String> blocked();

    /** After an abort, which rank caused it and how, with the trace of an exception; otherwise empty. */
    Optional<String> abortReason();

    /** Whether {@code tools.check_buffers} found errors, which the result document lists. They do not stop a run. */
    boolean hasCheckerErrors();

    /** What deserves a look although the run was valid, such as messages that nobody received. */
    List<String> warnings();

    /** Writes the result document as UTF-8, with each rank's end time if {@code perRank}. Leaves the stream open. */
    void writeJson(OutputStream out, boolean perRank) throws IOException;
}
