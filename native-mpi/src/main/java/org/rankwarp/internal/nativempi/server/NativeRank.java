package org.rankwarp.internal.nativempi.server;

import java.io.ByteArrayOutputStream;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.call.DatatypeHandle;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.memory.Memory;
import org.rankwarp.internal.mpi.process.RankProcess;
import org.rankwarp.internal.nativempi.debug.Binaries;
import org.rankwarp.internal.nativempi.inspect.Inspector;
import org.rankwarp.internal.nativempi.link.AddressSpace;
import org.rankwarp.internal.nativempi.link.Ending;
import org.rankwarp.internal.nativempi.link.Frame;
import org.rankwarp.internal.nativempi.link.Link;
import org.rankwarp.internal.nativempi.link.LinkClosed;
import org.rankwarp.internal.nativempi.link.Wire;

/** The program of one native rank, as the model sees it: it makes the calls that its process asks for. */
final class NativeRank {
    private static final long IDLE_STEP_PS = 1_000_000;

    private final Session session;
    private final Link link;
    private final MpiRank rank = MpiRank.current();
    private final RankProcess process = rank.process();
    private final Adapters adapters = new Adapters();
    private @Nullable Connection connection;

    /** A wrapper may connect to ask for MPI's version before the program does. */
    private record Connection(AddressSpace space, RankHeap heap) {}

    NativeRank(Session session, Link link) {
        this.session = session;
        this.link = link;
    }

    static NativeRank current() {
        return Objects.requireNonNull(MpiRank.current().findState(NativeRank.class));
    }

    /** Returns when the process has ended well. */
    void run() {
        rank.state(NativeRank.class, () -> this);
        Binaries binaries = session.binaries();
        if (binaries != null) {
            rank.state(Inspector.class, () -> new Inspector(binaries, this::space, NativeRank::addressOf));
        }
        while (link.connect(rank.isInitialized() ? Time.NEVER : session.initTimeoutPs())) {
            AddressSpace space = new AddressSpace(link, session.isWatched());
            connection = new Connection(space, new RankHeap(space));
            try {
                long scale = Double.doubleToLongBits(session.psPerCpuNs(process.number()));
                serve(space.exchange(Wire.RETURN, 0, scale, session.isWatched() ? 1 : 0));
            } catch (LinkClosed e) {
                if (rank.isInitialized() && !rank.isFinalized()) {
                    link.awaitEndBriefly();
                }
            }
        }
        passOnOutput();
        session.release(link);
        end(link.ending());
    }

    MpiRank rank() {
        return rank;
    }

    Adapters adapters() {
        return adapters;
    }

    AddressSpace space() {
        return Objects.requireNonNull(connection).space();
    }

    RankHeap heap() {
        return Objects.requireNonNull(connection).heap();
    }

    /**
     * Calls a function of the program, which may call MPI.
     *
     * @param byReference a bit for each of the first eight arguments that is passed as the address of its word
     * @return the function's result, followed by the words as it has left them
     */
    long[] callBack(long function, int byReference, long... arguments) {
        long[] words = new long[2 + Wire.CALLBACK_WORDS];
        words[0] = function;
        words[1] = byReference;
        System.arraycopy(arguments, 0, words, 2, arguments.length);
        String interrupted = process.call();
        long[] answer = serve(space().exchange(Wire.CALL, process.clockPs(), words));
        process.enter(interrupted);
        return answer;
    }

    /** Serves requests until an answer comes, and returns its words. */
    private long[] serve(Frame first) {
        Frame frame = first;
        while (frame.kind() != Wire.ANSWER) {
            passOnOutput();
            int kind = frame.kind();
            process.chargeMeasured(frame.timePs());
            long result = perform(kind, frame.words());
            boolean hasCaughtUp = kind == Wire.READ_CLOCK || kind == Wire.SLEEP;
            frame = space().exchange(Wire.RETURN, process.clockPs(), result, hasCaughtUp ? 1 : 0);
        }
        return frame.words();
    }

    private long perform(int kind, long[] words) {
        try {
            switch (kind) {
                case Wire.READ_CLOCK -> process.readClockPs();
                case Wire.ADAPT -> adapters.assign(words);
                case Wire.SLEEP -> process.sleep(words[0]);
                case Wire.COMPUTE -> compute(words[0] != 0, Double.longBitsToDouble(words[1]));
                case Wire.DECLARE -> declare(words[0], (int) words[1]);
                default -> {
                    return session.dispatch().perform(this, kind, words);
                }
            }
            return 0;
        } catch (MpiError raised) {
            return raised.code();
        }
    }

    private static OptionalLong addressOf(Memory memory) {
        return memory instanceof RemoteMemory remote ? OptionalLong.of(remote.address()) : OptionalLong.empty();
    }

    private void declare(long address, int type) {
        Inspector inspector = rank.findState(Inspector.class);
        try {
            if (inspector != null) {
                inspector.declare(address, DatatypeHandle.layout(rank, type));
            }
        } catch (MpiError e) {
            throw process.abort(1, "called rankwarp_declare_type wrongly: " + e.getMessage());
        }
    }

    private void compute(boolean inFlops, double amount) {
        if (!(amount >= 0) || Double.isInfinite(amount)) {
            throw process.abort(1, "charged " + amount + (inFlops ? " flops" : " seconds") + " of computation");
        }
        if (inFlops) {
            process.chargeFlops(amount, rank.library().host().computePs(process.number(), amount));
        } else {
            process.charge(Time.round(amount * Time.PS_PER_S));
        }
    }

    private void passOnOutput() {
        passOn(false);
        passOn(true);
    }

    private void passOn(boolean error) {
        ByteArrayOutputStream printed = link.printed(error);
        if (printed.size() > 0) {
            process.universe().console().write(process, error, printed.toByteArray(), 0, printed.size());
            printed.reset();
        }
    }

    private String preloadHint() {
        return connection != null
                ? ""
                : ". No MPI call reached rankwarp: if a wrapper replaces or clears LD_PRELOAD, the program runs on the"
                        + " real MPI, so make the wrapper add to that variable";
    }

    /** A process that never reached this library may have run on another MPI, and its time would mean nothing. */
    private void end(Ending ending) {
        if (ending.isAccident()) {
            process.universe().noteAccident();
        }
        // The engine stops between windows, and must not take the rank for ended or stuck until then.
        while (ending.equals(Ending.INTERRUPTED)) {
            process.sleep(IDLE_STEP_PS);
        }
        if (ending.failure() != null) {
            throw process.abort(ending.code(), ending.failure() + (ending.isLate() ? preloadHint() : ""));
        }
        if (!rank.isInitialized()) {
            throw process.abort(
                    Math.max(1, ending.code()),
                    "exited with code " + ending.code() + " before MPI_Init" + preloadHint());
        }
        if (ending.code() != 0 || !rank.isFinalized()) {
            throw rank.exit(ending.code());
        }
    }
}
