package org.rankwarp.internal.mpi.attribute;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.error.MpiError;

/**
 * One rank's attributes on one object, whose handle the methods pass to the callbacks. It holds no table until a value
 * is set. Callbacks may call back into it; if one fails, its attribute stays.
 */
public final class AttributeSet {
    private @Nullable SequencedMap<Keyval, Object> values;

    public boolean isEmpty() {
        return values == null || values.isEmpty();
    }

    public @Nullable Object get(Keyval keyval) {
        return values == null ? null : values.get(keyval);
    }

    /** Deletes the old value first. */
    public void set(int object, Keyval keyval, Object value) {
        // Keeps a freed keyval's handle from being given out between the two steps.
        keyval.attributeCount++;
        try {
            delete(object, keyval);
            put(keyval, value);
        } finally {
            keyval.attributeCount--;
        }
    }

    /** Does nothing if there is no such attribute. */
    public void delete(int object, Keyval keyval) {
        SequencedMap<Keyval, Object> table = values;
        Object value = get(keyval);
        if (table != null && value != null) {
            keyval.onDelete.delete(object, keyval.handle, value);
            if (table.remove(keyval) != null) {
                keyval.attributeCount--;
            }
        }
    }

    /** Goes from the last that was set to the first, as MPI_Finalize must on MPI_COMM_SELF. */
    public void deleteAll(int object) {
        while (values != null && !values.isEmpty()) {
            delete(object, values.lastEntry().getKey());
        }
    }

    /** The attributes of a duplicate. If a callback fails, the values copied so far are deleted again. */
    public AttributeSet copy(int object, int duplicate) {
        AttributeSet copied = new AttributeSet();
        if (values == null) {
            return copied;
        }
        try {
            for (Keyval keyval : List.copyOf(values.keySet())) {
                Object value = get(keyval);
                Object inherited = value == null ? null : keyval.onCopy.copy(object, keyval.handle, value);
                if (inherited != null) {
                    copied.put(keyval, inherited);
                }
            }
        } catch (MpiError failure) {
            try {
                copied.deleteAll(duplicate);
            } catch (MpiError later) {
                failure.addSuppressed(later);
            }
            throw failure;
        }
        return copied;
    }

    private void put(Keyval keyval, Object value) {
        if (values == null) {
            values = new LinkedHashMap<>(4);
        }
        if (values.put(keyval, value) == null) {
            keyval.attributeCount++;
        }
    }
}
