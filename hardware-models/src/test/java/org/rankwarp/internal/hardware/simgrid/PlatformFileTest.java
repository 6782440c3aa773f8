package org.rankwarp.internal.hardware.simgrid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.cluster;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.hosts;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.links;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.read;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.route;
import static org.rankwarp.internal.hardware.simgrid.TestPlatforms.write;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankwarp.internal.hardware.simgrid.config.Units;
import org.rankwarp.internal.hardware.simgrid.xml.PlatformFile;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;

class PlatformFileTest {
    @TempDir
    Path folder;

    private Platform readText(String text) {
        return PlatformFile.read(write(folder, text), Setting.empty());
    }

    @Test
    void unitsAreSimGrids() {
        assertThat(Units.bytesPerS("10Gbps", false)).isEqualTo(1.25e9);
        assertThat(Units.bytesPerS("2KiBps", false)).isEqualTo(2048);
        assertThat(Units.bytesPerS("1EBps", false)).isEqualTo(1e18);
        assertThat(Units.bytesPerS("1.25E8", false)).isEqualTo(1.25e8);
        assertThat(Units.seconds("2m")).isEqualTo(120);
        assertThat(Units.seconds("5e-1ms")).isEqualTo(5e-4);
        assertThat(Units.flopsPerS("3megaflops")).isEqualTo(3e6);
    }

    @Test
    void hostsHaveTheirOwnCoresAndSpeeds() {
        Hosts hosts = read(folder, """
                <AS id='z' routing='Full'>
                <host id='a' speed='1Gf, 2Gf,0f' pstate='1' core='4'><disk read_bw='1MBps' write_bw='1MBps'/></host>
                <host id='b' speed='5kf'/></AS>
                """).hosts();
        assertThat(List.of(hosts.flopsPerS(0), hosts.flopsPerS(1))).containsExactly(2e9, 5e3);
        assertThat(List.of(hosts.cores(0), hosts.cores(1))).containsExactly(4, 1);
    }

    @Test
    void aFileAsPeopleSaveItReadsLikeACleanOne() throws IOException {
        Path file = folder.resolve("saved");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(("\ufeff\r\n<?xml version='1.0'?>\r\n<Platform version='4'>\r\n\t<ZONE ID='z' routing='full'>"
                            + "<Host id='a&amp;b' Speed=' 1Gf '/></ZONE></Platform>")
                    .getBytes(StandardCharsets.UTF_8));
        }
        assertThat(PlatformFile.isPlatform(file)).isTrue();
        assertThat(PlatformFile.read(file, Setting.empty()).hosts().name(0)).isEqualTo("a&b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <host id='c' speed='1Gf' state_file='s'/>           | state_file: profiles
            <host id='c' sped='1Gf'/>                           | did you mean 'speed'
            <host id='c'/>                                      | 'speed' is missing
            <host id='c' speed='1Gf' pstate='1'/>               | pstate: expected a whole number from 0 to 0
            <host id='a' speed='1Gf'/>                          | named 'a' already
            <hots id='c'/>                                      | did you mean 'host'
            <link id='y' bandwidth='1KBps'/>                    | did you mean 'kBps'
            <link id='y' bandwidth='0'/>                        | from 1Bps
            <link id='y' bandwidth='1Bps' latency='-1s'/>       | latency: expected a time
            <link id='y' bandwidth='1Bps' sharing_policy='WIFI'/> | WIFI links
            <route src='b' dst='a'><link_ctn id='x'/></route>   | symmetrical
            <route src='a' dst='q'><link_ctn id='x'/></route>   | no host or router named 'q'
            <route src='a' dst='a'><link_ctn id='y'/></route>   | no link named 'y'
            <route src='a' dst='a'/>                            | at least one
            <zone id='y' routing='Full'/>                       | both zones and hosts
            <backbone id='y' bandwidth='1Bps'/>                 | Cluster
            <trace id='t' periodicity='1'>0 1</trace>           | <trace id=
            <peer id='p'/>                                      | Vivaldi
            <include file='other.xml'/>                         | included files
            <host id=c/>                                        | not well-formed
            oops                                                | the text 'oops'
            """)
    void aMistakeInAZoneNamesItsLine(String line, String problem) {
        String body = "<zone id='z' routing='Full'>" + hosts("a", "b") + links("x") + route("a", "b", "x") + "\n" + line
                + "\n</zone>";
        assertThatThrownBy(() -> read(folder, body))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("p.xml:5:", problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            radical='5-9,7'                                                       | 7 occurs twice
            radical='9-5'                                                         | rising ranges
            radical='3-9'                                                         | named 'n3' already
            radical='5-2000000000'                                                | at most 67,108,864
            radical='5-9' bb_lat='1us'                                            | give bb_bw
            radical='5-9' topology='TORUS' topo_parameters='3,2'                  | 5 hosts, but the topology has 6
            radical='5-9' topology='FAT_TREE' topo_parameters='2;2,2;1;1,1'       | such as 2;4,4
            radical='5-9' topology='FAT_TREE' topo_parameters='1;4;999999;999999' | links
            radical='5-9' topology='DRAGONFLY' topo_parameters='2,1;1,1;1,1;2'    | 2 groups and 1 routers
            radical='5-9' topology='FATTREE'                                      | did you mean 'FAT_TREE'
            """)
    void aMistakeInAClusterNamesTheLineWhereItBegins(String attributes, String problem) {
        String body = "<zone id='z' routing='Full'>" + cluster(4, "")
                + "\n<cluster id='d' prefix='n'\n speed='1f' bw='1Bps' lat='0'\n" + attributes + "/></zone>";
        assertThatThrownBy(() -> read(folder, body))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("p.xml:5:", problem);
    }

