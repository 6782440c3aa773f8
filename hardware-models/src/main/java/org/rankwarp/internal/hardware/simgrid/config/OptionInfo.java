package org.rankwarp.internal.hardware.simgrid.config;

import java.util.Arrays;
import java.util.List;

/** One of SimGrid's options that shape a run, for people. The default is that of the model SMPI. */
public record OptionInfo(String name, String kind, String defaultValue, String meaning) {
    public static List<OptionInfo> all() {
        return Arrays.stream(Option.values()).map(OptionInfo::of).toList();
    }

    /** The options that are accepted with any value. A last part of {@code *} stands for a family. */
    public static List<String> withoutEffect() {
        return OtherOptions.withAnyValue();
    }

    /** The options that are accepted only with a value that leaves the result as it is. */
    public static List<String> fixed() {
        return OtherOptions.withFixedValue();
    }

    private static OptionInfo of(Option option) {
        String oldName = option.oldLabel().equals(option.label()) ? "" : ". Also `" + option.oldLabel() + "`";
        return new OptionInfo(option.label(), kind(option), option.defaultUnder("SMPI"), meaning(option) + oldName);
    }

    private static String kind(Option option) {
        return switch (option) {
            case MODEL -> "one of " + String.join(", ", Options.MODELS);
            case BANDWIDTH_FACTOR, LATENCY_FACTOR -> "number, or size:factor;...";
            case WEIGHT_S, TCP_GAMMA, DETACHED_THRESHOLD, ASYNC_THRESHOLD -> "bytes";
            case CROSS_TRAFFIC, GROWING_DELAYS -> "flag";
            case LOOPBACK_BANDWIDTH -> "bandwidth";
            case LOOPBACK_LATENCY, TEST_DELAY, PROBE_DELAY -> "seconds";
            case SEND_OVERHEAD, IMMEDIATE_SEND_OVERHEAD, RECEIVE_OVERHEAD -> "size:a:b;...";
        };
    }

    private static String meaning(Option option) {
        return switch (option) {
            case MODEL -> "The older two have other defaults for the next three. A platform's `<config>` cannot set it";
            case BANDWIDTH_FACTOR ->
                "Multiplies bandwidth. A row holds above its size, which includes 16 bytes of envelope";
            case LATENCY_FACTOR -> "Multiplies latency, in the same way";
            case WEIGHT_S ->
                "Transfers share a link in inverse proportion to their latency plus the time for this many bytes on"
                        + " each of their links";
            case TCP_GAMMA -> "A transfer moves at most this much in a round trip; 0 for no limit";
            case CROSS_TRAFFIC -> "A transfer puts 5% of its rate on the route back";
            case LOOPBACK_BANDWIDTH, LOOPBACK_LATENCY -> "Of the platform's loopback";
            case DETACHED_THRESHOLD -> "A smaller send is complete once it is posted";
            case ASYNC_THRESHOLD -> "A smaller message starts without waiting for its receive";
            case SEND_OVERHEAD -> "A send costs a + b x size seconds";
            case IMMEDIATE_SEND_OVERHEAD -> "The same for an immediate send";
            case RECEIVE_OVERHEAD -> "The same for a receive";
            case TEST_DELAY -> "What a test takes";
            case PROBE_DELAY -> "What a nonblocking probe takes";
            case GROWING_DELAYS -> "The k-th unsuccessful test or probe in a row takes k times as long";
        };
    }
}
