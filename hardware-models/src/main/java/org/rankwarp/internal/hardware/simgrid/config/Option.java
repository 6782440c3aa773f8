package org.rankwarp.internal.hardware.simgrid.config;

/** The options of SimGrid that shape a run, under their names in 3.x and 4.x, with the defaults of {@code smpirun}. */
enum Option {
    MODEL("SMPI", "network/model"),
    BANDWIDTH_FACTOR(
            "0:0.812084;257:0.338112;732:0.341987;1426:0.608902;3484:0.77493;5776:1.08739;9376:0.58729;"
                    + "15424:0.697866;65472:0.940694",
            "network/bandwidth-factor",
            "smpi/bw-factor"),
    LATENCY_FACTOR(
            "0:2.01467;257:1.95341;732:1.9503;1426:1.61075;3484:1.88101;5776:2.18796;9376:2.59299;"
                    + "15424:3.48845;65472:11.6436",
            "network/latency-factor",
            "smpi/lat-factor"),
    WEIGHT_S("8775", "network/weight-S"),
    TCP_GAMMA("4194304", "network/TCP-gamma"),
    CROSS_TRAFFIC("yes", "network/crosstraffic"),
    LOOPBACK_BANDWIDTH("10GBps", "network/loopback-bw"),
    LOOPBACK_LATENCY("0", "network/loopback-lat"),
    DETACHED_THRESHOLD("65536", "smpi/send-is-detached-thresh"),
    ASYNC_THRESHOLD("0", "smpi/async-small-thresh"),
    SEND_OVERHEAD("0:0:0", "smpi/os"),
    IMMEDIATE_SEND_OVERHEAD("0:0:0", "smpi/ois"),
    RECEIVE_OVERHEAD("0:0:0", "smpi/or"),
    TEST_DELAY("1e-4", "smpi/test"),
    PROBE_DELAY("1e-4", "smpi/iprobe"),
    GROWING_DELAYS("yes", "smpi/grow-injected-times");

    private final String byDefault;
    private final String label;
    private final String oldLabel;

    Option(String byDefault, String label) {
        this(byDefault, label, label);
    }

    Option(String byDefault, String label, String oldLabel) {
        this.byDefault = byDefault;
        this.label = label;
        this.oldLabel = oldLabel;
    }

    String label() {
        return label;
    }

    String oldLabel() {
        return oldLabel;
    }

    /** The older models have constant factors and their own weights. */
    String defaultUnder(String model) {
        boolean plain = model.equals("CM02");
        if (model.equals("SMPI")) {
            return byDefault;
        }
        return switch (this) {
            case BANDWIDTH_FACTOR -> plain ? "1" : "0.97";
            case LATENCY_FACTOR -> plain ? "1" : "13.01";
            case WEIGHT_S -> plain ? "0" : "20537";
            default -> byDefault;
        };
    }
}
