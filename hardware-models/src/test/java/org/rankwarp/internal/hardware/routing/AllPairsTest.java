package org.rankwarp.internal.hardware.routing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.hardware.machine.Machine;
import org.rankwarp.internal.hardware.machine.RegularMachine;
import org.rankwarp.internal.hardware.topology.Dragonfly;
import org.rankwarp.internal.hardware.topology.FatTree;
import org.rankwarp.internal.hardware.topology.Torus;

/** What must hold between every two endpoints of many small machines. The wiring is read from the links' names. */
class AllPairsTest {
    private static final List<String> ROUTINGS = List.of("minimal", "valiant", "adaptive");

    @Test
    void linksHaveDistinctNamesAndTheLargestBandwidthIsOneOfTheirs() {
        for (String routing : ROUTINGS) {
            for (Machine machine : Routes.smallMachines(routing)) {
                Router router = machine.router(1);
                assertThat(names(router)).doesNotHaveDuplicates();
                assertThat(IntStream.range(0, router.linkCount())
                                .mapToDouble(router::bandwidthBytesPerS)
                                .max())
                        .hasValue(router.largestBandwidthBytesPerS());
            }
        }
    }

    @Test
    void everyCableRunsBothWays() {
        for (Machine machine : Routes.smallMachines("minimal")) {
            List<String> names = cableNames(machine.router(1));
            List<String> forth = names.stream()
                    .map(name -> Routes.start(name) + ">" + Routes.end(name))
                    .sorted()
                    .toList();
            List<String> back = names.stream()
                    .map(name -> Routes.end(name) + ">" + Routes.start(name))
                    .sorted()
                    .toList();
            assertThat(forth).isEqualTo(back);
            assertThat((double) machine.router(1).linkCount())
                    .isEqualTo(2 * machine.nodeCount() * machine.node().nics()
                            + ((RegularMachine) machine).topology().switchLinkCount());
        }
    }

    @Test
    void latenciesAgreeAndLinksAreInRange() {
        for (String routing : ROUTINGS) {
            for (Machine machine : Routes.smallMachines(routing)) {
                Router router = machine.router(7);
                for (int[] pair : Routes.pairs(machine)) {
                    int choices = router.choiceCount(pair[0], pair[1]);
                    assertThat(choices).isBetween(1, routing.equals("adaptive") ? 8 : 1);
                    assertThat(Routes.route(router, pair[0], pair[1], 0).latencyPs())
                            .isEqualTo(router.latencyPs(pair[0], pair[1]));
                    for (int choice = 0; choice < choices; choice++) {
                        Route route = Routes.route(router, pair[0], pair[1], choice);
                        assertThat(route.latencyPs()).isGreaterThanOrEqualTo(router.leastLatencyPs());
                        assertThat(IntStream.range(0, route.hopCount())
                                        .map(route::link)
                                        .allMatch(link -> link >= 0 && link < router.linkCount()))
                                .isTrue();
                    }
                }
            }
        }
    }

    @Test
    void routesOverCablesAreWalksWithTheirLinksLatency() {
        for (String routing : ROUTINGS) {
            for (Machine machine : Routes.smallMachines(routing)) {
                if (routing.equals("adaptive") && !(((RegularMachine) machine).topology() instanceof Torus)) {
                    continue;
                }
                Router router = machine.router(7);
                List<String> names = names(router);
                for (int[] pair : Routes.pairs(machine)) {
                    for (int choice = 0; choice < router.choiceCount(pair[0], pair[1]); choice++) {
                        Route route = Routes.route(router, pair[0], pair[1], choice);
                        String at = endpointName(machine, pair[0]);
                        long latencyPs = 0;
                        for (int hop = 0; hop < route.hopCount(); hop++) {
                            assertThat(Routes.start(names.get(route.link(hop)))).isEqualTo(at);
                            at = Routes.end(names.get(route.link(hop)));
                            latencyPs += Routes.LATENCY_PS.get(router.linkTier(route.link(hop)));
                        }
                        assertThat(at).isEqualTo(endpointName(machine, pair[1]));
                        assertThat(route.latencyPs()).isEqualTo(latencyPs);
                    }
                }
            }
        }
    }

