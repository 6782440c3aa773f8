package org.rankwarp.internal.simulator.calibrate;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.rankwarp.internal.simulator.calibrate.LeastSquares.Solution;
import org.rankwarp.internal.simulator.calibrate.measured.Measurement;
import org.rankwarp.internal.simulator.calibrate.measured.Trial;

/**
 * Finds the candidate that fits best. Each round takes a tangent from the simulator, chooses steps, an eager limit and
 * values on it, and keeps them only if the simulator confirms that they are better.
 */
final class Search {
    private static final int MOST_ROUNDS = 8;
    private static final int MOST_STEPS = 12;
    private static final int MOST_PLACES = 32;
    private static final int MOST_HALVINGS = 3;
    private static final double LEAST_GAIN = 0.05;

    /** A change of the eager limit has to earn this much, since an overhead's step looks much like it. */
    private static final double EAGER_LIMIT_PENALTY = 4;

    private static final long LARGEST_PROTOCOL_STEP_BYTES = 256 << 10;
    private static final long SMALLEST_CACHE_BYTES = 32 << 10;
    private static final long SMALLEST_EAGER_LIMIT_BYTES = 256;

    private final Predictor predictor;
    private final List<Measurement> rows;
    private final double[] measuredPs;
    private final Candidate first;
    private final ToDoubleFunction<Parameter> prior;
    private final NavigableSet<Parameter> places = new TreeSet<>();
    private final NavigableSet<Long> eagerLimits = new TreeSet<>();

    Search(
            Predictor predictor,
            List<Measurement> rows,
            Candidate first,
            ToDoubleFunction<Parameter> prior,
            boolean findsSteps,
            boolean findsEagerLimit) {
        this.predictor = predictor;
        this.rows = rows;
        this.measuredPs = rows.stream().mapToDouble(Measurement::timePs).toArray();
        this.first = first;
        this.prior = prior;
        places.addAll(first.values().keySet());
        eagerLimits.add(first.eagerLimitBytes());
        if (findsSteps) {
            addSteps(Family.OVERHEAD, _ -> true, 1, LARGEST_PROTOCOL_STEP_BYTES);
            addSteps(Family.REDUCTION_RATE, Trial::reduces, SMALLEST_CACHE_BYTES, Long.MAX_VALUE);
        }
        if (findsEagerLimit) {
            eagerLimits.addAll(sizes(Trial::isPaired, SMALLEST_EAGER_LIMIT_BYTES, LARGEST_PROTOCOL_STEP_BYTES));
        }
    }

    private void addSteps(Family family, Predicate<Trial> feels, long leastBytes, long mostBytes) {
        if (places.contains(new Parameter(family, 0))) {
            sizes(feels, leastBytes, mostBytes).forEach(size -> places.add(new Parameter(family, size)));
        }
    }

    /** Measured sizes in that range, but not the smallest of all, and evenly thinned if they are many. */
    private List<Long> sizes(Predicate<Trial> wanted, long leastBytes, long mostBytes) {
        List<Long> sizes = rows.stream()
                .map(Measurement::trial)
                .filter(wanted)
                .map(Trial::sizeBytes)
                .distinct()
                .sorted()
                .skip(1)
                .filter(size -> size >= leastBytes && size <= mostBytes)
                .toList();
        List<Long> thinned = new ArrayList<>();
        for (int index = 0; index < sizes.size(); index += Math.ceilDiv(sizes.size(), MOST_PLACES)) {
            thinned.add(sizes.get(index));
        }
        return thinned;
    }

    Candidate best() {
        Solution best = descend(first);
        Parameter gap = new Parameter(Family.GAP, 0);
        double fastestPs = rows.stream()
                .filter(row -> row.trial().isStream())
                .mapToDouble(row -> row.timePs() / row.trial().window())
                .min()
                .orElse(0);
        // A gap has no slope until it limits the message rate, so it also gets a start at which it does.
        if (places.contains(gap) && fastestPs > 0) {
            Parameter overhead = new Parameter(Family.OVERHEAD, 0);
            Candidate start = first.with(gap, Family.GAP.bounded(fastestPs));
            if (places.contains(overhead)) {
                start = start.with(overhead, Family.OVERHEAD.bounded(Math.min(start.valueAt(overhead), fastestPs / 2)));
            }
            Solution limited = descend(start);
            best = limited.score() < best.score() - EAGER_LIMIT_PENALTY ? limited : best;
        }
        return best.candidate();
    }

