package org.rankwarp.internal.hardware.simgrid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.cluster;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.read;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankwarp.internal.hardware.routing.Route;

class RouteWeightsTest {
    @TempDir
    Path folder;

    private final Route route = new Route();

    private List<String> loads(Platform platform, int source, int destination) {
        PlatformRouter router = new PlatformRouter(platform);
        router.route(source, destination, 0, route);
        List<String> loads = new ArrayList<>();
        for (int hop = 0; hop < route.hopCount(); hop++) {
            loads.add(router.linkName(route.link(hop)) + " " + route.weight(hop));
        }
        return loads;
    }

    @Test
    void theRouteBackCarriesATwentieth() {
        assertThat(loads(read(folder, cluster(2, "bb_bw='1GBps'")), 0, 1))
                .containsExactly(
                        "cable of n0, up 240",
                        "c_backbone 252",
                        "cable of n1, down 240",
                        "cable of n1, up 12",
                        "cable of n0, down 12");
        assertThat(route.latencyPs()).isEqualTo(2_000_000);
        assertThat(loads(read(folder, cluster(2, ""), "network/crosstraffic:0"), 0, 1))
                .hasSize(2);
    }

    @Test
    void aLongRouteIsMergedToo() {
        Platform ring = read(folder, cluster(401, "topology='TORUS' topo_parameters='401' sharing_policy='SHARED'"));
        assertThat(loads(ring, 0, 150)).hasSize(150).allMatch(load -> load.endsWith(" 252"));
        assertThat(route.share()).isCloseTo(1.0 / 150, within(1e-12));
    }

    @Test
    void theWindowBoundsTheRateAndZeroLiftsEveryBound() {
        loads(read(folder, cluster(2, ""), "network/TCP-gamma:1000"), 0, 1);
        assertThat(route.boundBytesPerS()).isCloseTo(1000 / 4e-6, within(1e-3));
        loads(read(folder, cluster(2, "")), 0, 1);
        assertThat(route.boundBytesPerS()).isEqualTo(1e9);
        loads(read(folder, cluster(2, ""), "network/TCP-gamma:0"), 0, 1);
        assertThat(route.boundBytesPerS()).isInfinite();
    }

    @Test
    void aFatPipeLimitsEachTransferAndHoldsOthersOnlyIfNoBoundComesFirst() {
        String body = cluster(2, "bb_bw='2GBps' bb_sharing_policy='FATPIPE' loopback_bw='7GBps'");
        assertThat(loads(read(folder, body), 0, 1)).noneMatch(load -> load.contains("backbone"));
        assertThat(route.pipeTriggerBytesPerS(0)).isInfinite();
        loads(read(folder, body, "network/TCP-gamma:0"), 0, 1);
        assertThat(route.boundBytesPerS()).isEqualTo(2e9);
        assertThat(route.pipeTriggerBytesPerS(0)).isEqualTo(2e9);
        assertThat(loads(read(folder, body), 1, 1)).isEmpty();
        assertThat(route.boundBytesPerS()).isEqualTo(7e9);
        assertThat(route.pipeCount()).isZero();
    }
}
