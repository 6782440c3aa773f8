package org.rankwarp.internal.mpi.call.processes;

import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.process.Note;
import org.rankwarp.internal.mpi.process.RankProcess;
import org.rankwarp.internal.mpi.process.Request;

/** A question to the {@link Directory}, which completes when the answer is back. */
final class Inquiry<T> extends Request {
    private final int asker;
    private @Nullable T value;
    private @Nullable MpiError error;

    private Inquiry(int asker) {
        this.asker = asker;
    }

    /** Runs {@code question} at the directory's process, which may answer later or throw, and waits. */
    static <T> T ask(RankProcess process, BiConsumer<RankProcess, Inquiry<T>> question) {
        Inquiry<T> inquiry = new Inquiry<>(process.number());
        process.settle();
        new Note(at -> {
                    try {
                        question.accept(at, inquiry);
                    } catch (MpiError e) {
                        inquiry.refuse(at, e);
                    }
                })
                .send(process, Directory.PROCESS);
        process.await(inquiry);
        if (inquiry.error != null) {
            throw inquiry.error;
        }
        return Objects.requireNonNull(inquiry.value);
    }

    /** The same for a question that is answered at once. */
    static <T> T call(RankProcess process, Supplier<T> question) {
        return ask(process, (at, inquiry) -> inquiry.answer(at, question.get()));
    }

    void answer(RankProcess at, T result) {
        value = result;
        new Note(this::complete).send(at, asker);
    }

    void refuse(RankProcess at, MpiError reason) {
        error = reason;
        new Note(this::complete).send(at, asker);
    }
}
