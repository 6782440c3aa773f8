package org.rankwarp.internal.mpi.tool.check;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.rankwarp.internal.mpi.process.Slots;

/** Remembers which call gave a rank each of its handles. */
final class Leaks {
    private final Map<Integer, Made> byHandle = new HashMap<>(2);

    private record Made(Object object, Origin origin) {}

    /** A number that a call returned is a new handle if it stands for an object that was not there before. */
    void note(Slots<Object> handles, int number, Supplier<Origin> origin) {
        Object object = handles.find(number);
        if (object != null && !isKnown(handles, number)) {
            byHandle.put(number, new Made(object, origin.get()));
        }
    }

    /** Groups are shared, so the same object can come back under a freed number. */
    void forgetIfFreed(Slots<Object> handles, int number) {
        if (!isKnown(handles, number)) {
            byHandle.remove(number);
        }
    }

    void report(Slots<Object> handles, Findings findings) {
        byHandle.forEach((number, made) -> {
            if (isKnown(handles, number)) {
                findings.add(Fault.NEVER_FREED, made.origin, "the handle from this call was never freed or completed");
            }
        });
        byHandle.clear();
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isKnown(Slots<Object> handles, int number) {
        Made made = byHandle.get(number);
        return made != null && made.object == handles.find(number);
    }
}
