package org.rankwarp.internal.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressDisplayTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final PrintStream err = new PrintStream(printed, true, UTF_8);

    @Test
    void theBarStaysOnOneLineAndWipesIt() {
        ProgressDisplay bar = new Bar(err, Duration.ZERO);
        bar.show(new Progress(0.25, 5_000_000, 100, 10));
        bar.close();
        assertThat(printed.toString(UTF_8))
                .contains("25%", "about 30 s left", "5 us")
                .doesNotContain("\n")
                .endsWith(" \r");
    }

    @Test
    void aLogGetsFewLines() {
        ProgressDisplay lines = new ProgressLines(err);
        for (int second = 1; second <= 3600; second++) {
            lines.show(new Progress(second / 3600.0, second, second, second));
        }
        assertThat(printed.toString(UTF_8).lines()).hasSizeBetween(6, 40).allMatch(line -> line.contains("% done"));
    }
}
