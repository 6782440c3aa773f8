package org.rankwarp.internal.mpi.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.hardware.placement.Placements;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.group.Group.Comparison;

class GroupTest {
    private static final int PROCESSES = 200;

    @Property(seed = "1", tries = 1000)
    void setOperationsAgreeWithLists(@ForAll long seed) {
        Random random = new Random(seed);
        List<Integer> left = someMembers(random);
        List<Integer> right = random.nextInt(8) == 0 ? left.reversed() : someMembers(random);
        Group a = groupOf(left);
        Group b = groupOf(right);
        holds(a.intersection(b), left.stream().filter(right::contains).toList());
        holds(
                a.difference(b),
                left.stream().filter(process -> !right.contains(process)).toList());
        holds(
                b.difference(a),
                right.stream().filter(process -> !left.contains(process)).toList());
        holds(
                a.union(b),
                Stream.concat(left.stream(), right.stream()).distinct().toList());
        Comparison unlessIdentical =
                Set.copyOf(left).equals(Set.copyOf(right)) ? Comparison.SIMILAR : Comparison.UNEQUAL;
        assertThat(a.compare(b)).isEqualTo(left.equals(right) ? Comparison.IDENT : unlessIdentical);
        assertThat(a.translate(IntStream.range(0, a.size()).toArray(), b))
                .isEqualTo(left.stream()
                        .mapToInt(process -> rankIn(right, process))
                        .toArray());
    }

    @Property(seed = "2", tries = 1000)
    void selectionsAgreeWithLists(@ForAll long seed) {
        Random random = new Random(seed);
        List<Integer> members = someMembers(random);
        Group group = groupOf(members);
        int[][] ranges = new int[members.isEmpty() ? 0 : random.nextInt(4)][];
        List<Integer> ranks = new ArrayList<>();
        for (int i = 0; i < ranges.length; i++) {
            ranges[i] = someRange(random, members.size());
            ranks.addAll(expanded(ranges[i]));
        }
        if (Set.copyOf(ranks).size() < ranks.size()) {
            fails(ErrorClass.RANK, () -> group.rangeIncl(ranges));
            fails(ErrorClass.RANK, () -> group.excl(array(ranks)));
            return;
        }
        List<Integer> chosen = ranks.stream().map(members::get).toList();
        List<Integer> rest =
                members.stream().filter(process -> !chosen.contains(process)).toList();
        holds(group.rangeIncl(ranges), chosen);
        holds(group.incl(array(ranks)), chosen);
        holds(group.rangeExcl(ranges), rest);
        holds(group.excl(array(ranks)), rest);
    }

    @Property(seed = "3", tries = 200)
    void splitOrdersByKeyThenRank(@ForAll long seed) {
        Random random = new Random(seed);
        List<Integer> members = someMembers(random);
        int[] colours = random.ints(members.size(), -1, 4)
                .map(c -> c < 0 ? Group.UNDEFINED : c * 1000)
                .toArray();
        int[] keys = random.ints(members.size(), -3, 3).toArray();
        GroupSplit split = new GroupSplit(groupOf(members), colours, keys);
        assertThat(split.partCount())
                .isEqualTo(IntStream.of(colours).filter(c -> c >= 0).distinct().count());
        for (int rank = 0; rank < colours.length; rank++) {
            int colour = colours[rank];
            assertThat(split.partOf(rank)).isEqualTo(split.partWithColour(colour));
            if (colour == Group.UNDEFINED) {
                assertThat(split.partOf(rank)).isEqualTo(Group.UNDEFINED);
                continue;
            }
            assertThat(split.part(split.partOf(rank)).members())
                    .isEqualTo(IntStream.range(0, colours.length)
                            .filter(other -> colours[other] == colour)
                            .boxed()
                            .sorted(Comparator.comparingInt(other -> keys[other]))
                            .mapToInt(members::get)
                            .toArray());
        }
    }

    @Property(seed = "4", tries = 200)
    void placementListsMembersHostByHost(@ForAll long seed) {
        Random random = new Random(seed);
        List<Integer> members = someMembers(random);
        if (members.isEmpty()) {
            return;
        }
        int perNode = 1 + random.nextInt(9);
        Placement world = Placements.block(PROCESSES, perNode);
        Placement view = groupOf(members).placement(world);
        List<Integer> nodes =
                members.stream().map(process -> process / perNode).distinct().toList();
        assertThat(view.hostCount()).isEqualTo(nodes.size());
        int slot = 0;
        int most = 0;
        for (int host = 0; host < nodes.size(); host++) {
            assertThat(List.of(view.nodeOf(host), view.firstSlotOf(host))).containsExactly(nodes.get(host), slot);
            for (int rank = 0; rank < members.size(); rank++) {
                if (members.get(rank) / perNode == nodes.get(host)) {
                    assertThat(List.of(
                                    view.hostOf(rank), view.slotOf(rank), view.rankInSlot(slot), view.nicOf(rank, 2)))
                            .containsExactly(host, slot++, rank, world.nicOf(members.get(rank), 2));
                }
            }
            most = Math.max(most, slot - view.firstSlotOf(host));
        }
        assertThat(view.firstSlotOf(nodes.size())).isEqualTo(members.size());
        assertThat(view.mostRanksPerHost()).isEqualTo(most);
    }