    @Test
    void aFileThatIsNoWholePlatformIsRefused() {
        assertThatThrownBy(() -> readText("")).hasMessageContaining("p.xml:1: this is not well-formed");
        assertThatThrownBy(() -> readText(TestPlatforms.HEAD + cluster(2, "")))
                .hasMessageContaining("p.xml:4: this is not well-formed");
        assertThatThrownBy(() -> readText("<html/>")).hasMessageContaining("expected a SimGrid platform");
        assertThatThrownBy(() -> readText("<platform version='3'/>")).hasMessageContaining("simgrid_update_xml");
        assertThatThrownBy(() -> read(folder, "")).hasMessageContaining("no hosts");
    }

    /** Had the DTD been read, the host would have seven cores; the broken one would have stopped the parser. */
    @ParameterizedTest
    @ValueSource(strings = {"<!ATTLIST host core CDATA '7'>", "<!not a DTD"})
    void theDtdIsNeverRead(String dtd) throws IOException {
        Path file = Files.writeString(folder.resolve("own.dtd"), dtd);
        String text = "<!DOCTYPE platform SYSTEM '" + file.toUri()
                + "'><platform version='4.1'><zone id='z' routing='Full'>" + hosts("a") + "</zone></platform>";
        assertThat(readText(text).hosts().cores(0)).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[<!ENTITY more SYSTEM 'URI'>]",
                "[<!ENTITY % more SYSTEM 'URI'> %more;]",
                "[<!ENTITY more 'text'>]",
                "SYSTEM 'URI'"
            })
    void anEntityIsRefusedUnread(String declaration) throws IOException {
        Path file = Files.writeString(folder.resolve("more.xml"), hosts("hidden"));
        String text = "<!DOCTYPE platform "
                + declaration.replace("URI", file.toUri().toString())
                + "><platform version='4.1'><zone id='z' routing='Full'>" + hosts("a") + "&more;</zone></platform>";
        assertThatThrownBy(() -> readText(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("entit")
                .hasMessageNotContaining("hidden");
    }

    @Test
    void anEntityInAnAttributeIsNotDroppedInSilence() {
        assertThatThrownBy(() -> read(folder, "<zone id='z' routing='Full'><host id='a' speed='1&giga;f'/></zone>"))
                .hasMessageContainingAll("p.xml:4", "giga");
    }
}
