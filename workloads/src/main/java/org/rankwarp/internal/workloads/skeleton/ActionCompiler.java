package org.rankwarp.internal.workloads.skeleton;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.expression.Expression;
import org.rankwarp.internal.input.expression.Unit;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.program.CursorProgram.Account;
import org.rankwarp.internal.mpi.program.CursorProgram.Kind;
import org.rankwarp.internal.mpi.program.CursorProgram.Site;
import org.rankwarp.internal.mpi.program.Workload;
import org.rankwarp.internal.workloads.skeleton.Instruction.Action;

/** Compiles the steps that compute, communicate or wait, and numbers what the driver keeps for them. */
final class ActionCompiler {
    /** The requests of a wait for all, until they are known. */
    static final int[] ALL_REQUESTS = {};

    private static final String UNNAMED_REQUEST = "";
    private static final String IN = "in";
    private static final String SIZE = "size";
    private static final String REQUEST = "request";
    private static final String SYNCHRONOUS = "synchronous";

    final Formulas formulas;
    final Numbering<Account> accounts = new Numbering<>();
    final Numbering<String> requests = new Numbering<>();
    final Numbering<Communicator> communicators = new Numbering<>();
    final Numbering<Context> contexts = new Numbering<>();

    private final CollectiveChoices choices;
    private final RequestNames requestNames;
    private int collectiveCount;

    /** What the messages of a context belong to, for people. */
    record Context(String description, String name) {}

    /** A step as it is written: its keyword, and what follows it. */
    private record Written(String keyword, boolean blocks, Setting body, Scope scope) {
        void requireKeys(String... keys) {
            List<String> known = new ArrayList<>(List.of(keys));
            if (!blocks) {
                known.add(REQUEST);
            }
            body.requireKnownKeys(known.toArray(new String[0]));
        }
    }

    ActionCompiler(Formulas formulas, CollectiveChoices choices, RequestNames requestNames) {
        this.formulas = formulas;
        this.choices = choices;
        this.requestNames = requestNames;
        contexts.numberOf(Declarations.WORLD, new Context("communicator world", Workload.POINT_TO_POINT));
    }

    static List<String> keywords() {
        List<String> keywords = new ArrayList<>(
                List.of("compute", "send", "recv", "isend", "irecv", "sendrecv", "probe", "wait", "halo", "ihalo"));
        for (Operation operation : Operation.values()) {
            keywords.add(operation.label());
            keywords.add("i" + operation.label());
        }
        return keywords;
    }

    /** The keyword is one of {@link #keywords}. */
    List<Instruction> compile(String keyword, Setting body, Scope scope) {
        boolean blocks = !keyword.startsWith("i");
        String operation = blocks ? keyword : keyword.substring(1);
        Written step = new Written(keyword, blocks, body, scope);
        Action action = switch (operation) {
            case "compute" -> compute(step);
            case "wait" -> await(step);
            case "halo" -> halo(step);
            case "send", "recv", "sendrecv", "probe" -> pointToPoint(step, operation);
            default -> collective(step, Operation.valueOf(operation.transform(LetterCase.UPPER)));
        };
        Communicator communicator = scope.globals().communicator(body.get(IN));
        if (communicator.holdsAllRanks()) {
            return List.of(action);
        }
        return List.of(new Instruction.Branch(new Formula(communicator.property(SIZE), body), 2, scope), action);
    }

    int accountOf(String keyword, Scope scope) {
        return accounts.numberOf(keyword + " " + scope.phase(), new Account(scope.phase(), keyword));
    }

    private Action compute(Written step) {
        Setting body = step.body;
        if (body.isMap()) {
            step.requireKeys("time", "flops");
            if (body.keys().size() != 1) {
                throw body.error("expected either 'time' or 'flops'");
            }
        }
        Setting flops = body.get("flops");
        Formula duration;
        if (flops.isPresent()) {
            Expression count = Expression.compile(flops, step.scope).requireUnit(Unit.NUMBER, flops);
            duration = formulas.of(count.over(Objects.requireNonNull(step.scope.value("speed")), flops), flops);
        } else {
            duration = formulas.read(body.isMap() ? body.get("time") : body, Unit.TIME, step.scope);
        }
        return new Action(site(step, Kind.COMPUTE, 0, 0, ALL_REQUESTS), duration, null, null, step.scope);
    }

