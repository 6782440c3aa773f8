package org.rankwarp.internal.hardware.simgrid.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Suggestions;

/** The options of SimGrid that rankwarp knows but does not follow. */
final class OtherOptions {
    /** These choose how SimGrid computes, what it prints, or how it times real code, of which a trace has none. */
    private static final List<String> WITHOUT_EFFECT = List.of(
            "network/optim",
            "cpu/optim",
            "surf/precision",
            "precision/timing",
            "maxmin/precision",
            "precision/work-amount",
            "network/maxmin-selective-update",
            "cpu/maxmin-selective-update",
            "path",
            "tracing",
            "smpi/host-speed",
            "smpi/running-power",
            "smpi/cpu-threshold",
            "smpi/wtime",
            "smpi/privatization",
            "smpi/privatize-libs",
            "smpi/keep-temps",
            "smpi/tmpdir",
            "smpi/display-timing",
            "smpi/display-allocs",
            "smpi/list-leaks",
            "smpi/pedantic",
            "smpi/errors-are-fatal",
            "smpi/map",
            "smpi/shared-malloc",
            "smpi/shared-malloc-blocksize",
            "smpi/shared-malloc-hugepage",
            "smpi/auto-shared-malloc-thresh",
            "smpi/trace-call-location",
            "smpi/trace-call-use-absolute-path",
            "exception/cutpath");

    private static final List<String> FAMILIES_WITHOUT_EFFECT = List.of("tracing/", "contexts/", "debug/", "disk/");
    private static final List<String> OFF = List.of("no", "off", "false", "0");
    private static final List<String> ON = List.of("yes", "on", "true", "1");
    private static final List<String> COLLECTIVES = List.of(
            "smpi/coll-selector",
            "smpi/allgather",
            "smpi/allgatherv",
            "smpi/allreduce",
            "smpi/alltoall",
            "smpi/alltoallv",
            "smpi/barrier",
            "smpi/bcast",
            "smpi/gather",
            "smpi/reduce",
            "smpi/reduce-scatter",
            "smpi/scatter");

    /** These have no effect only with one of the values listed. */
    private static final Map<String, List<String>> FIXED = Map.ofEntries(
            Map.entry("cpu/model", List.of("cas01")),
            Map.entry("host/model", List.of("default", "compound")),
            Map.entry("network/solver", List.of("maxmin")),
            Map.entry("cpu/solver", List.of("maxmin")),
            Map.entry("maxmin/concurrency-limit", List.of("-1")),
            Map.entry("plugin", List.of("host_energy", "link_energy", "host_load", "link_load")),
            Map.entry("smpi/simulate-computation", ON),
            Map.entry("smpi/finalization-barrier", OFF),
            Map.entry("smpi/barrier-finalization", OFF),
            Map.entry("smpi/barrier-collectives", OFF),
            Map.entry("smpi/iprobe-cpu-usage", List.of("1", "1.0")),
            Map.entry("smpi/init", List.of("0", "0.0")));

    private OtherOptions() {}

    /** Refuses the option unless it leaves the result as it is. The name is in lower case, with dashes. */
    static void requireWithoutEffect(String name, String value) {
        for (String family : FAMILIES_WITHOUT_EFFECT) {
            if (name.startsWith(family)) {
                return;
            }
        }
        boolean collective = COLLECTIVES.contains(name);
        List<String> allowed = collective ? List.of("default") : FIXED.get(name);
        if (allowed != null && !allowed.contains(value.strip().transform(LetterCase.LOWER))) {
            throw new InputException("'" + value
                    + "' would change the result in a way that rankwarp does not model; only '"
                    + allowed.getFirst() + "' is supported"
                    + (collective ? "; the setting 'collectives' chooses among rankwarp's own algorithms" : ""));
        }
        if (allowed == null && !WITHOUT_EFFECT.contains(name)) {
            throw new InputException(
                    "rankwarp does not support this option of SimGrid" + Suggestions.didYouMean(name, names()));
        }
    }

    static boolean flag(String text) {
        String word = text.strip().transform(LetterCase.LOWER);
        if (!ON.contains(word) && !OFF.contains(word)) {
            throw new InputException("expected yes, no, on, off, true, false, 1 or 0, but found '" + text + "'");
        }
        return ON.contains(word);
    }

    static List<String> withAnyValue() {
        List<String> names = new ArrayList<>(WITHOUT_EFFECT);
        FAMILIES_WITHOUT_EFFECT.forEach(family -> names.add(family + "*"));
        return names;
    }

    static List<String> withFixedValue() {
        List<String> names = new ArrayList<>(new TreeMap<>(FIXED).keySet());
        names.addAll(COLLECTIVES);
        return names;
    }

    private static List<String> names() {
        List<String> names = new ArrayList<>();
        for (Option option : Option.values()) {
            names.add(option.label());
            names.add(option.oldLabel());
        }
        names.addAll(WITHOUT_EFFECT);
        names.addAll(new TreeMap<>(FIXED).keySet());
        return names;
    }
}
