package org.rankwarp.internal.bench.micro;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.rankwarp.internal.bench.harness.EngineSetup;
import org.rankwarp.internal.simulator.settings.RunSettings;

/** A whole run of PHOLD on each engine. An operation is a committed event. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class EngineBenchmark extends Micro {
    private static final int EVENTS = 1 << 21;

    @Param({"sequential", "conservative-1", "conservative-2", "optimistic-1", "optimistic-2", "distributed-2"})
    public String engine;

    @Param({"65536", "1024"})
    @FirstIsQuick
    public int lps;

    private EngineSetup setup;
    private RunSettings settings;

    @Setup
    public void choose() {
        setup = EngineSetup.named(engine);
        // By renewal theory, delays of mean 2 and variance 1 give an LP end / 2 - 3 / 8 events.
        settings = EngineSetup.settings("lps=" + lps + " end=" + (2.0 * scaled(EVENTS) / lps + 0.75));
    }

    @Benchmark
    @OperationsPerInvocation(EVENTS)
    public long phold() {
        return requireAbout(setup.runPhold(settings, (_, _, _) -> true).events(), EVENTS);
    }
}
