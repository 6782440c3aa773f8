package org.rankwarp.prediction;

import java.nio.file.Path;
import org.rankwarp.Settings;

/** Machines with round numbers: a byte takes 40 ps on every link, and a route through one switch 1,000 ns. */
final class Machines {
    private static final String LINKS = "links: {endpoint: {bandwidth: 25GB/s, latency: 500ns}";

    private static final String HOSTS = """
            node:
              reduction_rate: 1GB/s
              inside: {latency: 300ns, bandwidth: 40GB/s}
            mpi: {send_overhead: 300ns, receive_overhead: 300ns, gap: 10ns, eager_limit: 16KiB}
            """;

    private Machines() {}

    static Settings flat(Path folder) {
        return of(folder, "nodes: 256\ntopology: {kind: flat, " + LINKS + "}}");
    }

    static Settings fatTree(Path folder, String shape) {
        return of(folder, "topology: {kind: fat-tree, " + shape + ", " + LINKS + "}}");
    }

    static Settings torus(Path folder, String shape) {
        return of(folder, "topology: {kind: torus, " + shape + ", " + LINKS + "}}");
    }

    static Settings dragonfly(Path folder, String shape) {
        return of(
                folder,
                "topology: {kind: dragonfly, " + shape + ", " + LINKS
                        + ", local: {latency: 350ns}, global: {latency: 600ns}}}");
    }

    /** The manual's example, with one rank to a node: 8 groups of 128 nodes with 4 NICs. */
    static Settings example(Path folder) {
        return dragonfly(folder, "groups: 8, switches_per_group: 32, endpoints_per_switch: 16, links_per_group_pair: 4")
                .with("node.nics", 4);
    }

    private static Settings of(Path folder, String topology) {
        return Settings.empty().with("machine", Runs.write(folder, ".yaml", HOSTS + topology));
    }
}
