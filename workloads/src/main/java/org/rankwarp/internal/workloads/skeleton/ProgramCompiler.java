package org.rankwarp.internal.workloads.skeleton;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.Suggestions;
import org.rankwarp.internal.input.expression.Expression;
import org.rankwarp.internal.input.expression.Unit;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.program.CursorProgram.Kind;
import org.rankwarp.internal.mpi.program.CursorProgram.Site;
import org.rankwarp.internal.workloads.skeleton.Instruction.Action;

/**
 * Compiles a skeleton's lists of steps. Routines and short loops are written out, so that what depends on their
 * arguments and indices is folded. Steps that can never run are checked by a second compiler, whose work is dropped.
 */
final class ProgramCompiler {
    static final int MOST_LOOP_DEPTH = 16;

    private static final int MOST_STEPS = 1_000_000;
    private static final int MOST_NESTING = 64;
    private static final int MOST_PHASES = 256;
    private static final int MOST_ROUNDS_WRITTEN_OUT = 8;
    private static final int MOST_COPIES = 64;
    private static final List<String> CONTROL = List.of("repeat", "if", "phase", "let", "call");
    private static final String DO = "do";

    final ActionCompiler actions;

    private final Shared shared;
    private final boolean onlyChecks;

    /** What the compilers of one skeleton have in common. */
    private static final class Shared {
        private final Setting routines;
        private final CollectiveChoices choices;
        private final List<String> keywords = new ArrayList<>(CONTROL);
        private final RequestNames requestNames = new RequestNames();
        private final Map<String, String> phaseSpellings = new HashMap<>();
        private final Set<String> called = new HashSet<>();
        private final List<String> callers = new ArrayList<>();
        private int stepCount;
        private int nesting;

        Shared(Setting routines, CollectiveChoices choices) {
            this.routines = routines;
            this.choices = choices;
            keywords.addAll(ActionCompiler.keywords());
        }
    }

    ProgramCompiler(Setting routines, Surroundings surroundings) {
        this(
                new Shared(routines, surroundings.choices()),
                surroundings.placement().rankCount());
    }

    private ProgramCompiler(Shared shared, int rankCount) {
        this.shared = shared;
        this.onlyChecks = rankCount == 0;
        this.actions = new ActionCompiler(new Formulas(rankCount), shared.choices, shared.requestNames);
    }

    /** The first instruction is where a cursor of zeros stands, and the last is the end. */
    Instruction[] compile(Setting program, Scope scope) {
        List<Instruction> code = new ArrayList<>(List.of(new Instruction.Jump(1)));
        code.addAll(steps(program, scope));
        shared.requestNames.requireAllStarted();
        int[] all = new int[actions.requests.things().size()];
        int account = all.length == 0 ? 0 : actions.accountOf("wait", scope);
        Site end = new Site(Kind.END, account, 0, Site.BLOCKING, 0, ActionCompiler.ALL_REQUESTS, program.origin());
        code.add(new Action(end, null, null, null, scope));
        Arrays.setAll(all, request -> request);
        for (int at = 0; at < code.size(); at++) {
            if (code.get(at) instanceof Action action && waitsForAll(action.site())) {
                Site site = action.site();
                Site known = new Site(site.kind(), site.account(), 0, Site.BLOCKING, 0, all, site.place());
                code.set(at, new Action(known, null, null, null, action.scope()));
            }
        }
        return code.toArray(new Instruction[0]);
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        for (String name : shared.routines.keys()) {
            if (!shared.called.contains(name)) {
                warnings.add(shared.routines.get(name).origin() + ": no step calls the routine '" + name
                        + "', so it was not checked");
            }
        }
        return warnings;
    }

    private static boolean waitsForAll(Site site) {
        return (site.kind() == Kind.WAIT || site.kind() == Kind.END) && site.awaited().length == 0;
    }

    private List<Instruction> steps(Setting list, Scope outer) {
        if (!list.isList()) {
            throw list.error("expected a list of steps, such as '- compute: 5us'");
        }
        if (++shared.nesting > MOST_NESTING) {
            throw list.error("steps and calls may nest at most " + MOST_NESTING + " deep");
        }
        List<Instruction> code = new ArrayList<>();
        Scope scope = outer;
        for (Setting step : list.items()) {
            if (++shared.stepCount > MOST_STEPS) {
                throw step.error("with its routines written out, a skeleton may have at most 1,000,000 steps");
            }
            String keyword = keywordOf(step);
            switch (keyword) {
                case "repeat" -> code.addAll(loop(step, scope));
                case "if" -> code.addAll(condition(step, scope));
                case "phase" -> code.addAll(phase(step, scope));
                case "call" -> code.addAll(call(step, scope));
                case "let" -> scope = let(step, scope);
                default -> code.addAll(action(keyword, step, scope));
            }
        }
        shared.nesting--;
        return code;
    }

    /** Programs that write YAML may sort the keys, so the keyword can be any of them. */
    private String keywordOf(Setting step) {
        if (!step.isMap()) {
            return step.choice(shared.keywords);
        }
        for (String key : step.keys()) {
            String folded = key.transform(LetterCase.LOWER).replace('-', '_');
            if (shared.keywords.contains(folded)) {
                return folded;
            }
        }
        List<String> unknown = step.without(DO, "index", "then", "else", "with").keys();
        String first = unknown.isEmpty() ? "" : unknown.getFirst();
        throw step.error((first.isEmpty() ? "no step is named" : "unknown step '" + first + "'")
                + Suggestions.didYouMean(first, shared.keywords)
                + "; expected repeat, if, phase, let, call, compute, send, recv, sendrecv, probe, wait, halo or a"
                + " collective");
    }

