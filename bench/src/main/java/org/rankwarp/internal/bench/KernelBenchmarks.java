package org.rankwarp.internal.bench;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.rankwarp.internal.bench.micro.Micro;
import org.rankwarp.internal.kernels.Backend;

/**
 * Runs every benchmark that has a parameter {@code backend} on each back end that is available. With {@code --quick} it
 * only shows that they run: one short iteration, on the first value of each other parameter.
 */
public final class KernelBenchmarks {
    private static final String BACKEND = "backend";
    private static final String RESENT = "resent";

    private final PrintStream out;
    private final boolean quick;

    /** The vector back end's scores, by benchmark and parameters. */
    private final Map<String, Double> vectorScores = new HashMap<>();

    private KernelBenchmarks(PrintStream out, boolean quick) {
        this.out = out;
        this.quick = quick;
    }

    public static void main(String[] arguments) {
        boolean quick = List.of(arguments).contains("--quick");
        System.exit(new KernelBenchmarks(System.out, quick).runAll() ? 0 : 1);
    }

    private boolean runAll() {
        out.println("\nBenchmarks (JMH, one thread on the host)" + (quick ? "; too short to be measurements" : ""));
        List<Backend> backends = new ArrayList<>(List.of(Backend.VECTOR, Backend.SCALAR));
        backends.addAll(
                Arrays.stream(Backend.values()).filter(Backend::hasDevices).toList());
        backends.removeIf(backend -> backend.whyUnavailable().isPresent());
        boolean allRan = true;
        for (BenchmarkListEntry entry : BenchmarkList.defaultList()
                .getAll(OutputFormatFactory.createFormatInstance(out, VerboseMode.SILENT), List.of())) {
            Map<String, String[]> parameters = entry.getParams().orElse(Map.of());
            if (parameters.containsKey(BACKEND)) {
                out.println("\n" + entry.getUsername().replace(Micro.class.getPackageName() + ".", ""));
                for (Backend backend : backends) {
                    allRan &= run(entry.getUsername(), parameters, backend);
                }
            }
        }
        return allRan;
    }

    private boolean run(String benchmark, Map<String, String[]> parameters, Backend backend) {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(benchmark) + "$")
                .param(BACKEND, backend.name())
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true);
        parameters.forEach((name, values) -> {
            if (name.equals(RESENT) && backend.hasDevices() && !quick) {
                options.param(name, "false", "true");
            } else if (quick && !name.equals(BACKEND)) {
                options.param(name, values[0]);
            }
        });
        if (quick) {
            options.warmupIterations(0).measurementIterations(1).measurementTime(TimeValue.milliseconds(100));
        }
        try {
            print(new Runner(options.build()).run(), backend);
            return true;
        } catch (RunnerException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            out.println("  " + backend.label() + " FAILED: " + cause + Arrays.toString(cause.getSuppressed()));
            return false;
        }
    }

    private void print(Collection<RunResult> results, Backend backend) {
        for (RunResult result : results) {
            BenchmarkParams benchmark = result.getParams();
            Map<String, String> values = new TreeMap<>();
            benchmark.getParamsKeys().forEach(name -> values.put(name, benchmark.getParam(name)));
            values.remove(BACKEND);
            boolean resent = Boolean.parseBoolean(values.remove(RESENT));
            double score = result.getPrimaryResult().getScore();
            if (backend == Backend.VECTOR) {
                vectorScores.put(benchmark.getBenchmark() + values, score);
            }
            String line = String.format(
                    Locale.ROOT,
                    "  %-8s %-48s %10.4f %s",
                    backend.label(),
                    values + (resent ? ", all routes sent" : ""),
                    score,
                    result.getPrimaryResult().getScoreUnit());
            Double vector = vectorScores.get(benchmark.getBenchmark() + values);
            if (vector != null && backend != Backend.VECTOR) {
                double speed = benchmark.getMode() == Mode.Throughput ? score / vector : vector / score;
                line += String.format(Locale.ROOT, "  %6.2f times vector's speed", speed);
            }
            out.println(line);
        }
    }
}
