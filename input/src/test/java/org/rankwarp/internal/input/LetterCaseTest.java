package org.rankwarp.internal.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LetterCaseTest {
    @Test
    void noLetterBecomesTwo() {
        assertThat("64KiB\u0130".transform(LetterCase.LOWER)).isEqualTo("64kibi");
        assertThat("mpi_\u00df".transform(LetterCase.UPPER)).isEqualTo("MPI_\u00df");
    }
}
