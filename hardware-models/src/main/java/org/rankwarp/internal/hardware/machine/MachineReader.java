package org.rankwarp.internal.hardware.machine;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.fault.Faults;
import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.hardware.node.CostSteps;
import org.rankwarp.internal.hardware.node.MessageCosts;
import org.rankwarp.internal.hardware.node.NodeFaults;
import org.rankwarp.internal.hardware.node.NodeSpec;
import org.rankwarp.internal.hardware.node.SizeTable;
import org.rankwarp.internal.hardware.routing.Routing;
import org.rankwarp.internal.hardware.topology.Dragonfly;
import org.rankwarp.internal.hardware.topology.FatTree;
import org.rankwarp.internal.hardware.topology.LinkSpec;
import org.rankwarp.internal.hardware.topology.ScaleUp;
import org.rankwarp.internal.hardware.topology.Topology;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Setting;

/** Turns merged settings into a machine, and refuses what makes no sense. */
final class MachineReader {
    private MachineReader() {}

    static Machine read(String name, Setting settings) {
        NodeSpec node = node(settings.get("node"));
        MessageCosts costs = messageCosts(settings.get("mpi"));
        Setting shape = settings.get("topology");
        if (!shape.isPresent()) {
            throw new InputException(
                    "machine " + name + ": topology is required, or 'extends' with a machine that has one");
        }
        Topology topology = TopologyReader.read(shape, node.nics());
        Setting nodes = settings.get("nodes");
        long nodeCount = nodes.isPresent() ? nodes.count(1, Limits.MOST_ENDPOINTS) : defaultNodeCount(topology, shape);
        Setting culprit = nodes.isPresent() ? nodes : shape;
        Limits.requireEndpoints((double) nodeCount * node.nics(), culprit);
        topology = topology.grownTo((int) nodeCount);
        Limits.requireSwitchLinks(topology, culprit);
        ScaleUp domains = scaleUp(settings.get("scale_up"));
        Faults cableFaults = null;
        NodeFaults nodeFaults = NodeFaults.NONE;
        if (settings.get("faults").isPresent()) {
            FaultReader.Found found =
                    new FaultReader(topology, (int) nodeCount, node.nics(), domains).read(settings.get("faults"));
            cableFaults = found.cables();
            nodeFaults = found.nodes();
        }
        return new RegularMachine(
                name,
                (int) nodeCount,
                node,
                costs,
                topology,
                routing(settings.get("routing"), topology),
                settings.get("mpi").get("test_delay").timePs(),
                settings.get("mpi").get("iprobe_delay").timePs(),
                new Interconnect(cableFaults, domains, TopologyReader.rails(shape, node)),
                nodeFaults);
    }

    private static @Nullable ScaleUp scaleUp(Setting domains) {
        if (!domains.isPresent()) {
            return null;
        }
        domains.requireKnownKeys("nodes", "bandwidth", "latency");
        int nodes = Limits.part(domains.get("nodes"));
        // Time must pass between nodes, or there is no lookahead.
        long latencyPs = Math.max(1, Limits.latencyPs(domains.get("latency")));
        LinkSpec link = new LinkSpec(Limits.bytesPerS(domains.get("bandwidth")), latencyPs);
        return nodes == 1 ? null : new ScaleUp(nodes, link);
    }

    private static long defaultNodeCount(Topology topology, Setting shape) {
        if (topology.nodeCapacity() == 0) {
            throw shape.error("a flat topology has no size of its own, so the machine needs 'nodes'");
        }
        return topology instanceof Dragonfly dragonfly
                ? (long) dragonfly.groups() * dragonfly.nodesPerGroup()
                : topology.nodeCapacity();
    }

    private static Routing routing(Setting routing, Topology topology) {
        boolean adaptsByDefault = topology instanceof Dragonfly || topology instanceof FatTree;
        String label = routing.orElse(adaptsByDefault ? "adaptive" : "minimal")
                .choice(List.of("minimal", "valiant", "adaptive"));
        return Routing.valueOf(label.transform(LetterCase.UPPER));
    }

