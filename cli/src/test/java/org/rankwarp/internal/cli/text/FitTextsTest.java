package org.rankwarp.internal.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.rankwarp.internal.simulator.calibrate.Fit;
import org.rankwarp.internal.simulator.calibrate.measured.Measurement;
import org.rankwarp.internal.simulator.calibrate.measured.Trial;

class FitTextsTest {
    private static final List<Fit.Residual> ROWS =
            List.of(new Fit.Residual(new Measurement(Trial.pingPong(8), 1e6, "rows.csv", 2), 1e6, 1e6));

    @Test
    void saysWhatWasLeftAsItIs() {
        Fit none = new Fit(Map.of(), List.of(), List.of(), List.of(), List.of(), ROWS);
        Fit some = new Fit(Map.of("mpi.gap", "1ns"), List.of(), List.of(), List.of(), List.of("overhead"), ROWS);

        assertThat(FitTexts.of(none)).contains("left as it is").doesNotContain("Fitted values");
        assertThat(FitTexts.of(some)).contains("their tables: overhead").doesNotContain("left as it is");
    }
}