    @Test
    void minimalRoutesAreShortestPaths() {
        for (Machine machine : Routes.smallMachines("minimal")) {
            if (((RegularMachine) machine).topology() instanceof Dragonfly) {
                continue;
            }
            Router router = machine.router(1);
            Map<String, List<String>> neighbours = new HashMap<>();
            for (String name : cableNames(router)) {
                neighbours
                        .computeIfAbsent(Routes.start(name), start -> new ArrayList<>())
                        .add(Routes.end(name));
            }
            Map<String, Map<String, Integer>> hops = new HashMap<>();
            for (int[] pair : Routes.pairs(machine)) {
                Map<String, Integer> fromSource =
                        hops.computeIfAbsent(endpointName(machine, pair[0]), start -> breadthFirst(neighbours, start));
                assertThat(Routes.route(router, pair[0], pair[1], 0).hopCount())
                        .isEqualTo(fromSource.get(endpointName(machine, pair[1])));
            }
        }
    }

    @Test
    void dragonflyRoutesCrossTheTiersInOrder() {
        for (String routing : List.of("minimal", "valiant")) {
            for (Machine machine : Routes.smallMachines(routing)) {
                if (!(((RegularMachine) machine).topology() instanceof Dragonfly shape)) {
                    continue;
                }
                Router router = machine.router(3);
                boolean valiant = routing.equals("valiant");
                for (int[] pair : Routes.pairs(machine)) {
                    Route route = Routes.route(router, pair[0], pair[1], 0);
                    StringBuilder tiers = new StringBuilder();
                    for (int hop = 0; hop < route.hopCount(); hop++) {
                        tiers.append(router.linkTier(route.link(hop)).charAt(0));
                    }
                    String from = Routes.end(router.linkName(route.link(0)));
                    String to = Routes.start(router.linkName(route.link(route.hopCount() - 1)));
                    String inside = valiant && shape.switchesPerGroup() > 2 ? "elle" : "ele";
                    String between = valiant && shape.groups() > 2 ? "el?gl?gl?e" : "el?gl?e";
                    boolean sameGroup = to.endsWith(from.substring(from.indexOf(" of ")));
                    assertThat(tiers).matches(from.equals(to) ? "ee" : sameGroup ? inside : between);
                }
            }
        }
    }

    @Test
    void adaptiveRoutesDefaultToTheMinimalLatencyWhoseLeastIsTheLookahead() {
        List<Machine> adaptive = Routes.smallMachines("adaptive");
        List<Machine> minimal = Routes.smallMachines("minimal");
        for (int index = 0; index < minimal.size(); index++) {
            Machine machine = minimal.get(index);
            Router fixed = machine.router(5);
            Router spraying = adaptive.get(index).router(5);
            long leastPs = Long.MAX_VALUE;
            for (int[] pair : Routes.pairs(machine)) {
                assertThat(spraying.latencyPs(pair[0], pair[1])).isEqualTo(fixed.latencyPs(pair[0], pair[1]));
                leastPs = Math.min(leastPs, fixed.latencyPs(pair[0], pair[1]));
            }
            boolean onlyABound = ((RegularMachine) machine).topology() instanceof Dragonfly shape
                            && shape.attachment().nodesOn(shape.switchesPerGroup()) == 1
                    || ((RegularMachine) machine).topology() instanceof FatTree tree
                            && tree.stages().getFirst().children() == 1;
            if (machine.nodeCount() > 1 && !onlyABound) {
                assertThat(spraying.leastLatencyPs())
                        .as(machine.describeTopology())
                        .isEqualTo(leastPs);
            }
        }
    }

    private static Map<String, Integer> breadthFirst(Map<String, List<String>> neighbours, String start) {
        Map<String, Integer> hops = new HashMap<>(Map.of(start, 0));
        ArrayDeque<String> frontier = new ArrayDeque<>(List.of(start));
        while (!frontier.isEmpty()) {
            String at = frontier.remove();
            for (String next : neighbours.get(at)) {
                if (hops.putIfAbsent(next, hops.get(at) + 1) == null) {
                    frontier.add(next);
                }
            }
        }
        return hops;
    }

    private static List<String> names(Router router) {
        return IntStream.range(0, router.linkCount()).mapToObj(router::linkName).toList();
    }

    private static List<String> cableNames(Router router) {
        return names(router).stream().filter(name -> !name.startsWith("unused")).toList();
    }

    private static String endpointName(Machine machine, int endpoint) {
        int nics = machine.node().nics();
        return nics == 1 ? "node " + endpoint : "NIC " + endpoint % nics + " of node " + endpoint / nics;
    }
}
