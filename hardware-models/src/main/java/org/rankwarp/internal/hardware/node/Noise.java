package org.rankwarp.internal.hardware.node;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernel.time.Time;

/**
 * The interruptions of an operating system, as a pure function of seed, rank and time. A rank's time is cut into
 * periods, shifted by a random phase, and each period holds one interruption at a random place. So all periods leave
 * the same time for work, and the end of any amount of it is found without stepping through them.
 */
public record Noise(long key, long periodPs, long lengthPs) {
    private static final long NOISE_STREAM = -0x6E6F697365L;
    private static final double LEAST_PER_S = 1e-5;
    private static final double MOST_PER_S = 1e9;
    private static final String[] RATE_UNITS = {"khz", "hz", "/s", ""};

    /** Null if there is no noise. */
    public static @Nullable Noise read(Setting noise, long seed) {
        noise.requireKnownKeys("rate", "length");
        if (noise.keys().isEmpty()) {
            return null;
        }
        double perS = perS(noise.get("rate"));
        long lengthPs = noise.get("length").timePs();
        if (perS == 0 || lengthPs == 0) {
            return null;
        }
        long periodPs = Math.round(Time.PS_PER_S / perS);
        if (lengthPs >= periodPs) {
            throw noise.get("length")
                    .error("interruptions of " + Quantities.formatTime(lengthPs) + " every "
                            + Quantities.formatTime(periodPs)
                            + " leave no time for work; lower the length or the rate");
        }
        return new Noise(CounterRandom.bits(seed, NOISE_STREAM, 0), periodPs, lengthPs);
    }

    private static double perS(Setting rate) {
        String text = rate.text().strip().transform(LetterCase.LOWER);
        String expected = "expected interruptions a second, such as 100Hz or 1kHz: 0, or from 0.00001 to 10^9;"
                + " but found '" + rate.text() + "'";
        int unit = 0;
        while (!text.endsWith(RATE_UNITS[unit])) {
            unit++;
        }
        double perS;
        try {
            String digits = text.substring(0, text.length() - RATE_UNITS[unit].length());
            perS = rate.withText(digits.strip()).number() * (unit == 0 ? 1000 : 1);
        } catch (InputException e) {
            throw rate.error(expected);
        }
        if (perS != 0 && !(perS >= LEAST_PER_S && perS <= MOST_PER_S)) {
            throw rate.error(expected);
        }
        return perS;
    }

    /** When work ends that is begun at that time. Work that is begun during an interruption waits for its end. */
    public long endPs(int rank, long startPs, long workPs) {
        if (workPs == 0) {
            return startPs;
        }
        long rankKey = CounterRandom.bits(key, rank);
        long phasePs = CounterRandom.below(rankKey, periodPs);
        long freePs = periodPs - lengthPs;
        long shiftedPs = Time.plus(startPs, phasePs);
        long period = shiftedPs / periodPs;
        long intoPs = shiftedPs - period * periodPs;
        long onsetPs = onsetPs(rankKey, period);
        // Counted from the start of the period, in time that is free of interruptions.
        long duePs = Time.plus(intoPs - Math.clamp(intoPs - onsetPs, 0, lengthPs), workPs);
        long interruptions = 0;
        if (duePs > freePs) {
            interruptions = (duePs - 1) / freePs;
            onsetPs = onsetPs(rankKey, period + interruptions);
        }
        interruptions += duePs - interruptions * freePs > onsetPs ? 1 : 0;
        long lostPs = interruptions > Time.NEVER / lengthPs ? Time.NEVER : interruptions * lengthPs;
        return Time.plus(startPs, Time.plus(duePs, lostPs) - intoPs);
    }

    private long onsetPs(long rankKey, long period) {
        return CounterRandom.below(CounterRandom.bits(rankKey, period), periodPs - lengthPs + 1);
    }
}
