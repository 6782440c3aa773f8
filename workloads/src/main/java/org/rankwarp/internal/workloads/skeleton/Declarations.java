package org.rankwarp.internal.workloads.skeleton;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.expression.Expression;
import org.rankwarp.internal.input.expression.Names;
import org.rankwarp.internal.input.expression.Unit;
import org.rankwarp.internal.kernel.random.CounterRandom;

/**
 * The names that hold in a whole skeleton: parameters, values, grids and communicators. Each is worked out when it is
 * first needed, so they may be written in any order.
 */
final class Declarations implements Names {
    static final String WORLD = "world";
    static final String NODE = "node";
    static final String PEER = "peer";

    private static final List<String> RESERVED = List.of(
            "rank", "ranks", "speed", "nobody", "auto", "random", "any", "all", "true", "false", "and", "or", "not",
            PEER, WORLD, NODE);
    private static final List<String> PROPERTIES = List.of("rank", "size", "index", "count");
    private static final int MOST_NESTING = 64;

    private final Surroundings surroundings;
    private final Map<String, Setting> places = new HashMap<>();
    private final Map<String, Supplier<Expression>> values = new LinkedHashMap<>();
    private final Map<String, Supplier<Grid>> grids = new LinkedHashMap<>();
    private final Map<String, String> gridOfAxis = new LinkedHashMap<>();
    private final Map<String, Supplier<Communicator>> communicators = new LinkedHashMap<>();
    private final List<String> underWay = new ArrayList<>();
    private long heldBytes;

    /** The overrides are the run's {@code parameters}, perhaps absent. */
    Declarations(Setting file, Setting overrides, Surroundings surroundings) {
        this.surroundings = surroundings;
        declareBuiltIns(file);
        Setting parameters = file.get("parameters");
        overrides.requireKnownKeys(parameters.keys().toArray(new String[0]));
        for (String key : parameters.keys()) {
            Setting given = parameters.get(key);
            values.put(declare(key, given), new Once<>(key, given, () -> parameter(given, overrides.get(key))));
        }
        for (String key : file.get("values").keys()) {
            Setting given = file.get("values").get(key);
            values.put(declare(key, given), new Once<>(key, given, () -> Expression.compile(given, this)));
        }
        for (String key : file.get("grids").keys()) {
            declareGrid(key, file.get("grids").get(key));
        }
        for (String key : file.get("communicators").keys()) {
            Setting given = file.get("communicators").get(key);
            String name = declare(key, given);
            declareCommunicator(name, given, () -> Communicators.read(name, given, this, surroundings.placement()));
        }
        for (Map.Entry<String, Supplier<Expression>> value : values.entrySet()) {
            if (!value.getKey().startsWith(NODE + ".") && !value.getKey().equals("speed")) {
                Objects.requireNonNull(value.getValue().get());
            }
        }
    }

    static Expression ofRank(IntToDoubleFunction function, Unit unit) {
        return Expression.applying(
                (rank, _) -> function.applyAsDouble((int) rank),
                unit,
                Setting.empty(),
                Expression.variable(Formula.RANK),
                Expression.number(0));
    }

    /** A number that is the same on all ranks and at all times. */
    static Expression constant(Setting text, Names names) {
        return requireConstant(Expression.compile(text, names).requireUnit(Unit.NUMBER, text), text);
    }

    static List<Setting> oneOrMore(Setting given) {
        if (given.isList() && given.items().isEmpty()) {
            throw given.error("expected one name or more, but the list is empty");
        }
        return given.isList() ? given.items() : List.of(given);
    }

    /** The name in lower case. */
    static String checkedName(String name, Setting where) {
        String lower = name.transform(LetterCase.LOWER);
        boolean valid = !Character.isDigit(lower.charAt(0));
        for (int at = 0; at < lower.length(); at++) {
            valid &= Character.isLetterOrDigit(lower.charAt(at)) || lower.charAt(at) == '_';
        }
        if (!valid) {
            throw where.error("expected a name of letters, digits and '_', but found '" + name + "'");
        }
        if (RESERVED.contains(lower)) {
            throw where.error("'" + name + "' has a meaning in every skeleton; choose another name");
        }
        return lower;
    }

    /** The name in lower case, which nothing here has. */
    String freeName(String name, Setting where) {
        String lower = checkedName(name, where);
        Setting earlier = places.get(lower);
        if (earlier != null) {
            throw where.error("the name '" + name + "' is taken, at " + earlier.origin());
        }
        return lower;
    }

    @Override
    public @Nullable Expression value(String name) {
        Supplier<Expression> value = values.get(name);
        return value == null ? null : value.get();
    }

    @Override
    public @Nullable Expression call(String name, List<Expression> arguments, Setting where) {
        if (name.equals("random")) {
            Expression key = Expression.number(0);
            for (Expression argument : arguments.isEmpty() ? List.of(key) : arguments) {
                key = Expression.applying(this::random, Unit.NUMBER, where, key, argument);
            }
            return key;
        }
        Supplier<Grid> grid = grids.get(name);
        return grid == null ? null : grid.get().rankAt(arguments, where);
    }