    private Solution descend(Candidate start) {
        Solution best = simulated(start);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Solution proposed = propose(Tangent.of(predictor, rows, best.candidate(), places));
            Solution next = simulated(proposed.candidate());
            boolean wasExact = Math.abs(next.score() - proposed.score()) < LEAST_GAIN;
            for (int halving = 0; halving < MOST_HALVINGS && next.score() >= best.score(); halving++) {
                next = simulated(halfway(best.candidate(), next.candidate()));
            }
            double gain = best.score() - next.score();
            best = gain > 0 ? next : best;
            if (gain < LEAST_GAIN || wasExact) {
                break;
            }
        }
        return best;
    }

    private static Candidate halfway(Candidate from, Candidate to) {
        Candidate middle = to;
        for (Parameter parameter : to.values().keySet()) {
            middle = middle.with(parameter, Math.sqrt(from.valueAt(parameter) * to.valueAt(parameter)));
        }
        return middle;
    }

    private Solution simulated(Candidate candidate) {
        double score = LeastSquares.score(
                predictor.timesPs(rows, candidate),
                measuredPs,
                candidate.values().size());
        return new Solution(candidate, score + penalty(candidate));
    }

    private double penalty(Candidate candidate) {
        return candidate.eagerLimitBytes() == first.eagerLimitBytes() ? 0 : EAGER_LIMIT_PENALTY;
    }

    private Solution propose(Tangent tangent) {
        Solution best = chooseSteps(tangent, tangent.at());
        for (long limitBytes : eagerLimits) {
            if (limitBytes != tangent.at().eagerLimitBytes()) {
                Solution other = chooseSteps(tangent.withEagerLimit(predictor, rows, limitBytes), best.candidate());
                best = other.score() + surprise(other) < best.score() + surprise(best) - LEAST_GAIN ? other : best;
            }
        }
        return best;
    }

    /** How far the values are from the machine's own. A handshake can be mimicked, but only by unlikely values. */
    private double surprise(Solution solution) {
        double sum = 0;
        for (Parameter parameter : first.values().keySet()) {
            double distance = StrictMath.log(solution.candidate().valueAt(parameter) / prior.applyAsDouble(parameter));
            sum += distance * distance;
        }
        return sum;
    }

    /** Adds, drops or moves one step at a time while that helps. */
    private Solution chooseSteps(Tangent tangent, Candidate start) {
        Solution best = solve(tangent, start.values().navigableKeySet(), start);
        while (true) {
            Solution before = best;
            for (NavigableSet<Parameter> parameters :
                    neighbours(before.candidate().values().navigableKeySet())) {
                Solution other = solve(tangent, parameters, before.candidate());
                best = other.score() < best.score() ? other : best;
            }
            boolean hasGained = best.score() <= before.score() - LEAST_GAIN && Double.isFinite(best.score());
            if (!hasGained) {
                return best;
            }
        }
    }

    private List<NavigableSet<Parameter>> neighbours(NavigableSet<Parameter> parameters) {
        long steps = parameters.stream()
                .filter(parameter -> parameter.fromBytes() > 0)
                .count();
        // With few rows to a step, the steps would follow the noise.
        boolean hasRoom = steps < Math.min(MOST_STEPS, rows.size() / 3);
        List<NavigableSet<Parameter>> neighbours = new ArrayList<>();
        for (Parameter place : places) {
            if (place.fromBytes() == 0) {
                continue;
            }
            NavigableSet<Parameter> changed = new TreeSet<>(parameters);
            if (changed.remove(place) || (changed.add(place) && hasRoom)) {
                neighbours.add(changed);
            }
            for (Parameter beside : new Parameter[] {places.lower(place), places.higher(place)}) {
                if (beside != null
                        && beside.fromBytes() > 0
                        && parameters.contains(beside)
                        && changed.contains(place)) {
                    NavigableSet<Parameter> moved = new TreeSet<>(changed);
                    moved.remove(beside);
                    neighbours.add(moved);
                }
            }
        }
        return neighbours;
    }

    private Solution solve(Tangent tangent, NavigableSet<Parameter> parameters, Candidate start) {
        Solution solution = new LeastSquares(tangent, measuredPs, parameters, prior).solve(start);
        return new Solution(solution.candidate(), solution.score() + penalty(solution.candidate()));
    }
}
