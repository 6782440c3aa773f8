package org.rankwarp.internal.simulator.settings;

import java.util.List;
import java.util.Locale;
import org.rankwarp.internal.input.Setting;

/** Tells a name that this version lacks from one that is misspelt. */
final class Choices {
    private Choices() {}

    static String among(Setting setting, List<String> available, String... planned) {
        String name = setting.text().toLowerCase(Locale.ROOT);
        if (List.of(planned).contains(name)) {
            throw setting.error("'" + name + "' is not available in this version of rankwarp; expected one of "
                    + String.join(", ", available));
        }
        return setting.choice(available);
    }
}
