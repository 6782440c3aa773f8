package org.rankwarp.internal.hardware.routing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankwarp.internal.hardware.machine.Machine;
import org.rankwarp.internal.hardware.machine.TestMachines;

/** Small machines whose tiers all differ in latency, and routes as the names of their links. */
final class Routes {
    static final Map<String, Long> LATENCY_PS = Map.of(
            "endpoint",
            500_000L,
            "local",
            350_000L,
            "global",
            600_000L,
            "leaf",
            100_000L,
            "core",
            130_000L,
            "router",
            70_000L);

    private static final String ENDPOINT = "endpoint: {bandwidth: 10GB/s, latency: 500ns}";

    private Routes() {}

    /** Local links have 2 GB/s and global ones 1 GB/s, so that trunks can bind. */
    static Machine dragonfly(int nics, int groups, int switches, int ports, String more, String routing) {
        return TestMachines.of(
                nics,
                "kind: dragonfly, groups: " + groups + ", switches_per_group: " + switches
                        + ", endpoints_per_switch: " + ports + ", " + more + ", links: {" + ENDPOINT
                        + ", local: {bandwidth: 2GB/s, latency: 350ns}, global: {bandwidth: 1GB/s, latency: 600ns}}",
                "routing: " + routing);
    }

    static Machine fatTree(int nics, String shape, String routing) {
        return TestMachines.of(
                nics,
                "kind: fat-tree, " + shape + ", links: {" + ENDPOINT
                        + ", leaf: {latency: 100ns}, core: {latency: 130ns}}",
                "routing: " + routing);
    }

    static List<Machine> smallMachines(String routing) {
        List<Machine> machines = new ArrayList<>();
        machines.add(TestMachines.of(2, "kind: flat, links: {" + ENDPOINT + "}", "nodes: 3\nrouting: " + routing));
        for (int groups = 1; groups <= 4; groups++) {
            for (int switches = 1; switches <= 3; switches++) {
                machines.add(dragonfly(1, groups, switches, 1, "links_per_group_pair: 1", routing));
                machines.add(dragonfly(1, groups, switches, 2, "links_per_group_pair: 4", routing));
            }
            machines.add(dragonfly(2, groups, 4, 2, "switches_per_node: 2, nodes_per_group: 3", routing));
            machines.add(dragonfly(2, groups, 3, 3, "links_per_switch_pair: 2, links_per_group_pair: 2", routing));
            machines.add(dragonfly(4, groups, 2, 2, "links_per_group_pair: 3", routing));
        }
        for (String children : List.of("[1]", "[3]", "[2, 3]", "[1, 2]", "[2, 1]", "[2, 2, 2]")) {
            machines.add(fatTree(1, "endpoints_per_switch: 1, children: " + children, routing));
            machines.add(fatTree(1, "endpoints_per_switch: 4, taper: 2, children: " + children, routing));
            machines.add(fatTree(
                    2, "endpoints_per_switch: 3, parents: 3, parallel_links: 2, children: " + children, routing));
        }
        machines.add(fatTree(4, "endpoints_per_switch: 4, switches_per_node: 2, children: [2, 2]", routing));
        for (String sizes : List.of("[1]", "[2]", "[3]", "[6]", "[1, 2, 1]", "[2, 2, 2]", "[4, 5]", "[4, 1, 2, 3]")) {
            machines.add(TestMachines.torus(sizes, "true", routing));
            machines.add(TestMachines.torus(sizes, "false", routing));
        }
        machines.add(TestMachines.torus("[4, 4]", "[true, false]", routing));
        return machines;
    }

    /** Every ordered pair of endpoints on different nodes. */
    static List<int[]> pairs(Machine machine) {
        int nics = machine.node().nics();
        List<int[]> pairs = new ArrayList<>();
        for (int source = 0; source < machine.nodeCount() * nics; source++) {
            for (int destination = 0; destination < machine.nodeCount() * nics; destination++) {
                if (source / nics != destination / nics) {
                    pairs.add(new int[] {source, destination});
                }
            }
        }
        return pairs;
    }

    static Route route(Router router, int source, int destination, int choice) {
        Route route = new Route();
        router.route(source, destination, choice, route);
        return route;
    }

    /** The weight on each link other than the endpoints'. */
    static Map<String, Integer> fabricLoads(Router router, int source, int destination, int choice) {
        Route route = route(router, source, destination, choice);
        Map<String, Integer> loads = new HashMap<>();
        for (int hop = 1; hop < route.hopCount() - 1; hop++) {
            loads.merge(router.linkName(route.link(hop)), route.weight(hop), Integer::sum);
        }
        return loads;
    }

    static String start(String linkName) {
        return linkName.substring(linkName.indexOf(" from ") + " from ".length(), linkName.indexOf(" to "));
    }

    static String end(String linkName) {
        return linkName.substring(linkName.indexOf(" to ") + " to ".length());
    }
}
