package org.rankwarp.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.fuzz.targets.Target;
import org.rankwarp.internal.fuzz.targets.Targets;
import org.rankwarp.internal.input.InputException;

class QuickFuzzTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(textBlock = """
            QUANTITY, 1000
            FORMULA, 1000
            HOSTFILE, 20
            GOAL, 40
            TRACE, 40
            SKELETON, 20
            MACHINE, 20
            PLATFORM, 30
            MEASURED, 40
            LOG, 20
            CHECKPOINT, 15
            RECORDING, 20
            """)
    void seedsAreAcceptedAndTheirMutantsAreNoFault(Targets name, int mutants) {
        Target target = name.in(folder);
        target.seeds().forEach(target::read);
        Judge judge = new Judge(target);
        Mutator mutator = new Mutator(target, 1);

        IntStream.range(0, mutants).forEach(_ -> judge.tryInput(mutator.next()));

        assertThat(judge.findings()).isEmpty();
        assertThat(judge.accepted()).isLessThan(mutants);
    }

    @Test
    void eachKindOfFaultIsNoticed() {
        Judge judge = new Judge(new Target() {
            @Override
            public List<byte[]> seeds() {
                return List.of();
            }

            @Override
            public void read(byte[] input) {
                if (input[0] == '!') {
                    throw new InputException("here: no room", new OutOfMemoryError());
                }
                throw new InputException(new String(input, UTF_8));
            }

            @Override
            public boolean namesItsPlace(String message, byte[] input) {
                return message.startsWith("here: ");
            }
        });

        Stream.of("here: fine", "", "!", "lost", "here: " + "x\n".repeat(2500))
                .forEach(input -> judge.tryInput(input.getBytes(UTF_8)));

        assertThat(judge.findings().keySet())
                .map(kind -> kind.replaceFirst(" at .*", ""))
                .containsExactly(
                        "ArrayIndexOutOfBoundsException",
                        "OutOfMemoryError",
                        "a flood of a message",
                        "no place in: lost");
    }
}
