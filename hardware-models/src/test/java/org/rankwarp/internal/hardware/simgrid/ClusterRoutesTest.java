package org.rankwarp.internal.hardware.simgrid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.cluster;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.read;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.way;

import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways through trees, tori and dragonflies are those that SimGrid 3.32 printed, under our names for its links. */
class ClusterRoutesTest {
    @TempDir
    Path folder;

    @Test
    void aFatTreeWithParallelCables() {
        Platform tree = read(folder, cluster(24, "topology='FAT_TREE' topo_parameters='3;2,3,4;1,2,2;2,2,1'"));
        assertThat(way(tree, "n1", "n22"))
                .containsExactly(
                        "c: cable 0 above n1, up",
                        "c: cable 2 above switch 0 of level 1, up",
                        "c: cable 1 above switch 0 of level 2, up",
                        "c: cable 1 above switch 6 of level 2, down",
                        "c: cable 2 above switch 11 of level 1, down",
                        "c: cable 1 above n22, down");
        assertThat(way(tree, "n2", "n17"))
                .containsExactly(
                        "c: cable 1 above n2, up",
                        "c: cable 1 above switch 1 of level 1, up",
                        "c: cable 0 above switch 1 of level 2, up",
                        "c: cable 0 above switch 5 of level 2, down",
                        "c: cable 3 above switch 8 of level 1, down",
                        "c: cable 0 above n17, down");
        assertThat(way(tree, "n3", "n3")).containsExactly("c: cable 1 above n3, up", "c: cable 1 above n3, down");
    }

    @Test
    void aTorusWrapsAndBreaksTiesDownwards() {
        Platform torus = read(folder, cluster(20, "topology='TORUS' topo_parameters='4,5'"));
        assertThat(way(torus, "n2", "n0"))
                .containsExactly("c: cable of n1 in dimension 0, down", "c: cable of n0 in dimension 0, down");
        assertThat(way(torus, "n3", "n17"))
                .containsExactly(
                        "c: cable of n3 in dimension 0, up",
                        "c: cable of n0 in dimension 0, up",
                        "c: cable of n17 in dimension 1, down");
        assertThatThrownBy(() -> way(torus, "n3", "n3")).hasMessageContainingAll("'n3'", "p.xml:4", "loopback_bw");
    }

    @Test
    void aDragonflyForgetsItsChassisAfterAGreenHop() {
        Platform dragonfly = read(folder, cluster(36, "topology='DRAGONFLY' topo_parameters='2,4;3,2;3,1;2'"));
        assertThat(way(dragonfly, "n6", "n10"))
                .containsExactly(
                        "cable of n6, up",
                        "c: green cable from router 0 to 2 in chassis 1 of group 0",
                        "c: black cable from chassis 0 to 1 at router 2 of group 0",
                        "cable of n10, down");
        assertThat(way(dragonfly, "n10", "n35"))
                .containsExactly(
                        "cable of n10, up",
                        "c: green cable from router 2 to 1 in chassis 1 of group 0",
                        "c: black cable from chassis 1 to 0 at router 1 of group 0",
                        "c: blue cable from group 0 to 1",
                        "c: green cable from router 0 to 2 in chassis 0 of group 1",
                        "c: black cable from chassis 0 to 2 at router 2 of group 1",
                        "cable of n35, down");
    }

    @Test
    void aFlatClusterCrossesNoLinkTwice() {
        Platform flat = read(folder, cluster(3, "bb_bw='2GBps' limiter_link='1GBps' sharing_policy='SHARED'"));
        assertThat(way(flat, "n0", "n2"))
                .containsExactly("limiter of n0", "cable of n0", "c_backbone", "cable of n2", "limiter of n2");
        assertThat(way(flat, "n1", "n1")).containsExactly("limiter of n1", "cable of n1", "c_backbone");
        assertThat(way(read(folder, cluster(3, "loopback_bw='9GBps'")), "n1", "n1"))
                .containsExactly("loopback of n1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bb_bw='1GBps' bb_lat='3us'",
                "topology='TORUS' topo_parameters='2,3,2'",
                "topology='FAT_TREE' topo_parameters='3;1,4,3;2,2,1;1,2,1'",
                "topology='DRAGONFLY' topo_parameters='2,1;2,1;3,1;1'"
            })
    void theLookaheadIsTheLeastLatencyOfAllPairs(String shape) {
        PlatformRouter router = new PlatformRouter(read(folder, cluster(12, shape)));
        long leastPs = Long.MAX_VALUE;
        for (int pair = 0; pair < 144; pair++) {
            leastPs = pair / 12 == pair % 12 ? leastPs : Math.min(leastPs, router.latencyPs(pair / 12, pair % 12));
        }
        assertThat(router.leastLatencyPs()).isEqualTo(leastPs);
    }

    @Test
    void aClusterOfMillionsNeedsNoMemoryForItsHosts() {
        Platform huge = read(
                folder,
                cluster(1 << 25, "topology='FAT_TREE' topo_parameters='5;32,32,32,32,32;1,32,32,32,32;1,1,1,1,1'"));
        assertThat(way(huge, "n0", "n33554431")).hasSize(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".org", "x", "7"})
    void hostsSortByTheirNames(String suffix) {
        Hosts hosts = read(
                        folder,
                        "<cluster id='c' prefix='n' suffix='" + suffix
                                + "' radical='2147483647,95-120,0-21' speed='1f' bw='1Bps' lat='0'/>")
                .hosts();
        assertThat(Arrays.stream(hosts.nodesByName()).mapToObj(hosts::name).toList())
                .hasSize(49)
                .doesNotHaveDuplicates()
                .isSorted();
        assertThat(hosts.find("N2" + suffix)).isEqualTo(29);
        assertThat(hosts.find("n02" + suffix)).isNegative();
        assertThat(hosts.find("n22" + suffix)).isNegative();
    }
}
