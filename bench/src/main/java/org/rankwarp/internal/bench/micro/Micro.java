package org.rankwarp.internal.bench.micro;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.rankwarp.internal.hardware.machine.Machine;
import org.rankwarp.internal.hardware.machine.MachineFiles;
import org.rankwarp.internal.input.Setting;

/** What all benchmarks share. Their forks inherit the JVM's flags, which are the launcher's. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public abstract class Micro {
    /** A system property that shrinks the work, for a test that each benchmark runs. Its scores then mean nothing. */
    public static final String TRIAL = "rankwarp.bench.trial";

    private static final int TRIAL_DIVISOR = 64;
    private static final double COUNT_TOLERANCE = 0.02;

    /** The quick set takes only the first value of this parameter. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.FIELD)
    public @interface FirstIsQuick {}

    static int scaled(int size) {
        return Boolean.getBoolean(TRIAL) ? size / TRIAL_DIVISOR : size;
    }

    /** JMH divides by a constant, so a whole simulation has to be cut to about that many operations. */
    static long requireAbout(long operations, int declared) {
        if (!Boolean.getBoolean(TRIAL) && Math.abs(operations - declared) > COUNT_TOLERANCE * declared) {
            throw new IllegalStateException("the work has " + operations + " operations, and not about " + declared);
        }
        return operations;
    }

    /** A preset or a file. */
    static Machine machine(String name, Setting overrides) {
        return MachineFiles.load(Setting.ofText("machine", name, "benchmark").get("machine"), overrides)
                .machine();
    }

    static Setting routing(String name) {
        return Setting.of("routing", name, "benchmark");
    }
}
