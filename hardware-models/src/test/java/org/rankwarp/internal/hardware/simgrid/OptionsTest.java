package org.rankwarp.internal.hardware.simgrid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.cluster;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.read;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.hardware.routing.TransferShape;
import org.rankwarp.internal.hardware.simgrid.config.Configuration;

class OptionsTest {
    private static final String PAIR = cluster(2, "");

    @TempDir
    Path folder;

    private static String config(String name, String value) {
        return "<config><prop id='" + name + "' value='" + value + "'/></config>";
    }

    @Test
    void theDefaultFactorsGoByTheSizeWithItsEnvelope() {
        TransferShape shape = read(folder, PAIR).configuration().transferShape();
        assertThat(shape.latencyPs(1_000_000, 241)).isEqualTo(2_014_670);
        assertThat(shape.latencyPs(1_000_000, 242)).isEqualTo(1_953_410);
        assertThat(shape.drainBytes(100_000)).isEqualTo(100_016 / 0.940694);
    }

    @Test
    void theRunOverrulesThePlatformUnderEitherName() {
        String body = config("smpi/lat-factor", "0:3") + PAIR;
        assertThat(read(folder, body).configuration().transferShape().latencyPs(10, 0))
                .isEqualTo(30);
        assertThat(read(folder, body, "Network/Latency_Factor:5")
                        .configuration()
                        .transferShape()
                        .latencyPs(10, 0))
                .isEqualTo(50);
    }

    @Test
    void onlyTheRunChoosesTheModel() {
        Platform ignored = read(folder, config("network/model", "CM02") + PAIR);
        assertThat(ignored.configuration().weightBytes()).isEqualTo(8775);
        assertThat(ignored.notes()).singleElement().asString().contains("p.xml:4", "CM02", "ignored");
        Configuration older = read(folder, PAIR, "network/model:LV08").configuration();
        assertThat(older.weightBytes()).isEqualTo(20537);
        assertThat(older.transferShape().latencyPs(100, 0)).isEqualTo(1301);
    }

    @Test
    void overheadsFollowRowsHostsAndTheDetachedThreshold() {
        Platform platform = read(folder, """
                <zone id='z' routing='Full'><host id='a' speed='1f'/>
                <host id='b' speed='1f'><prop id='smpi/ois' value='0:7us:0'/><prop id='colour' value='red'/></host>
                </zone>
                """, "smpi/os:100:2e-6:1e-9;10:1e-6:0", "smpi/or:0:1e-12:0");
        SmpiRules rules = new SmpiRules(platform.hosts(), 1000, 0);
        assertThat(rules.sendOverheadPs(0, 0, true)).isEqualTo(1_000_000);
        assertThat(rules.sendOverheadPs(0, 100, true)).isEqualTo(1_000_000);
        assertThat(rules.sendOverheadPs(1, 101, true)).isEqualTo(2_101_000);
        assertThat(rules.sendOverheadPs(0, 1000, true)).isZero();
        assertThat(rules.sendOverheadPs(0, 1000, false)).isZero();
        assertThat(rules.sendOverheadPs(1, 1000, false)).isEqualTo(7_000_000);
        assertThat(rules.receiveOverheadPs(0, 999)).isEqualTo(1000);
        assertThat(rules.receiveOverheadPs(0, 1000)).isZero();
    }

    @Test
    void optionsWithoutEffectGetOneNote() {
        assertThat(read(folder, PAIR, "network/optim:Full", "precision/timing:1e-9", "smpi/coll-selector:default")
                        .notes())
                .singleElement()
                .asString()
                .contains("network/optim, precision/timing, smpi/coll-selector");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            network/crostraffic:0         | did you mean 'network/crosstraffic'
            network/crosstraffic:maybe    | expected yes, no
            network/model:ns-3            | expected SMPI, LV08 or CM02
            smpi/coll-selector:mpich      | only 'default'
            smpi/bw-factor:0:0            | above 0
            smpi/os:0:1                   | expected rows
            smpi/async-small-thresh:70000 | at most smpi/send-is-detached-thresh
            network/TCP-gamma:-1          | not negative
            """)
    void badOptionsAreRefusedByName(String option, String problem) {
        String[] parts = option.split(":", 2);
        assertThatThrownBy(() -> read(folder, PAIR, option)).hasMessageContainingAll("--cfg", parts[0], problem);
        if (!parts[0].equals("network/model")) {
            assertThatThrownBy(() -> read(folder, config(parts[0], parts[1]) + PAIR))
                    .hasMessageContainingAll("p.xml:4", parts[0], problem);
        }
    }
}
