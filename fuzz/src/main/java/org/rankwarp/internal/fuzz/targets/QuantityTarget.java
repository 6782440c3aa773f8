package org.rankwarp.internal.fuzz.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;

/** Reads a text as each kind of quantity, against the manual's table of units in exact arithmetic. */
final class QuantityTarget implements Target {
    private static final Pattern PARTS =
            Pattern.compile("(?s)([-+]?(?:\\d+\\^\\+?\\d+|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?))(.*)");
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}(,\\d{3}){1,6}");

    /** Within these a number is short of all limits on its spelling. */
    private static final Pattern MODEST = Pattern.compile("\\d{1,30}(\\.\\d{1,30})?(e-?\\d)?\\D*");

    private enum Kind {
        COUNT(setting -> setting.count(Long.MIN_VALUE, Long.MAX_VALUE)),
        NUMBER(Setting::number),
        SIZE(Setting::bytes),
        TIME(Setting::timePs),
        BANDWIDTH(Setting::bytesPerS),
        SPEED(Setting::flopsPerS);

        @SuppressWarnings("ImmutableEnumChecker") // They are pure functions.
        final Function<Setting, Number> reader;

        Kind(Function<Setting, Number> reader) {
            this.reader = reader;
        }
    }

    /** Spelt as in the manual, so these must be accepted. */
    private final Map<String, BigDecimal> units = new HashMap<>();

    /** In lower case. These may be accepted, and then have this value. */
    private final Map<String, BigDecimal> looseUnits = new HashMap<>();

    QuantityTarget() {
        Map<String, Long> times = Map.of("ps", 1L, "ns", 1000L, "us", 1_000_000L, "ms", 1_000_000_000L);
        times.forEach((unit, ps) -> add(Kind.TIME, BigDecimal.valueOf(ps), unit));
        add(Kind.TIME, new BigDecimal("1e6"), "\u00b5s", "\u03bcs");
        add(Kind.TIME, new BigDecimal("1e12"), "s", "sec");
        add(Kind.TIME, new BigDecimal("60e12"), "min");
        add(Kind.TIME, new BigDecimal("3600e12"), "h");
        addWithPrefix("", BigDecimal.ONE);
        for (int power = 1; power <= 6; power++) {
            addWithPrefix(
                    "kMGTPE".substring(power - 1, power),
                    BigDecimal.valueOf(1000).pow(power));
            addWithPrefix(
                    "KMGTPE".charAt(power - 1) + "i", BigDecimal.valueOf(1024).pow(power));
        }
    }

    private void addWithPrefix(String prefix, BigDecimal factor) {
        add(Kind.SIZE, factor, prefix + "B", prefix + "byte", prefix + "bytes");
        add(Kind.SPEED, factor, prefix + "flops", prefix + "flop/s", prefix + "flops/s", prefix + "f");
        add(Kind.BANDWIDTH, factor, prefix + "B/s", prefix + "Bps", prefix + "byte/s", prefix + "bytes/s");
        BigDecimal bit = factor.divide(BigDecimal.valueOf(8));
        add(Kind.BANDWIDTH, bit, prefix + "b/s", prefix + "bps", prefix + "bit/s", prefix + "bits/s");
    }

    private void add(Kind kind, BigDecimal factor, String... names) {
        for (String name : names) {
            units.put(kind + name, factor);
            looseUnits.put(kind + loosely(kind, name), factor);
        }
    }

    /** Letter case counts only where it tells bits from bytes. */
    private static String loosely(Kind kind, String unit) {
        boolean isBytes = kind == Kind.BANDWIDTH && unit.matches(".*B[/pP][sS]");
        return unit.toLowerCase(Locale.ROOT) + (isBytes ? "!" : "");
    }

    @Override
    public List<byte[]> seeds() {
        return Disk.shortSeeds("quantity");
    }

    @Override
    public void read(byte[] input) {
        String text = new String(input, UTF_8);
        Setting setting = Setting.ofText("quantity", text, "--set").get("quantity");
        List<InputException> refusals = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            try {
                Number found = kind.reader.apply(setting);
                if (!Double.isFinite(found.doubleValue())) {
                    throw new Fault("an infinite " + kind + " is accepted");
                }
                Fault.unlessEqual("the value of a " + kind, expected(kind, text, false), Optional.of(found));
            } catch (InputException refusal) {
                if (MODEST.matcher(text).matches()) {
                    Fault.unlessEqual("a " + kind + " is refused", expected(kind, text, true), Optional.empty());
                }
                refusals.add(refusal);
            }
        }
        if (refusals.size() == Kind.values().length) {
            throw refusals.get(input.length % refusals.size());
        }
    }

    @Override
    public boolean namesItsPlace(String message, byte[] input) {
        return message.startsWith("--set: quantity: ");
    }

    private Optional<Number> expected(Kind kind, String text, boolean strictly) {
        String clean = text.strip();
        clean = kind == Kind.COUNT && GROUPED.matcher(clean).matches() ? clean.replace(",", "") : clean;
        Matcher parts = PARTS.matcher(strictly ? clean : clean.replace("_", ""));
        if (!parts.matches()) {
            return Optional.empty();
        }
        String[] power = parts.group(1).split("\\^", -1);
        BigDecimal amount = new BigDecimal(power[0]).pow(power.length == 1 ? 1 : Integer.parseInt(power[1]));
        String unit = parts.group(2).strip();
        boolean isPlain = kind == Kind.COUNT || kind == Kind.NUMBER;
        BigDecimal factor = strictly ? units.get(kind + unit) : looseUnits.get(kind + loosely(kind, unit));
        factor = unit.isEmpty() && (isPlain || amount.signum() == 0) ? BigDecimal.ONE : factor;
        if (factor == null || (!isPlain && amount.signum() < 0)) {
            return Optional.empty();
        }
        BigDecimal value = amount.multiply(factor);
        if (kind == Kind.NUMBER || kind == Kind.BANDWIDTH || kind == Kind.SPEED) {
            return Optional.of(value.doubleValue());
        }
        try {
            return Optional.of(value.longValueExact());
        } catch (ArithmeticException notWhole) {
            return Optional.empty();
        }
    }
}
