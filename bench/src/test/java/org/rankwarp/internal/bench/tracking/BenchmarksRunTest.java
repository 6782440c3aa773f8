package org.rankwarp.internal.bench.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.rankwarp.internal.bench.micro.Micro;

/** Runs every case once, shrunk and in this JVM, and looks at no time. */
class BenchmarksRunTest {
    @BeforeAll
    static void shrink() {
        System.setProperty(Micro.TRIAL, "true");
    }

    @AfterAll
    static void restore() {
        System.clearProperty(Micro.TRIAL);
    }

    @TestFactory
    Stream<DynamicTest> eachCaseRuns() throws IOException {
        return DynamicTest.stream(Catalogue.own(false).stream(), Case::label, each -> {
            assumeTrue(each.obstacle().isEmpty(), () -> each.obstacle().orElseThrow());
            ChainedOptionsBuilder options = new OptionsBuilder()
                    .include("^" + Pattern.quote(each.benchmark()) + "$")
                    .mode(Mode.SingleShotTime)
                    .forks(0)
                    .warmupIterations(0)
                    .measurementIterations(1)
                    .verbosity(VerboseMode.SILENT)
                    .shouldFailOnError(true);
            each.parameters().forEach(options::param);
            assertThat(new Runner(options.build()).run()).hasSize(1);
        });
    }

    @Test
    void theQuickSetHasEveryBenchmarkInFewerCases() throws IOException {
        List<Case> all = Catalogue.picked(List.of("all"));
        List<Case> quick = Catalogue.picked(List.of());
        assertThat(quick).isSubsetOf(all).hasSizeLessThan(all.size());
        assertThat(quick)
                .extracting(Case::benchmark)
                .containsAll(all.stream().map(Case::benchmark).toList());
    }

    @Test
    void wordsPickCases() throws IOException {
        assertThat(Catalogue.picked(List.of("log.write", "Matching,=4,ward")))
                .extracting(Case::label)
                .containsExactly(
                        "Log.write", "Matching.match depth=4 order=forward", "Matching.match depth=4 order=backward");
        assertThatThrownBy(() -> Catalogue.picked(List.of("mathcing"))).hasMessageContaining("did you mean 'Matching'");
    }
}
