package org.rankwarp.internal.workloads.goal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.Suggestions;
import org.rankwarp.internal.mpi.program.GraphShape;

/** Finds and describes the first wrong dependency of a block. Runs only once something is known to be wrong. */
final class DependencyProblems {
    private static final int MAX_LABELS_SHOWN = 12;
    private static final int MAX_SUGGESTION_CANDIDATES = 100_000;

    private DependencyProblems() {}

    /**
     * The first dependency that names an unknown label or closes a cycle.
     *
     * @param closed whether the block's end was seen, without which no label is known to be missing
     */
    static @Nullable LineProblem first(Block block, int rank, boolean closed) {
        int known = 0;
        while (known < block.dependencyCount && (!closed || unknownLabel(block, known) < 0)) {
            known++;
        }
        if (hasCycle(block, known)) {
            return cycle(block, rank, known);
        }
        return known < block.dependencyCount ? unknown(block, rank, known) : null;
    }

    private static int unknownLabel(Block block, int dependency) {
        if (block.labels.operation(block.waitingLabels[dependency]) == LabelTable.UNDEFINED) {
            return block.waitingLabels[dependency];
        }
        int awaited = block.awaitedLabel(dependency);
        return block.labels.operation(awaited) == LabelTable.UNDEFINED ? awaited : -1;
    }

    private static LineProblem unknown(Block block, int rank, int dependency) {
        LabelTable labels = block.labels;
        int unknown = unknownLabel(block, dependency);
        // In a huge block, the label that was meant is most likely mentioned nearby.
        int from = Math.max(0, unknown - MAX_SUGGESTION_CANDIDATES / 2);
        List<String> defined = new ArrayList<>();
        for (int label = from; label < Math.min(labels.count(), from + MAX_SUGGESTION_CANDIDATES); label++) {
            if (labels.operation(label) != LabelTable.UNDEFINED) {
                defined.add(labels.name(label));
            }
        }
        String name = labels.name(unknown);
        return new LineProblem(
                block.dependencyLines[dependency],
                "unknown label '" + name + "'; expected one that the block of rank " + rank + " defines"
                        + Suggestions.didYouMean(name, defined));
    }

    private static boolean hasCycle(Block block, int dependencyCount) {
        return CheckedShape.of(Structure.ofLabels(block, dependencyCount).toShape()) == null;
    }

    private static LineProblem cycle(Block block, int rank, int dependencyCount) {
        int withoutCycle = 0;
        int withCycle = dependencyCount;
        while (withCycle - withoutCycle > 1) {
            int middle = (withoutCycle + withCycle) >>> 1;
            if (hasCycle(block, middle)) {
                withCycle = middle;
            } else {
                withoutCycle = middle;
            }
        }
        int closing = withoutCycle;
        int first = block.waitingLabels[closing];
        int[] awaited = pathsBackTo(first, Structure.ofLabels(block, closing).toShape());
        List<String> names = new ArrayList<>(List.of(block.labels.name(first)));
        int length = 1;
        for (int label = block.awaitedLabel(closing); label != first; label = awaited[label]) {
            if (++length <= MAX_LABELS_SHOWN) {
                names.add(block.labels.name(label));
            }
        }
        if (length > MAX_LABELS_SHOWN) {
            names.add("(" + (length - MAX_LABELS_SHOWN) + " more)");
        }
        names.add(names.getFirst());
        return new LineProblem(
                block.dependencyLines[closing],
                "dependency cycle in rank " + rank + ", where each label waits for the next: "
                        + String.join(" -> ", names));
    }

    /** For each label that waits for the target, the next label on a shortest chain of waiting. */
    private static int[] pathsBackTo(int target, GraphShape graph) {
        int[] awaited = new int[graph.operationCount()];
        Arrays.fill(awaited, -1);
        ArrayDeque<Integer> reached = new ArrayDeque<>(List.of(target));
        while (!reached.isEmpty()) {
            int label = reached.remove();
            for (int edge = graph.firstStartEdge(label); edge < graph.edgeLimit(label); edge++) {
                int waiting = graph.dependent(edge);
                if (awaited[waiting] < 0) {
                    awaited[waiting] = label;
                    reached.add(waiting);
                }
            }
        }
        return awaited;
    }
}