    private Action await(Written step) {
        int[] awaited = ALL_REQUESTS;
        if (!isEmpty(step.body) && (step.body.isList() || !isWord(step.body, "all"))) {
            List<Setting> names = Declarations.oneOrMore(step.body);
            awaited = new int[names.size()];
            for (int index = 0; index < awaited.length; index++) {
                String name = requestNames.awaited(names.get(index));
                awaited[index] = requests.numberOf(name, name);
            }
        }
        return new Action(site(step, Kind.WAIT, 0, 0, awaited), null, null, null, step.scope);
    }

    private Action halo(Written step) {
        step.requireKeys("grid", "faces", "edges", "corners", "along", "stride", "periodic", "order");
        Grid grid = step.scope.globals().grid(step.body.get("grid"));
        int context = contexts.numberOf(grid.name(), new Context("in a halo exchange on " + grid.name(), "halo"));
        Halo halo = new Halo(step.body, grid, step.scope, formulas);
        return new Action(site(step, Kind.MESSAGES, context, 0, ALL_REQUESTS), null, halo, null, step.scope);
    }

    private Action pointToPoint(Written step, String operation) {
        boolean sends = operation.startsWith("send");
        boolean receives = !operation.equals("send");
        if (sends && receives) {
            step.requireKeys("to", "from", SIZE, "tag", IN);
        } else if (sends) {
            step.requireKeys("to", SIZE, "tag", IN, SYNCHRONOUS);
        } else {
            step.requireKeys("from", "tag", IN);
        }
        Setting from = step.body.get("from");
        Setting tag = step.body.get("tag").orElse("0");
        Communicator communicator = step.scope.globals().communicator(step.body.get(IN));
        Exchange exchange = new PointToPoint(
                communicator,
                sends ? formulas.read(step.body.get("to"), Unit.NUMBER, step.scope) : null,
                formulas.read(sends ? step.body.get(SIZE) : tag.withText("0"), Unit.SIZE, step.scope),
                receives,
                receives && !isWord(from, "any") ? formulas.read(from, Unit.NUMBER, step.scope) : null,
                sends || !isWord(tag, "any") ? formulas.read(tag, Unit.NUMBER, step.scope) : null);
        int context = contexts.numberOf(
                communicator.name(), new Context("communicator " + communicator.name(), Workload.POINT_TO_POINT));
        Kind kind = operation.equals("probe") ? Kind.PROBE : Kind.MESSAGES;
        if (step.body.get(SYNCHRONOUS).orElse("false").flag()) {
            kind = Kind.SYNCHRONOUS_MESSAGES;
        }
        return new Action(site(step, kind, context, 0, ALL_REQUESTS), null, exchange, null, step.scope);
    }

    private Action collective(Written step, Operation operation) {
        Setting body = step.body;
        if (body.isMap() && operation.hasRoot()) {
            step.requireKeys(SIZE, "root", IN, "algorithm");
        } else if (body.isMap()) {
            step.requireKeys(SIZE, IN, "algorithm");
        }
        Setting size = body.isMap() ? body.get(SIZE) : body;
        if (operation == Operation.BARRIER && isEmpty(size)) {
            size = size.withText("0");
        }
        Communicator communicator = step.scope.globals().communicator(body.get(IN));
        Setting algorithm = body.get("algorithm");
        CollectiveStep collective = new CollectiveStep(
                operation,
                step.blocks,
                communicator,
                formulas.read(body.get("root").orElse("0"), Unit.NUMBER, step.scope),
                formulas.read(size, Unit.SIZE, operation == Operation.ALLTOALLV ? step.scope.withPeer() : step.scope),
                algorithm.isPresent() ? choices.withDefault(operation, algorithm) : choices,
                collectiveCount++);
        String description = "in " + step.keyword + ", communicator " + communicator.name();
        int context = contexts.numberOf(description, new Context(description, operation.label()));
        int family = communicators.numberOf(communicator.name(), communicator);
        return new Action(
                site(step, Kind.COLLECTIVE, context, family, ALL_REQUESTS), null, null, collective, step.scope);
    }

    private Site site(Written step, Kind kind, int context, int communicator, int[] awaited) {
        int request = Site.BLOCKING;
        if (!step.blocks) {
            Setting given = step.body.get(REQUEST);
            String name = given.isPresent() ? requestNames.started(given) : UNNAMED_REQUEST;
            request = requests.numberOf(name, name);
        }
        int account = accountOf(step.keyword, step.scope);
        return new Site(kind, account, context, request, communicator, awaited, step.body.origin());
    }

    private static boolean isEmpty(Setting value) {
        return !value.isPresent() || "".equals(value.toPlain());
    }

    private static boolean isWord(Setting value, String word) {
        return value.text().strip().equalsIgnoreCase(word);
    }
}