    @Override
    public Collection<String> known() {
        List<String> known = new ArrayList<>(values.keySet());
        known.addAll(grids.keySet());
        known.add("random");
        return known;
    }

    /** The named grid, or the only one if none is named. */
    Grid grid(Setting name) {
        if (grids.isEmpty()) {
            throw name.error("this needs a grid; declare one, as in 'grids: {box: {axes: [x, y, z]}}'");
        }
        String chosen = !name.isPresent() && grids.size() == 1
                ? grids.keySet().iterator().next()
                : name.choice(grids.keySet());
        return Objects.requireNonNull(grids.get(chosen)).get();
    }

    Grid gridOfAxis(Setting axis) {
        return grid(axis.withText(Objects.requireNonNull(gridOfAxis.get(axis.choice(gridOfAxis.keySet())))));
    }

    /** The named communicator, or the world if none is named. */
    Communicator communicator(Setting name) {
        return Objects.requireNonNull(communicators.get(name.orElse(WORLD).choice(communicators.keySet())))
                .get();
    }

    long heldBytes() {
        return heldBytes;
    }

    private void declareBuiltIns(Setting file) {
        Placement placement = surroundings.placement();
        values.put("rank", () -> Expression.variable(Formula.RANK));
        values.put("ranks", () -> Expression.number(placement.rankCount()));
        values.put("nobody", () -> Expression.number(Formula.NOBODY));
        values.put("auto", () -> Expression.number(0));
        values.put("speed", new Once<>("speed", file, surroundings::speed));
        declareCommunicator(WORLD, file, () -> Communicator.strided(WORLD, placement, 1, placement.rankCount()));
        declareCommunicator(NODE, file, () -> Communicator.ofHosts(NODE, placement));
    }

    private String declare(String key, Setting where) {
        String name = freeName(key, where);
        places.put(name, where);
        return name;
    }

    private void declareGrid(String key, Setting given) {
        String name = declare(key, given);
        int rankCount = surroundings.placement().rankCount();
        Supplier<Grid> grid = new Once<>(name, given, () -> new Grid(name, given, this, rankCount));
        grids.put(name, grid);
        List<String> axes = Grid.axesOf(given);
        for (int index = 0; index < axes.size(); index++) {
            int axis = index;
            String axisName = declare(axes.get(axis), given.get("axes"));
            gridOfAxis.put(axisName, name);
            values.put(axisName, () -> grid.get().coordinate(axis));
            values.put(axisName + ".size", () -> Expression.number(grid.get().side(axis)));
        }
    }

    private void declareCommunicator(String name, Setting where, Supplier<Communicator> maker) {
        Supplier<Communicator> communicator = new Once<>(name, where, () -> {
            Communicator made = maker.get();
            heldBytes += made.heldBytes();
            return made;
        });
        communicators.put(name, communicator);
        for (String property : PROPERTIES) {
            values.put(name + "." + property, () -> communicator.get().property(property));
        }
    }

    private Expression parameter(Setting given, Setting override) {
        Expression fallback = Expression.compile(given, this);
        if (!override.isPresent()) {
            return requireConstant(fallback, given);
        }
        Expression chosen = requireConstant(Expression.compile(override, this), override);
        return Expression.constant(chosen.requireUnit(fallback.unit(), override).value(), fallback.unit());
    }

    private static Expression requireConstant(Expression value, Setting where) {
        if (value.variables() != 0) {
            throw where.error("this must be the same on all ranks and in all iterations; only 'values' and 'let' vary");
        }
        return Expression.constant(value.value(), value.unit());
    }

    /** Adding 0 makes the two zeros one key. */
    private double random(double key, double argument) {
        long bits = CounterRandom.bits(
                surroundings.seed(), Double.doubleToLongBits(key), Double.doubleToLongBits(argument + 0.0));
        return (double) (bits >>> 11) / Expression.LARGEST_WHOLE;
    }

    /** Works a declaration out once, and refuses one that depends on itself. */
    private final class Once<T> implements Supplier<T> {
        private final String name;
        private final Setting where;
        private final Supplier<T> maker;
        private @Nullable T made;

        Once(String name, Setting where, Supplier<T> maker) {
            this.name = name;
            this.where = where;
            this.maker = maker;
        }

        @Override
        public T get() {
            if (made != null) {
                return made;
            }
            if (underWay.contains(name)) {
                List<String> cycle = underWay.subList(underWay.indexOf(name), underWay.size());
                throw where.error("this depends on itself: " + String.join(" -> ", cycle) + " -> " + name);
            }
            if (underWay.size() >= MOST_NESTING) {
                throw where.error("more than " + MOST_NESTING + " names wait for this one; declare it earlier");
            }
            underWay.add(name);
            T result = maker.get();
            underWay.removeLast();
            made = result;
            return result;
        }
    }
}
