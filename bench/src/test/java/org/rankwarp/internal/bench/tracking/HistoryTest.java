package org.rankwarp.internal.bench.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jfree.data.category.DefaultCategoryDataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.input.InputException;

class HistoryTest {
    @TempDir
    Path folder;

    @Test
    void commitsComeInTheirOwnOrderWithTheMedianOfTheirRuns() throws IOException {
        Score.write(List.of(Scores.at("aaa", 2000, 5), Scores.at("aaa", 2000, 90)), folder.resolve("1.json"));
        Score.write(List.of(Scores.at("bbb", 1000, 8), Scores.at("aaa", 2000, 6)), folder.resolve("2.json"));
        List<Score> scores = History.read(folder);
        DefaultCategoryDataset table = History.medians(scores, Score::ns);
        assertThat(List.of(table.getColumnKey(0), table.getColumnKey(1))).isEqualTo(List.of("bbb", "aaa"));
        assertThat(table.getValue("Queue.calendar pending=256", "aaa")).isEqualTo(6.0);
        assertThat(scores.getFirst().json()).isEqualTo(Scores.at("aaa", 2000, 5).json());
    }

    @ParameterizedTest
    @CsvSource({
        "'', empty",
        "{}, a list",
        "[{}], rankwarp/format",
        "[{, end-of-input",
        "'[{\"rankwarp\": {\"format\": 2}}]', format 1"
    })
    void anotherFileIsRefusedByName(String text, String problem) throws IOException {
        Files.writeString(folder.resolve("other.json"), text);
        assertThatThrownBy(() -> History.read(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("other.json", problem);
    }
}