    @Test
    void rangesTooLargeForATableStayRanges() {
        int size = 2_000_000_000;
        Group world = Group.range(0, size);
        Group even = world.rangeIncl(new int[][] {{0, size - 1, 2}});
        Group odd = world.difference(even);
        assertThat(odd).isEqualTo(Group.strided(1, 2, size / 2));
        assertThat(even.union(odd).rankOf(3)).isEqualTo(size / 2 + 1);
        assertThat(world.excl(new int[] {7, 0}).member(6)).isEqualTo(8);
        assertThat(odd.intersection(Group.strided(0, 5, size / 5))).isEqualTo(Group.strided(5, 10, size / 10));
        assertThat(world.compare(world.rangeIncl(new int[][] {{size - 1, 0, -1}})))
                .isEqualTo(Comparison.SIMILAR);
    }

    @Test
    void repeatedCallsShareATableButNotTheCallersArray() {
        Group world = Group.range(0, 3000);
        int[][] ranges = {{0, 2999, 3}};
        Group first = world.rangeExcl(ranges);
        assertThat(world.rangeExcl(new int[][] {{0, 2999, 3}})).isSameAs(first);
        ranges[0][2] = 5;
        assertThat(world.rangeExcl(ranges).size()).isEqualTo(2400);
    }

    @Test
    void checksArguments() {
        Group group = Group.range(10, 4);
        fails(ErrorClass.RANK, () -> group.incl(new int[] {4}));
        fails(ErrorClass.RANK, () -> group.excl(new int[] {-1}));
        fails(ErrorClass.RANK, () -> group.translate(new int[] {4}, group));
        fails(ErrorClass.RANK, () -> group.rangeIncl(new int[][] {{0, 4, 2}}));
        fails(ErrorClass.ARG, () -> group.rangeIncl(new int[][] {{0, 3, 0}}));
        fails(ErrorClass.ARG, () -> group.rangeIncl(new int[][] {{3, 0, 1}}));
        fails(ErrorClass.ARG, () -> new GroupSplit(group, new int[] {0, -2, 0, 0}, new int[4]));
        assertThat(group.rangeIncl(new int[][] {{0, 4, 3}}).members()).containsExactly(10, 13);
        assertThat(group.translate(new int[] {Group.PROC_NULL}, group)).containsExactly(Group.PROC_NULL);
    }

    private static void holds(Group group, List<Integer> members) {
        assertThat(group.members()).isEqualTo(array(members));
        assertThat(IntStream.range(-1, PROCESSES + 1).map(group::rankOf).toArray())
                .isEqualTo(IntStream.range(-1, PROCESSES + 1)
                        .map(process -> rankIn(members, process))
                        .toArray());
        assertThat(group).isEqualTo(groupOf(members)).hasSameHashCodeAs(groupOf(members));
    }

    private static List<Integer> someMembers(Random random) {
        List<Integer> members = new ArrayList<>();
        for (int ranges = random.nextInt(5); ranges > 0; ranges--) {
            members.addAll(expanded(someRange(random, PROCESSES)));
        }
        if (random.nextInt(4) == 0) {
            Collections.shuffle(members, random);
        }
        return members.stream().distinct().toList();
    }

    private static int[] someRange(Random random, int size) {
        int first = random.nextInt(size);
        int last = random.nextInt(size);
        int step = 1 + random.nextInt(random.nextBoolean() ? 2 : 12);
        return new int[] {first, last, last < first ? -step : step};
    }

    private static List<Integer> expanded(int[] range) {
        return Stream.iterate(range[0], i -> range[2] > 0 ? i <= range[1] : i >= range[1], i -> i + range[2])
                .toList();
    }

    private static int rankIn(List<Integer> members, int process) {
        int rank = members.indexOf(process);
        return rank < 0 ? Group.UNDEFINED : rank;
    }

    private static Group groupOf(List<Integer> members) {
        return Group.of(array(members));
    }

    private static int[] array(List<Integer> numbers) {
        return numbers.stream().mapToInt(Integer::intValue).toArray();
    }

    private static void fails(ErrorClass expected, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        MpiError.class, error -> assertThat(error.errorClass()).isEqualTo(expected));
    }
}
