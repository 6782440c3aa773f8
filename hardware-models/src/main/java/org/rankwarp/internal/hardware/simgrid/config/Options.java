package org.rankwarp.internal.hardware.simgrid.config;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.routing.TransferShape;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.time.Time;

/** Gathers SimGrid's options from a run's {@code cfg} and from the platform's {@code <config>}. The run's win. */
public final class Options {
    private static final long ENVELOPE_BYTES = 16;
    static final List<String> MODELS = List.of("SMPI", "LV08", "CM02");

    private final Map<Option, Given> given = new LinkedHashMap<>();
    private final Set<Option> fromRun = new HashSet<>();
    private final List<String> withoutEffect = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** An option's value, with the name that it was given under and the place to blame. */
    private record Given(String name, String value, String origin) {
        InputException error(InputException cause) {
            return new InputException(origin + cause.getMessage(), cause);
        }
    }

    private Options() {}

    /** From a map of names to values. */
    public static Options of(Setting cfg) {
        if (cfg.isPresent() && !cfg.isMap()) {
            throw cfg.error("expected SimGrid's options by name, such as {network/crosstraffic: 0}");
        }
        Options options = new Options();
        for (String name : cfg.keys()) {
            Setting value = cfg.get(name);
            options.add(
                    new Given(name, value.text(), String.valueOf(value.error("").getMessage())));
        }
        options.fromRun.addAll(options.given.keySet());
        return options;
    }

    /** Adds a property of {@code <config>}. The origin is its file and line. */
    public void addFromPlatform(String name, String value, String origin) {
        Given entry = new Given(name, value, origin + ": <config> option " + name + ": ");
        Option option = find(name);
        if (option == Option.MODEL) {
            if (!value.strip().equalsIgnoreCase(model())) {
                notes.add(entry.origin() + "'" + value
                        + "' is ignored, as it is by smpirun; only --cfg chooses the model");
            }
        } else if (!fromRun.contains(option)) {
            add(entry);
        }
    }

    /** The name of an option that was given and shapes a run, if there is one. */
    public Optional<String> firstWithEffect() {
        return given.isEmpty()
                ? Optional.empty()
                : Optional.of(given.values().iterator().next().name());
    }

    /** What the user should hear about options that change nothing. */
    public List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        for (Map.Entry<Option, Given> entry : given.entrySet()) {
            if (isForOtherModel(entry.getKey(), entry.getValue())) {
                all.add(entry.getValue().origin() + "it has no effect under the model " + model());
            }
        }
        if (!withoutEffect.isEmpty()) {
            all.add("SimGrid options that do not change rankwarp's result: " + String.join(", ", withoutEffect));
        }
        return all;
    }

    /** Each option that shapes a run, with its value in force. */
    public Map<String, String> values() {
        Map<String, String> values = new LinkedHashMap<>();
        for (Option option : Option.values()) {
            values.put(option.label(), inForce(option).value());
        }
        return values;
    }

    public Configuration configuration() {
        Reading in = new Reading();
        try {
            long detachedBytes = Units.whole(in.text(Option.DETACHED_THRESHOLD), 0, SizeRows.MOST_BYTES);
            long earlyBytes = Units.whole(in.text(Option.ASYNC_THRESHOLD), 0, SizeRows.MOST_BYTES);
            if (earlyBytes > detachedBytes) {
                throw new InputException("expected at most smpi/send-is-detached-thresh, which is " + detachedBytes);
            }
            return new Configuration(
                    new TransferShape(
                            ENVELOPE_BYTES,
                            SizeRows.factors(in.text(Option.LATENCY_FACTOR), true),
                            SizeRows.factors(in.text(Option.BANDWIDTH_FACTOR), false)),
                    Units.number(in.text(Option.WEIGHT_S)),
                    Units.number(in.text(Option.TCP_GAMMA)),
                    OtherOptions.flag(in.text(Option.CROSS_TRAFFIC)),
                    Units.bytesPerS(in.text(Option.LOOPBACK_BANDWIDTH), false),
                    Units.seconds(in.text(Option.LOOPBACK_LATENCY)),
                    detachedBytes,
                    earlyBytes,
                    new Overheads(
                            OverheadTable.parse(in.text(Option.SEND_OVERHEAD)),
                            OverheadTable.parse(in.text(Option.IMMEDIATE_SEND_OVERHEAD)),
                            OverheadTable.parse(in.text(Option.RECEIVE_OVERHEAD))),
                    OverheadTable.sleepPs(Units.seconds(in.text(Option.TEST_DELAY))),
                    Time.round(Units.seconds(in.text(Option.PROBE_DELAY)) * Time.PS_PER_S),
                    OtherOptions.flag(in.text(Option.GROWING_DELAYS)));
        } catch (InputException e) {
            throw inForce(in.latest).error(e);
        }
    }

    /** Remembers the option that was read last, which is the one to blame. */
    private final class Reading {
        private Option latest = Option.MODEL;

        String text(Option option) {
            latest = option;
            return inForce(option).value();
        }
    }

    private void add(Given entry) {
        Option option = find(entry.name());
        try {
            if (option == Option.MODEL) {
                given.put(option, new Given(entry.name(), knownModel(entry.value()), entry.origin()));
            } else if (option != null) {
                given.put(option, entry);
            } else {
                OtherOptions.requireWithoutEffect(fold(entry.name()), entry.value());
                if (!withoutEffect.contains(entry.name())) {
                    withoutEffect.add(entry.name());
                }
            }
        } catch (InputException e) {
            throw entry.error(e);
        }
    }

    private Given inForce(Option option) {
        Given entry = given.get(option);
        return entry == null || isForOtherModel(option, entry)
                ? new Given(option.label(), option.defaultUnder(model()), option.label() + ": ")
                : entry;
    }

    /** In 3.x only the SMPI model reads its two tables. */
    private boolean isForOtherModel(Option option, Given entry) {
        return !model().equals("SMPI") && !fold(entry.name()).equals(fold(option.label()));
    }

    private String model() {
        Given model = given.get(Option.MODEL);
        return model == null ? MODELS.getFirst() : model.value();
    }

    private static String knownModel(String name) {
        String model = name.strip().transform(LetterCase.UPPER);
        if (!MODELS.contains(model)) {
            throw new InputException(
                    "expected SMPI, LV08 or CM02, but found '" + name + "'; no other model is supported");
        }
        return model;
    }

    private static @Nullable Option find(String name) {
        String folded = fold(name);
        for (Option option : Option.values()) {
            if (folded.equalsIgnoreCase(option.label()) || folded.equalsIgnoreCase(option.oldLabel())) {
                return option;
            }
        }
        return null;
    }

    private static String fold(String name) {
        return name.strip().transform(LetterCase.LOWER).replace('_', '-');
    }
}
