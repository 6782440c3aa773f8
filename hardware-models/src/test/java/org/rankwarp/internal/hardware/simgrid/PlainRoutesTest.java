package org.rankwarp.internal.hardware.simgrid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.cluster;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.read;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.hardware.routing.Route;

/** The short way to a cluster's routes gives what the walk gives, which other tests compare with SimGrid. */
class PlainRoutesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            24 | FAT_TREE | 3;2,3,4;1,2,3;1,1,1 |
            15 | FAT_TREE | 3;5,1,3;2,3,2;1,1,1 |
            7  | FAT_TREE | 1;7;3;1             |
            24 | FAT_TREE | 3;2,3,4;1,2,2;2,2,1 |
            12 | FAT_TREE | 2;3,4;1,2;1,1       | limiter_link='2GBps'
            40 | TORUS    | 4,5,2               |
            21 | TORUS    | 3,1,7               |
            12 | TORUS    | 6,2                 | sharing_policy='SHARED'
            12 | TORUS    | 6,2                 | sharing_policy='FATPIPE'
            """)
    void agreeWithWalks(int hosts, String topology, String parameters, String more) {
        // A tree that comes first shifts the ports of the second.
        String body = "<zone id='w' routing='Full'>"
                + cluster(5, "topology='FAT_TREE' topo_parameters='1;5;1;1'")
                        .replace("id='c' prefix='n'", "id='b' prefix='m'")
                + cluster(
                        hosts,
                        "topology='" + topology + "' topo_parameters='" + parameters + "' loopback_bw='3GBps' "
                                + (more == null ? "" : more))
                + "</zone>";
        for (String option : List.of("network/crosstraffic:0", "network/crosstraffic:1", "network/TCP-gamma:5000")) {
            PlatformRouter router = new PlatformRouter(read(folder, body, option));
            Route quick = new Route();
            Route walked = new Route();
            for (int source = 5; source < 5 + hosts; source++) {
                for (int destination = 5; destination < 5 + hosts; destination++) {
                    router.route(source, destination, 0, quick);
                    router.routeByWalking(source, destination, walked);
                    assertThat(numbers(quick)).isEqualTo(numbers(walked));
                    assertThat(router.latencyPs(source, destination)).isEqualTo(walked.latencyPs());
                }
            }
        }
    }

    private static List<Number> numbers(Route route) {
        List<Number> numbers =
                new ArrayList<>(List.of(route.latencyPs(), route.share(), route.boundBytesPerS(), route.pipeCount()));
        for (int hop = 0; hop < route.hopCount(); hop++) {
            numbers.add(route.link(hop));
            numbers.add(route.weight(hop));
        }
        return numbers;
    }
}