    private List<Instruction> action(String keyword, Setting step, Scope scope) {
        if (step.isMap()) {
            for (String key : step.without(keyword).keys()) {
                throw step.get(key)
                        .error("unexpected beside '" + keyword + "'; indent it as a setting of that step, or begin"
                                + " a new step with '-'");
            }
        }
        return actions.compile(keyword, step.isMap() ? step.get(keyword) : step.withText(""), scope);
    }

    private List<Instruction> loop(Setting step, Scope scope) {
        step.requireKnownKeys("repeat", "index", DO);
        if (scope.loopDepth() == MOST_LOOP_DEPTH) {
            throw step.error("loops may nest at most " + MOST_LOOP_DEPTH + " deep");
        }
        Formula count = actions.formulas.read(step.get("repeat"), Unit.NUMBER, scope);
        int counter = Formula.FIRST_LOOP + scope.loopDepth();
        Scope inside = scope.inLoop(step.get("index"), Expression.variable(counter), 1);
        boolean varies = check(step.get(DO), inside).anyDependsOn(counter);
        double rounds = count.expression().isConstant() ? count.expression().value() : Double.NaN;
        List<Instruction> code = new ArrayList<>();
        if (onlyChecks) {
            return code;
        }
        boolean isShort = rounds >= 0 && rounds <= MOST_ROUNDS_WRITTEN_OUT && rounds == (int) rounds;
        if (isShort && (rounds <= 1 || (varies && rounds * scope.copies() <= MOST_COPIES))) {
            for (int round = 0; round < rounds; round++) {
                code.addAll(
                        steps(step.get(DO), scope.inLoop(step.get("index"), Expression.number(round), (int) rounds)));
            }
            return code;
        }
        List<Instruction> body = steps(step.get(DO), inside);
        code.add(new Instruction.Loop(count, scope.loopDepth(), body.size(), varies, scope));
        code.addAll(body);
        code.add(new Instruction.Repeat(scope.loopDepth(), body.size()));
        return code;
    }

    private List<Instruction> condition(Setting step, Scope scope) {
        step.requireKnownKeys("if", "then", "else");
        Formula condition = actions.formulas.read(step.get("if"), Unit.NUMBER, scope);
        boolean isKnown = condition.expression().isConstant();
        boolean holds = isKnown && condition.expression().value() != 0;
        List<Instruction> ifTrue = branch(step.get("then"), scope, !isKnown || holds);
        List<Instruction> ifFalse = step.get("else").isPresent() ? branch(step.get("else"), scope, !holds) : List.of();
        if (isKnown) {
            return holds ? ifTrue : ifFalse;
        }
        List<Instruction> code = new ArrayList<>();
        code.add(new Instruction.Branch(condition, ifTrue.size() + (ifFalse.isEmpty() ? 1 : 2), scope));
        code.addAll(ifTrue);
        if (!ifFalse.isEmpty()) {
            code.add(new Instruction.Jump(ifFalse.size() + 1));
            code.addAll(ifFalse);
        }
        return code;
    }

    private List<Instruction> branch(Setting list, Scope scope, boolean mayRun) {
        if (mayRun) {
            return steps(list, scope);
        }
        check(list, scope);
        return List.of();
    }

    /** Compiles steps only to find their mistakes and what they depend on. */
    private Formulas check(Setting list, Scope scope) {
        ProgramCompiler checker = new ProgramCompiler(shared, 0);
        checker.steps(list, scope);
        actions.formulas.include(checker.actions.formulas);
        return checker.actions.formulas;
    }

    private List<Instruction> phase(Setting step, Scope scope) {
        step.requireKnownKeys("phase", DO);
        String written = step.get("phase").text();
        String name = shared.phaseSpellings.computeIfAbsent(written.transform(LetterCase.LOWER), _ -> written);
        if (shared.phaseSpellings.size() > MOST_PHASES) {
            throw step.error("a skeleton may have at most " + MOST_PHASES + " phases of different names");
        }
        return steps(step.get(DO), scope.inPhase(name));
    }

    private static Scope let(Setting step, Scope outer) {
        step.requireKnownKeys("let");
        Scope scope = outer;
        for (String name : step.get("let").keys()) {
            Setting formula = step.get("let").get(name);
            scope = scope.with(name, formula, Expression.compile(formula, scope));
        }
        return scope;
    }

    private List<Instruction> call(Setting step, Scope scope) {
        step.requireKnownKeys("call", "with");
        String name = step.get("call").choice(shared.routines.keys());
        if (shared.callers.contains(name)) {
            throw step.get("call").error("the routine '" + name + "' calls itself; use a loop");
        }
        Setting routine = shared.routines.get(name);
        routine.requireKnownKeys("takes", DO);
        List<String> taken = new ArrayList<>();
        for (Setting parameter : routine.get("takes").items()) {
            taken.add(parameter.text());
        }
        step.get("with").requireKnownKeys(taken.toArray(new String[0]));
        Scope inside = scope.inRoutine();
        for (String parameter : taken) {
            Expression argument = Expression.compile(step.get("with").get(parameter), scope);
            inside = inside.with(parameter, routine.get("takes"), argument);
        }
        shared.called.add(name);
        shared.callers.add(name);
        List<Instruction> code = steps(routine.get(DO), inside);
        shared.callers.removeLast();
        return code;
    }
}
