package org.rankwarp.internal.mpi.info;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/**
 * What an info object holds: keys and values, both sensitive to case, in the order in which the keys were first set.
 * Immutable, so that a duplicate, or a communicator's hints, need no copy.
 */
public final class InfoEntries {
    /** MPI_MAX_INFO_KEY. */
    public static final int MAX_KEY_LENGTH = 255;

    /** MPI_MAX_INFO_VAL. */
    public static final int MAX_VALUE_LENGTH = 1024;

    public static final InfoEntries EMPTY = new InfoEntries(Map.of());

    private final Map<String, String> values;
    private final List<String> keys;

    private InfoEntries(Map<String, String> values) {
        this.values = values;
        this.keys = List.copyOf(values.keySet());
    }

    public int size() {
        return keys.size();
    }

    public List<String> keys() {
        return keys;
    }

    public String key(int index) {
        if (index < 0 || index >= size()) {
            throw new MpiError(ErrorClass.ARG, "there is no key " + index + " in an info object of " + size());
        }
        return keys.get(index);
    }

    /** The value, or null if the key is not set. */
    public @Nullable String get(@Nullable String key) {
        return values.get(checkedKey(key));
    }

    /** The same, cut to the room that the caller has. */
    public @Nullable String get(@Nullable String key, int maxLength) {
        if (maxLength < 0) {
            throw new MpiError(ErrorClass.ARG, "the length of a value cannot be " + maxLength);
        }
        String value = get(key);
        return value == null || value.length() <= maxLength ? value : value.substring(0, maxLength);
    }

    public InfoEntries with(@Nullable String key, @Nullable String value) {
        String checked = checkedKey(key);
        if (value == null || value.length() > MAX_VALUE_LENGTH) {
            throw new MpiError(
                    ErrorClass.INFO_VALUE,
                    "the value of '" + key + "' must be a text of at most " + MAX_VALUE_LENGTH + " characters");
        }
        Map<String, String> changed = new LinkedHashMap<>(values);
        changed.put(checked, value);
        return new InfoEntries(changed);
    }

    /** These entries, with the other's added or in their place. */
    public InfoEntries withAll(InfoEntries other) {
        if (size() == 0) {
            return other;
        }
        Map<String, String> changed = new LinkedHashMap<>(values);
        changed.putAll(other.values);
        return new InfoEntries(changed);
    }

    public InfoEntries without(@Nullable String key) {
        Map<String, String> changed = new LinkedHashMap<>(values);
        if (changed.remove(checkedKey(key)) == null) {
            throw new MpiError(ErrorClass.INFO_NOKEY, "the key '" + key + "' is not set");
        }
        return new InfoEntries(changed);
    }

    private static String checkedKey(@Nullable String key) {
        if (key == null || key.isEmpty() || key.length() > MAX_KEY_LENGTH) {
            throw new MpiError(ErrorClass.INFO_KEY, "a key must have 1 to " + MAX_KEY_LENGTH + " characters");
        }
        return key;
    }
}
