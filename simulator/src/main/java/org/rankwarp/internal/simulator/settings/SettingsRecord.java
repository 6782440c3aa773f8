package org.rankwarp.internal.simulator.settings;

import org.rankwarp.internal.input.Setting;

/** Gathers the settings that repeat a run from any folder: those given, with defaults filled in and paths absolute. */
public final class SettingsRecord {
    private Setting tree;

    public SettingsRecord(Setting given) {
        this.tree = given;
    }

    public void put(String dottedKey, String value) {
        tree = tree.overriddenBy(Setting.ofText(dottedKey, value, ""));
    }

    public void put(String dottedKey, long value) {
        put(dottedKey, Long.toString(value));
    }

    public void put(String dottedKey, Setting value) {
        tree = tree.overriddenBy(value.placedAt(dottedKey));
    }

    public Setting tree() {
        return tree;
    }
}
