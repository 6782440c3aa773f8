package org.rankwarp.internal.simulator.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernels.Backend;
import org.rankwarp.internal.kernels.Kernels;
import org.rankwarp.internal.kernels.device.DeviceOptions;

/**
 * The settings {@code backend} and {@code device}.
 *
 * @param named null for {@code auto}
 */
public record BackendChoice(@Nullable Backend named, DeviceOptions device) {
    static final String AUTO = "auto";
    private static final long LEAST_MEMORY_BYTES = 1 << 16;

    static BackendChoice read(Setting run) {
        List<String> names = new ArrayList<>(List.of(AUTO));
        for (Backend backend : Backend.values()) {
            names.add(backend.label());
        }
        Setting setting = run.get("backend");
        String name = setting.orElse(AUTO).choice(names);
        DeviceOptions device = device(run.get("device"));
        if (name.equals(AUTO)) {
            return new BackendChoice(null, device);
        }
        Backend named = Backend.valueOf(name.transform(LetterCase.UPPER));
        Optional<String> reason = named.hasDevices() ? named.driver().whyUnavailable(device) : named.whyUnavailable();
        if (reason.isPresent()) {
            throw setting.error("the " + name + " back end is unavailable: " + reason.get());
        }
        return new BackendChoice(named, device);
    }

    public String label() {
        return named == null ? AUTO : named.label();
    }

    /** For one run, which closes them. */
    public Kernels open() {
        return named == null ? Kernels.automatic(device) : Kernels.on(named, device);
    }

    boolean mayUseDevice() {
        return named == null || named.hasDevices();
    }

    private static DeviceOptions device(Setting device) {
        device.requireKnownKeys("number", "memory");
        Setting number = device.get("number");
        Setting memory = device.get("memory");
        long memoryBytes = memory.isPresent() ? memory.bytes() : Long.MAX_VALUE;
        if (memoryBytes < LEAST_MEMORY_BYTES) {
            throw memory.error("expected a size of at least 64KiB, such as 4GiB, but found '" + memory.text() + "'");
        }
        return new DeviceOptions(
                number.isPresent() ? (int) number.count(0, Integer.MAX_VALUE) : DeviceOptions.BEST, memoryBytes);
    }
}
