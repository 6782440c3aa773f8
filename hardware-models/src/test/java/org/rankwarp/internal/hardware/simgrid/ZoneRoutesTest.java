package org.rankwarp.internal.hardware.simgrid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.cluster;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.hosts;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.links;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.read;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.route;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.way;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankwarp.internal.input.InputException;

class ZoneRoutesTest {
    @TempDir
    Path folder;

    private static String zone(String name, String routing, String body) {
        return "<zone id='" + name + "' routing='" + routing + "'>" + body + "</zone>";
    }

    private static String between(String element, String from, String exit, String to, String entry, String link) {
        return "<" + element + " src='" + from + "' dst='" + to + "' gw_src='" + exit + "' gw_dst='" + entry
                + "'><link_ctn id='" + link + "'/></" + element + ">";
    }

    @Test
    void theReverseOfARouteSwapsOrderAndDirections() {
        Platform platform = read(folder, zone("z", "Full", hosts("a", "b") + links("x") + """
                <link id='d' bandwidth='1GBps' sharing_policy='FULLDUPLEX'/>
                <route src='a' dst='b'><link_ctn id='d' direction='UP'/><link_ctn id='x'/></route>
                """));
        assertThat(way(platform, "a", "b")).containsExactly("d_UP", "x");
        assertThat(way(platform, "b", "a")).containsExactly("x", "d_DOWN");
        assertThat(way(platform, "a", "a")).containsExactly("loopback");
    }

    @Test
    void floydBreaksTiesByDeclarationAndDijkstraByMention() {
        String square = hosts("a", "b", "c", "d")
                + links("ab", "bd", "ac", "cd")
                + route("a", "c", "ac")
                + route("c", "d", "cd")
                + route("a", "b", "ab")
                + route("b", "d", "bd");
        assertThat(way(read(folder, zone("z", "Floyd", square)), "a", "d")).containsExactly("ab", "bd");
        assertThat(way(read(folder, zone("z", "Dijkstra", square)), "a", "d")).containsExactly("ac", "cd");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Floyd", "Dijkstra"})
    void aMiddleZoneIsCrossedFromGatewayToGateway(String routing) {
        Platform platform = read(
                folder,
                zone(
                        "world",
                        routing,
                        cluster(2, "bb_bw='1GBps'")
                                + zone(
                                        "middle",
                                        "Full",
                                        hosts("in", "out") + links("across") + route("in", "out", "across"))
                                + zone("end", "None", hosts("far"))
                                + links("first", "second")
                                + between("ASroute", "c", "nc_router", "middle", "in", "first")
                                + between("zoneRoute", "middle", "out", "end", "far", "second")));
        assertThat(way(platform, "n1", "far"))
                .containsExactlyInAnyOrder("cable of n1, up", "c_backbone", "first", "across", "second");
    }

    @Test
    void aBypassHoldsOneWayAndReachesItsGatewaysOverTheLoopback() {
        Platform platform = read(
                folder,
                zone(
                        "world",
                        "Full",
                        zone("left", "Full", hosts("a"))
                                + zone("right", "Full", hosts("b"))
                                + links("usual", "short")
                                + between("zoneRoute", "left", "a", "right", "b", "usual")
                                + between("bypassZoneRoute", "left", "a", "right", "b", "short")));
        assertThat(way(platform, "a", "b")).containsExactly("loopback", "short", "loopback");
        assertThat(way(platform, "b", "a")).containsExactly("usual");
    }

    @Test
    void bypassesThatLeadInACircleAreAnError() {
        Platform platform = read(
                folder,
                zone(
                        "world",
                        "Full",
                        zone("left", "Full", hosts("a"))
                                + zone("right", "Full", hosts("b"))
                                + links("x")
                                + between("bypassZoneRoute", "left", "b", "right", "a", "x")));
        assertThatThrownBy(() -> way(platform, "a", "b")).hasMessageContaining("circle");
    }

    @Test
    void cabinetsAndHostLinksMeetAtTheBackbone() {
        Platform platform = read(folder, zone("z", "Cluster", hosts("a") + links("up", "down") + """
                <host_link id='a' up='up' down='down'/>
                <cabinet id='k' prefix='k' suffix='' radical='1-2' speed='1Gf' bw='1GBps' lat='2us'/>
                <backbone id='bb' bandwidth='1GBps' latency='5us'/>
                """));
        assertThat(way(platform, "a", "k2")).containsExactly("up", "bb", "link_k2_DOWN");
        assertThat(way(platform, "k1", "a")).containsExactly("link_k1_UP", "bb", "down");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Full", "Floyd", "Dijkstra"})
    void aMissingRouteNamesBothHostsAndTheZone(String routing) {
        Platform platform =
                read(folder, zone("lab", routing, hosts("a", "b", "c") + links("x") + route("a", "b", "x")));
        assertThatThrownBy(() -> way(platform, "a", "c"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("from host 'a' to host 'c'", "zone 'lab'", "p.xml:4");
    }

    @Test
    void aGatewayWithoutARouteCostsNothingAndIsPointedOut() {
        Platform platform = read(
                folder,
                zone(
                        "world",
                        "Full",
                        zone("left", "Full", hosts("a") + "<router id='r'/>")
                                + zone("right", "Full", hosts("b"))
                                + links("x")
                                + between("zoneRoute", "left", "r", "right", "b", "x")));
        assertThat(way(platform, "a", "b")).containsExactly("x");
        assertThat(platform.notes()).singleElement().asString().contains("'left'", "'a'", "'r'");
    }

    @Test
    void theLookaheadCountsTheWaysToGateways() {
        String one = "<cluster id='%s' prefix='%s' radical='0' speed='1f' bw='1Bps' lat='3us'/>";
        Platform platform = read(
                folder,
                zone(
                        "world",
                        "Full",
                        one.replace("%s", "a") + one.replace("%s", "b") + "<link id='x' bandwidth='1Bps'/>"
                                + between("zoneRoute", "a", "aa_router", "b", "bb_router", "x")));
        assertThat(new PlatformRouter(platform).leastLatencyPs()).isEqualTo(6_000_000);
    }
}
