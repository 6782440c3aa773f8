package org.rankwarp.internal.workloads.skeleton;

import java.util.List;
import java.util.Objects;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;
import org.rankwarp.internal.kernel.state.StateStore;
import org.rankwarp.internal.mpi.collective.CollectiveCall;
import org.rankwarp.internal.mpi.program.CursorProgram;
import org.rankwarp.internal.workloads.skeleton.Instruction.Action;

/** A program's outline, compiled for one set of parameters and one placement of ranks. */
public final class Skeleton implements CursorProgram {
    private static final int FORMAT = 1;

    private final int rankCount;
    private final Instruction[] code;
    private final List<Account> accounts;
    private final List<Communicator> communicators;
    private final List<ActionCompiler.Context> contexts;
    private final int requestCount;
    private final List<String> warnings;
    private final long heldBytes;
    private final Traits traits;
    private final Survey survey;
    private final SavedPlaces places;

    /** What the steps need, whether any rank comes to them or not. */
    private record Traits(
            int loopDepth, boolean hasBackground, boolean probes, boolean synchronises, long boundBytes) {}

    private Skeleton(Setting file, Setting parameters, Surroundings surroundings) {
        rankCount = surroundings.placement().rankCount();
        Declarations globals = new Declarations(file, parameters, surroundings);
        for (Setting requirement : file.get("require").items()) {
            requirement.requireKnownKeys("that", "message");
            String message = requirement.get("message").text();
            if (Declarations.constant(requirement.get("that"), globals).value() == 0) {
                throw new InputException(requirement.origin() + ": " + message + " (not true on " + rankCount
                        + " ranks: " + requirement.get("that").text() + ")");
            }
        }
        ProgramCompiler compiler = new ProgramCompiler(file.get("routines"), surroundings);
        code = compiler.compile(file.get("program"), Scope.outermost(globals));
        accounts = compiler.actions.accounts.things();
        communicators = compiler.actions.communicators.things();
        contexts = compiler.actions.contexts.things();
        requestCount = compiler.actions.requests.things().size();
        warnings = compiler.warnings();
        heldBytes = globals.heldBytes() + compiler.actions.formulas.heldBytes();
        traits = traitsOf(code, rankCount);
        places = new SavedPlaces(code, traits.loopDepth);
        survey = Survey.of(this);
    }

    /**
     * Compiles a skeleton, and looks for the mistakes that are cheap to find. Throws an InputException for any.
     *
     * @param file the whole document
     * @param parameters values that take the place of the file's own, perhaps absent
     */
    public static Skeleton compile(Setting file, Setting parameters, Surroundings surroundings) {
        if (!file.isMap()) {
            throw file.error("expected a skeleton, with a list of steps under 'program'");
        }
        Setting format = file.get("format").orElse("1");
        if (format.count(1, Long.MAX_VALUE) != FORMAT) {
            throw format.error("this version of rankwarp reads skeletons of format 1, not " + format.text());
        }
        file.requireKnownKeys(
                "format",
                "description",
                "parameters",
                "require",
                "grids",
                "communicators",
                "values",
                "routines",
                "program");
        return new Skeleton(file, parameters, surroundings);
    }

    private static Traits traitsOf(Instruction[] code, int rankCount) {
        int loopDepth = 0;
        boolean hasBackground = false;
        boolean probes = false;
        boolean synchronises = false;
        long boundBytes = 0;
        for (Instruction instruction : code) {
            if (instruction instanceof Instruction.Loop loop) {
                loopDepth = Math.max(loopDepth, loop.depth() + 1);
            } else if (instruction instanceof Action action) {
                Exchange exchange = action.exchange();
                CollectiveStep collective = action.collective();
                hasBackground |= collective != null && action.site().request() != Site.BLOCKING;
                probes |= action.site().kind() == Kind.PROBE;
                synchronises |= action.site().kind() == Kind.SYNCHRONOUS_MESSAGES;
                boundBytes = Math.max(boundBytes, exchange == null ? 0 : exchange.boundBytes());
                boundBytes = Math.max(boundBytes, collective == null ? 0 : collective.boundBytes(rankCount));
            }
        }
        return new Traits(loopDepth, hasBackground, probes, synchronises, boundBytes);
    }

    public List<String> warnings() {
        return warnings;
    }

    /** The heap that its tables occupy. */
    public long heldBytes() {
        return heldBytes;
    }

    @Override
    public int rankCount() {
        return rankCount;
    }

    @Override
    public int cpuCount() {
        return traits.hasBackground ? 2 : 1;
    }

    @Override
    public boolean probes() {
        return traits.probes;
    }

    @Override
    public boolean sendsSynchronously() {
        return traits.synchronises;
    }

    @Override
    public long largestMessageBytes() {
        return traits.boundBytes;
    }

    /** Those that the survey met. */
    @Override
    public List<CollectiveCall> collectives() {
        return survey.calls();
    }

    @Override
    public long messageCount() {
        return survey.messageCount();
    }

    @Override
    public long peakMessageCount() {
        return survey.peakMessageCount();
    }

    @Override
    public List<String> contextNames() {
        return contexts.stream().skip(1).map(ActionCompiler.Context::name).toList();
    }

    @Override
    public String describeContext(int context, String tag) {
        ActionCompiler.Context known = contexts.get(context);
        return (known.name().equals(POINT_TO_POINT) ? tag + ", " : "") + known.description();
    }

    @Override
    public int cursorWords() {
        return 1 + traits.loopDepth;
    }

    @Override
    public int requestCount() {
        return requestCount;
    }

    @Override
    public int communicatorCount() {
        return communicators.size();
    }

    @Override
    public int partOf(int communicator, int rank) {
        return communicators.get(communicator).partOf(rank);
    }

    @Override
    public List<Account> accounts() {
        return accounts;
    }

    @Override
    public SkeletonCursor newCursor() {
        return new SkeletonCursor(code, traits.loopDepth);
    }

    @Override
    public void saveCursor(StateStore store, int at, NumberWriter out) {
        places.save(store, at, out);
    }

    @Override
    public void restoreCursor(StateStore store, int at, NumberReader in) {
        places.restore(store, at, in);
    }

    @Override
    public InputException mistakeOf(int rank) {
        return Objects.requireNonNull(newWalk(false).take(rank), "a rank's way is the same each time");
    }

    @Override
    public void requireAgreement(int communicator, int rank, int otherRank, long callCount) {
        String name = communicators.get(communicator).name();
        CollectiveTrail.compare(this, communicator, name, new int[] {rank, otherRank}, callCount);
    }

    Walk newWalk(boolean hasty) {
        return new Walk(code, traits.loopDepth, communicators.size(), hasty);
    }
}
