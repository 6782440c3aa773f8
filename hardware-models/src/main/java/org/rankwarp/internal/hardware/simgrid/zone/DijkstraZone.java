package org.rankwarp.internal.hardware.simgrid.zone;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Finds the ways from a member when they are first needed. Ties go to the member that a route mentions first. */
public final class DijkstraZone extends GraphZone {
    private final List<List<Integer>> edgesFrom = new ArrayList<>();
    private int[] mentionOf = {};
    private int[] memberMentioned = {};

    /** Threads may search at once, since all find the same. */
    private AtomicReferenceArray<int @Nullable []> trees = new AtomicReferenceArray<>(0);

    public DijkstraZone(Place place) {
        super(place);
    }

    @Override
    public String routing() {
        return "Dijkstra";
    }

    @Override
    public void seal(LinkGroup loopback) {
        addLoopbacks(loopback);
        trees = new AtomicReferenceArray<>(memberCount());
        mentionOf = new int[memberCount()];
        memberMentioned = new int[memberCount() + 1];
        for (int member = 0; member < memberCount(); member++) {
            edgesFrom.add(new ArrayList<>());
        }
        int mentions = 0;
        for (int index = 0; index < edges().size(); index++) {
            Edge edge = edges().get(index);
            edgesFrom.get(edge.from()).add(index);
            for (int member : new int[] {edge.from(), edge.to()}) {
                if (mentionOf[member] == 0) {
                    mentionOf[member] = ++mentions;
                    memberMentioned[mentions] = member;
                }
            }
        }
    }

    @Override
    boolean walk(int from, int to, Trail trail, int nesting) {
        if (from == to) {
            trail.prepend(Objects.requireNonNull(edge(from, to)));
            return true;
        }
        int[] lastEdges = lastEdgesFrom(from);
        if (lastEdges[to] == NO_EDGE) {
            return noRoute(from, to, trail);
        }
        Point leaving = null;
        for (int member = to; member != from; ) {
            Edge edge = edges().get(lastEdges[member]);
            Point entered = edge.entry();
            if (entered != null && leaving != null && !Walks.connect(entered, leaving, trail, nesting)) {
                return false;
            }
            trail.prepend(edge);
            leaving = edge.exit();
            member = edge.from();
        }
        trail.setGateways(leaving, edges().get(lastEdges[to]).entry());
        return true;
    }

    /** For each member, the place in {@link #edges()} of the last edge on the way to it, or {@link #NO_EDGE}. */
    private int[] lastEdgesFrom(int from) {
        int[] tree = trees.get(from);
        if (tree == null) {
            tree = search(from);
            trees.set(from, tree);
        }
        return tree;
    }

    private int[] search(int from) {
        int[] lastEdges = new int[memberCount()];
        int[] costs = new int[memberCount()];
        Arrays.fill(lastEdges, NO_EDGE);
        Arrays.fill(costs, Integer.MAX_VALUE);
        costs[from] = 0;
        PriorityQueue<Long> queue = new PriorityQueue<>();
        if (mentionOf[from] > 0) {
            queue.add((long) mentionOf[from]);
        }
        while (!queue.isEmpty()) {
            int member = memberMentioned[queue.remove().intValue()];
            for (int index : edgesFrom.get(member)) {
                Edge edge = edges().get(index);
                int cost = costs[member] + edge.links().length;
                if (cost < costs[edge.to()]) {
                    costs[edge.to()] = cost;
                    lastEdges[edge.to()] = index;
                    queue.add((long) cost << 32 | mentionOf[edge.to()]);
                }
            }
        }
        return lastEdges;
    }
}
