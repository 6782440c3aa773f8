package org.rankwarp.internal.workloads.training;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Setting;

/** The settings of the workload {@code training}, checked, as the parameters of its skeleton. */
final class TrainingSettings {
    private static final String AUTO = "auto";
    private static final int MOST = Integer.MAX_VALUE;

    private final Setting workload;
    private final Map<String, Long> counts = new HashMap<>();
    private Setting parameters = Setting.empty();

    /** The map has all its defaults filled in. */
    TrainingSettings(Setting workload, int rankCount) {
        this.workload = workload;
        for (String key : List.of("layers", "hidden", "sequence", "micro_batches", "iterations")) {
            put(key, workload.get(key).count(1, MOST));
        }
        put("vocabulary", workload.get("vocabulary").count(0, MOST));
        readDegrees(rankCount);
        readExperts();
        readBatch();
        if (count("layers") < count("pipeline")) {
            throw degree("pipeline")
                    .error(count("pipeline") + " stages need at least as many layers, but there are "
                            + count("layers"));
        }
        requireMultiple("hidden", count("tensor"), "the degree of tensor parallelism");
        Setting element = workload.get("element_size");
        if (element.bytes() < 1 || element.bytes() > 16) {
            throw element.error("expected a size from 1B to 16B, but found '" + element.text() + "'");
        }
        put("element", element.bytes() + "B");
        String sharding = workload.get("sharding").choice(List.of("none", "optimizer", "optimiser", "parameters"));
        put("shards_optimizer", Boolean.toString(sharding.startsWith("optimi")));
        put("shards_parameters", Boolean.toString(sharding.equals("parameters")));
        String schedule = workload.get("schedule").choice(List.of("1f1b", "gpipe"));
        put("gpipe", Boolean.toString(schedule.equals("gpipe")));
        put("overlap", Boolean.toString(workload.get("overlap").flag()));
    }

    long count(String key) {
        return Objects.requireNonNull(counts.get(key));
    }

    Setting parameters() {
        return parameters;
    }

    private void readDegrees(int rankCount) {
        double others = 1;
        for (String key : List.of("tensor", "pipeline", "expert")) {
            put(key, degree(key).count(1, MOST));
            others *= (double) count(key);
        }
        boolean takesTheRest = isAuto("data_parallel");
        put("data", takesTheRest ? (long) (rankCount / others) : degree("data").count(1, MOST));
        if (others * (double) count("data") != rankCount) {
            String product = (takesTheRest ? "" : "data " + count("data") + " x ") + "tensor " + count("tensor")
                    + " x pipeline " + count("pipeline") + " x expert " + count("expert");
            throw degree(takesTheRest ? firstDegreeThatDoesNotFit(rankCount) : "data")
                    .error("the degrees must multiply to the rank count, " + Quantities.formatCount(rankCount)
                            + ", but "
                            + product
                            + (takesTheRest
                                    ? " does not divide it"
                                    : " is " + Quantities.formatCount((long) (others * (double) count("data")))));
        }
    }

    private String firstDegreeThatDoesNotFit(int rankCount) {
        if (rankCount % count("tensor") != 0) {
            return "tensor";
        }
        return rankCount / count("tensor") % count("pipeline") != 0 ? "pipeline" : "expert";
    }

    private void readExperts() {
        put(
                "experts",
                isAuto("experts") ? count("expert") : workload.get("experts").count(1, MOST));
        requireMultiple("experts", count("expert"), "the degree of expert parallelism");
        put("experts_per_token", workload.get("experts_per_token").count(1, count("experts")));
    }

    private void readBatch() {
        long least = count("data") * count("expert") * count("micro_batches");
        put("batch", isAuto("batch") ? least : workload.get("batch").count(1, 1L << 48));
        requireMultiple("batch", least, "data_parallel x expert_parallel x micro_batches");
    }

    private void requireMultiple(String key, long divisor, String meaning) {
        if (count(key) % divisor != 0) {
            throw workload.get(key)
                    .error("expected a multiple of " + Quantities.formatCount(divisor) + " (" + meaning
                            + "), but found " + Quantities.formatCount(count(key)));
        }
    }

    private Setting degree(String parallelism) {
        return workload.get(parallelism + "_parallel");
    }

    private boolean isAuto(String key) {
        return workload.get(key).text().equalsIgnoreCase(AUTO);
    }

    private void put(String key, long count) {
        counts.put(key, count);
        put(key, Long.toString(count));
    }

    private void put(String key, String value) {
        parameters = parameters.overriddenBy(Setting.ofText(key, value, Training.NAME));
    }
}
