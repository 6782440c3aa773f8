package org.rankwarp.internal.workloads.goal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.kernel.parallel.WorkerTeam;

/** In these texts a semicolon stands for a line end. */
class GoalMistakesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            send 8b to 2                     | 5 | a destination rank (a whole number from 0 to 1), found '2'
            send 8b to -1                    | 5 | a destination rank (a whole number from 0 to 1), found '-1'
            recv 8b from -12                 | 5 | -1 or a source rank (a whole number from 0 to 1), found '-12'
            recv 8b to 1                     | 5 | expected 'from', found 'to'
            send 8kb to 1                    | 5 | expected 'b' after the size
            send 9223372036854775808b to 1   | 5 | from 0 to 9223372036854775807), found
            send 18446744073709551617b to 1  | 5 | from 0 to 9223372036854775807), found
            calc 9223372036854776            | 5 | nanoseconds (a whole number from 0 to 9223372036854775)
            calc 1.5                         | 5 | found '1.5'
            calc                             | 5 | found the end of the line
            calc 1 nic 0                     | 5 | expected 'cpu' or the end of the line, found 'nic'
            calc 1 cpu 256                   | 5 | a cpu (a whole number from 0 to 255)
            send 1b to 0 nic 256             | 5 | a nic (a whole number from 0 to 255)
            send 1b to 0 tag 4294967295      | 5 | a tag (a whole number from 0 to 4294967294)
            send 1b to 0 tag 1 tag 1         | 5 | 'tag' is given twice
            send 1b to 0 tga 1               | 5 | (did you mean 'tag'?)
            a: sned 1b to 0                  | 5 | (did you mean 'send'?)
            recieve: calc 1;rcev 1b from 0   | 6 | (did you mean 'recv'?)
            a require b                      | 5 | (did you mean 'requires'?)
            a requires b, c                  | 5 | the end of the line after one dependency
            1a: calc 1                       | 5 | a label (which begins with a letter)
            é: calc 1                        | 5 | found the byte 0xC3
            rank 0 {                         | 5 | expected '}' to close the block
            halo: calc 1;halo requires hallo | 6 | unknown label 'hallo'
            halo: calc 1;Halo requires halo  | 6 | (did you mean 'halo'?)
            a: calc 1;a irequires a          | 6 | cycle in rank 1, where each label waits for the next: a -> a
            a requires x;oops;a: calc 1      | 5 | unknown label 'x'
            a requires x;oops;a:calc 1;x:calc 1           | 6 | found 'oops'
            a requires b;b requires a;a:calc 1;b:calc 1;? | 6 | b -> a -> b
            a:calc 1;b:calc 1;c:calc 1;a requires b;b requires c;c requires a;b requires a | 10 | c -> a -> b -> c
            """)
    void namesAMistakeInABlock(String statements, int line, String message) throws IOException {
        assertRefused("num_ranks 2;rank 0 {;};rank 1 {;" + statements + ";};", line, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                                           | 1 | holds no schedule
            numranks 2                                   | 1 | (did you mean 'num_ranks'?)
            num_ranks 0                                  | 1 | from 1 to 1073741824), found '0'
            num_ranks 1073741825                         | 1 | from 1 to 1073741824), found '1073741825'
            num_ranks 1073741824;rank 0 {;}              | 3 | without a block for rank 1 and 1073741822 more
            num_ranks 3;rank 2 {;};rank 0 {;};           | 5 | without a block for rank 1; expected one
            num_ranks 2;rank 2 {;}                       | 2 | a rank (a whole number from 0 to 1), found '2'
            num_ranks 2;rank 1 {;};rank 0 {;};rank 1 {;? | 6 | rank 1 already has a block, at line 2
            num_ranks 1;rank 0;calc 1                    | 3 | expected '{' after 'rank 0'
            num_ranks 1;rank 0 {;};calc 1                | 4 | expected 'rank' to begin a block
            num_ranks 1;rank 0 {;a requires b;a: calc 1  | 4 | ends inside the block of rank 0
            num_ranks 2;rank 0 {;};/*;rank 1 {;};;       | 4 | the comment that begins here is never closed
            num_ranks 3;rank 0 {;};rank 1 {;?;};rank 2 {;!;} | 5 | found '?'
            """)
    void namesAMistakeInTheFrame(String text, int line, String message) throws IOException {
        assertRefused(text, line, message);
    }

    @Test
    void refusesALineOneByteOverTheLimit() throws IOException {
        String longest = "//" + "x".repeat(262_142);
        assertRefused("num_ranks 1;" + longest + ";rank 0 {;};" + longest + "x;", 5, "longer than 262144 bytes");
    }

    @Test
    void countsLinesThatEndInABareCarriageReturn() throws IOException {
        String lines = "calc 1 // a comment\r".repeat(20_000);
        assertRefused("// first\rnum_ranks 1\rrank 0 {\r" + lines + "?\r}\r", 20_004, "found '?'");
    }

    @Test
    void shortensALongCycle() throws IOException {
        StringBuilder text = new StringBuilder("num_ranks 1;rank 0 {;");
        for (int i = 0; i < 1000; i++) {
            text.append("l" + i + ": calc 1;l" + i + " requires l" + (i + 1) % 1000 + ";");
        }
        assertRefused(text + "}", 2002, "l9 -> l10 -> (988 more) -> l999");
    }

    private void assertRefused(String text, int line, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("bad.goal"), text.replace(';', '\n'));
        for (int threads : new int[] {1, 3}) {
            try (WorkerTeam team = new WorkerTeam(threads)) {
                assertThatThrownBy(() -> GoalFile.read(file, team, threads == 1 ? Integer.MAX_VALUE : 4))
                        .isInstanceOf(InputException.class)
                        .hasMessageStartingWith(file + ":" + line + ": ")
                        .hasMessageContaining(message);
            }
        }
    }
}
