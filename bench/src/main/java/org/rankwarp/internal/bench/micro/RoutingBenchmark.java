package org.rankwarp.internal.bench.micro;

import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.rankwarp.internal.bench.harness.Scratch;
import org.rankwarp.internal.bench.inputs.Platforms;
import org.rankwarp.internal.hardware.machine.Machine;
import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.random.CounterRandom;

/** An operation computes the route between two random nodes, of its choices a random one. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class RoutingBenchmark extends Micro {
    private static final int ROUTES = 1 << 12;
    private static final int HOSTS = 4096;
    private static final String FLAT =
            "{nodes: 4096, topology: {kind: flat, links: {endpoint: {bandwidth: 25GB/s, latency: 1us}}}}";

    /** Those with a routing are the topologies of summit, frontier and fugaku. */
    @Param({
        "fat-tree:minimal", "fat-tree:adaptive", "dragonfly:minimal", "dragonfly:valiant", "dragonfly:adaptive",
        "torus:minimal", "torus:adaptive", "flat", "simgrid-fat-tree", "simgrid-torus"
    })
    public String topology;

    private final Route route = new Route();
    private Router router;
    private int nodes;
    private int nics;
    private long draws;

    @Setup
    public void build() {
        Machine machine = load();
        router = machine.router(1);
        nodes = machine.nodeCount();
        nics = machine.node().nics();
    }

    @Benchmark
    @OperationsPerInvocation(ROUTES)
    public long route() {
        long hops = 0;
        for (int left = ROUTES; left > 0; left--) {
            long bits = CounterRandom.bits(1, draws++);
            int from = (int) CounterRandom.below(bits, nodes);
            int to = from + 1 + (int) CounterRandom.below(bits << 24, nodes - 1);
            int nic = (int) CounterRandom.below(bits << 48, nics);
            int source = from * nics + nic;
            int destination = (to < nodes ? to : to - nodes) * nics + nic;
            int choice = (int) CounterRandom.below(bits << 56, router.choiceCount(source, destination));
            router.route(source, destination, choice, route);
            hops += route.hopCount();
        }
        return hops;
    }

    private Machine load() {
        String[] parts = topology.split(":", -1);
        return switch (parts[0]) {
            case "fat-tree" -> machine("summit", routing(parts[1]));
            case "dragonfly" -> machine("frontier", routing(parts[1]));
            case "torus" -> machine("fugaku", routing(parts[1]));
            case "flat" -> machine("summit", Setting.parseYaml(FLAT, "benchmark"));
            default -> platform();
        };
    }

    private Machine platform() {
        try (Scratch scratch = new Scratch()) {
            Path file = scratch.file("platform.xml");
            if (topology.equals("simgrid-torus")) {
                Platforms.torus(file, HOSTS);
            } else {
                Platforms.fatTree(file, HOSTS);
            }
            return machine(file.toString(), Setting.empty());
        }
    }
}
