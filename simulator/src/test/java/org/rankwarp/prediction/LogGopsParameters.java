package org.rankwarp.prediction;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import org.rankwarp.Settings;

/** L, o, g, G and O in nanoseconds as a user writes them, and S in bytes; with the costs that follow from them. */
record LogGopsParameters(
        String latency, String overhead, String gap, String wirePerByte, String cpuPerByte, long eagerLimitBytes) {
    static final LogGopsParameters DEFAULTS = new LogGopsParameters("2500", "1500", "1000", "6", "0", 65_535);

    static LogGopsParameters random(Random random) {
        if (random.nextInt(4) == 0) {
            return DEFAULTS;
        }
        return new LogGopsParameters(
                pick(random, "0", "500", "1000", "2500", "0.25"),
                pick(random, "0", "500", "1000", "1500", "1.5"),
                pick(random, "0", "500", "1000", "4000", "2.125"),
                pick(random, "0", "0", "6", "5", "0.04", "0.0007"),
                pick(random, "0", "0", "0", "5", "8", "0.0333"),
                Long.parseLong(pick(random, "0", "100", "65535", "1000000")));
    }

    Settings settings() {
        return Settings.empty()
                .with("loggops.L", latency)
                .with("loggops.o", overhead)
                .with("loggops.g", gap)
                .with("loggops.G", wirePerByte)
                .with("loggops.O", cpuPerByte)
                .with("loggops.S", eagerLimitBytes);
    }

    long latencyPs() {
        return Math.max(1, ps(latency, 1));
    }

    long flightPs() {
        return ps(overhead, 1) + latencyPs();
    }

    long senderCpuPs(long sizeBytes) {
        return Math.max(0, ps(overhead, 1) + ps(cpuPerByte, sizeBytes - 1));
    }

    long nicPs(long sizeBytes) {
        return Math.max(0, ps(gap, 1) + ps(wirePerByte, sizeBytes - 1));
    }

    long receiverCpuPs(long sizeBytes) {
        long cpuPs = ps(cpuPerByte, sizeBytes - 1);
        long wirePs = ps(wirePerByte, sizeBytes - 1);
        boolean largerRebate = sizeBytes == 0 && (cpuPs == 0 || wirePs == 0);
        return Math.max(0, ps(overhead, 1) + (largerRebate ? Math.min(cpuPs, wirePs) : Math.max(cpuPs, wirePs)));
    }

    private static long ps(String ns, long times) {
        return new BigDecimal(ns)
                .multiply(BigDecimal.valueOf(times * Runs.NS))
                .setScale(0, RoundingMode.FLOOR)
                .longValueExact();
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