    private static NodeSpec node(Setting node) {
        node.requireKnownKeys(
                "cores",
                "ranks",
                "speed",
                "accelerator_speed",
                "reduction_rate",
                "reduction_overhead",
                "nics",
                "inside");
        Setting inside = node.get("inside");
        inside.requireKnownKeys("latency", "bandwidth");
        int cores = Limits.part(node.get("cores"));
        int ranks = Limits.part(node.get("ranks"));
        if (ranks > cores) {
            throw node.get("ranks")
                    .error("expected at most one rank a core, but found " + ranks + " where node.cores is " + cores
                            + "; lower node.ranks or raise node.cores");
        }
        Setting accelerator = node.get("accelerator_speed");
        return new NodeSpec(
                cores,
                ranks,
                flopsPerS(node.get("speed")),
                accelerator.isPresent() ? flopsPerS(accelerator) : 0,
                reduction(
                        node.get("reduction_rate"),
                        node.get("reduction_overhead").orElse("0s").timePs()),
                (int) node.get("nics").count(1, Limits.MOST_NICS),
                Limits.latencyPs(inside.get("latency")),
                ByteCost.ofBandwidth(Limits.bytesPerS(inside.get("bandwidth"))));
    }

    private static ByteCost reduction(Setting rate, long overheadPs) {
        TreeMap<Long, ByteCost> costs = new TreeMap<>();
        for (Map.Entry<Long, Setting> row :
                rowsBySize(rate, "a rate", "{0B: 17GB/s, 8MiB: 5GB/s}").entrySet()) {
            costs.put(row.getKey(), ByteCost.ofBandwidth(Limits.bytesPerS(row.getValue())));
        }
        return costs.size() == 1 && overheadPs == 0
                ? costs.firstEntry().getValue()
                : ByteCost.of(new CostSteps(overheadPs, costs));
    }

    private static double flopsPerS(Setting speed) {
        double flopsPerS = speed.flopsPerS();
        if (!(flopsPerS > 0)) {
            throw speed.error("expected a speed above 0, such as 50Gflops");
        }
        return flopsPerS;
    }

    private static MessageCosts messageCosts(Setting mpi) {
        mpi.requireKnownKeys("send_overhead", "receive_overhead", "gap", "eager_limit", "test_delay", "iprobe_delay");
        return new MessageCosts(
                sizeTable(mpi.get("send_overhead")),
                sizeTable(mpi.get("receive_overhead")),
                sizeTable(mpi.get("gap")),
                mpi.get("eager_limit").bytes());
    }

    private static SizeTable sizeTable(Setting table) {
        Map<Long, Setting> rows = rowsBySize(table, "a time", "{0B: 300ns, 8KiB: 1us}");
        long[] fromBytes = new long[rows.size()];
        long[] timesPs = new long[rows.size()];
        int index = 0;
        for (Map.Entry<Long, Setting> row : rows.entrySet()) {
            fromBytes[index] = row.getKey();
            timesPs[index++] = row.getValue().timePs();
        }
        return new SizeTable(fromBytes, timesPs);
    }

    /** In ascending order. A single value is a table of one row. */
    private static Map<Long, Setting> rowsBySize(Setting table, String kind, String example) {
        TreeMap<Long, Setting> rows = new TreeMap<>();
        if (!table.isMap() && !table.isList()) {
            rows.put(0L, table);
        }
        for (String size : table.isMap() ? table.keys() : List.<String>of()) {
            Setting row = table.get(size);
            if (rows.put(rowSizeBytes(size, row), row) != null) {
                throw row.error("the table has two rows for this size");
            }
        }
        if (!rows.containsKey(0L)) {
            throw table.error("expected " + kind + ", or a table that starts at 0B, such as " + example);
        }
        return rows;
    }

    private static long rowSizeBytes(String size, Setting row) {
        try {
            return Quantities.bytes(size);
        } catch (InputException e) {
            throw row.error(String.valueOf(e.getMessage()));
        }
    }
}
