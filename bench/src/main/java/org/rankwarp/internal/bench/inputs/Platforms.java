package org.rankwarp.internal.bench.inputs;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes SimGrid platforms of one cluster, and hostfiles that give each rank a host. */
public final class Platforms {
    private static final int LEAF_HOSTS = 16;
    private static final int POD_HOSTS = LEAF_HOSTS * LEAF_HOSTS;

    private Platforms() {}

    public static void torus(Path file, int hosts) {
        Box box = Box.mostCubic(hosts).reversed();
        String sides = IntStream.of(box.x(), box.y(), box.z())
                .filter(side -> side > 1)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(","));
        write(file, hosts, "TORUS", sides);
    }

    /** With full bisection, and whole leaves or pods. */
    public static void fatTree(Path file, int leastHosts) {
        if (leastHosts <= POD_HOSTS) {
            int leaves = Math.ceilDiv(leastHosts, LEAF_HOSTS);
            write(file, leaves * LEAF_HOSTS, "FAT_TREE", "2;16," + leaves + ";1,16;1,1");
        } else {
            int pods = Math.ceilDiv(leastHosts, POD_HOSTS);
            write(file, pods * POD_HOSTS, "FAT_TREE", "3;16,16," + pods + ";1,16,16;1,1,1");
        }
    }

    public static void hostfile(Path file, int ranks) {
        WholeFile.write(file, out -> {
            for (int rank = 0; rank < ranks; rank++) {
                out.write("n" + rank + "\n");
            }
        });
    }

    private static void write(Path file, int hosts, String topology, String parameters) {
        WholeFile.write(file, out -> out.write("""
                <?xml version='1.0'?>
                <!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
                <platform version="4.1">
                  <zone id="world" routing="Full">
                    <cluster id="machine" prefix="n" suffix="" radical="0-%s" speed="10Gf"
                             bw="12.5GBps" lat="1us" topology="%s" topo_parameters="%s"/>
                  </zone>
                </platform>
                """.formatted(hosts - 1, topology, parameters)));
    }
}
