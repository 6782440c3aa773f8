package org.rankwarp.internal.mpi.call.onesided;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.group.Group;

/** Which epochs one rank has open on a window, and so which calls it may make. */
final class Epochs {
    private final Group members;

    /** The targets of passive epochs. True where the target holds a lock for this rank. */
    private final Map<Integer, Boolean> locked = new TreeMap<>();

    private Mode mode = Mode.NONE;
    private Group started = Group.empty();
    private @Nullable Group posted;

    private enum Mode {
        NONE,
        /** A fence only opens an epoch if an access follows. */
        AFTER_FENCE,
        FENCE,
        START,
        LOCK,
        LOCK_ALL,
        LOCK_ALL_UNCHECKED
    }

    Epochs(Group members) {
        this.members = members;
    }

    /** Returns whether the access must take the lock of an MPI_Win_lock_all. The target may be MPI_PROC_NULL. */
    boolean admitAccess(int target) {
        require(
                switch (mode) {
                    case NONE -> false;
                    case START -> target < 0 || started.contains(members.member(target));
                    case LOCK -> target < 0 || locked.containsKey(target);
                    default -> true;
                },
                "no epoch is open for this target: call fence, start, lock or lock_all first");
        if (mode == Mode.AFTER_FENCE) {
            mode = Mode.FENCE;
        }
        return mode == Mode.LOCK_ALL && target >= 0 && locked.put(target, true) == null;
    }

    void fence(boolean noneBefore, boolean noneAfter) {
        require((isIdle() || mode == Mode.FENCE) && posted == null, "an epoch of another kind is open");
        require(!noneBefore || mode != Mode.FENCE, "MPI_MODE_NOPRECEDE is asserted, but accesses precede the fence");
        mode = noneAfter ? Mode.NONE : Mode.AFTER_FENCE;
    }

    void start(Group targets) {
        requireIdle();
        mode = Mode.START;
        started = targets;
    }

    Group complete() {
        require(mode == Mode.START, "MPI_Win_start has not been called");
        mode = Mode.NONE;
        return started;
    }

    void post(Group origins) {
        require(posted == null && mode != Mode.FENCE, "the window is exposed already");
        posted = origins;
    }

    Group posted() {
        require(posted != null, "MPI_Win_post has not been called");
        return Objects.requireNonNull(posted);
    }

    void endExposure() {
        posted = null;
    }

    void lock(int target, boolean checked) {
        if (mode != Mode.LOCK) {
            requireIdle();
        }
        require(locked.putIfAbsent(target, checked) == null, "this rank has locked the target already");
        mode = Mode.LOCK;
    }

    /** Returns whether the target holds a lock. */
    boolean unlock(int target) {
        require(mode == Mode.LOCK && locked.containsKey(target), "MPI_Win_lock has not locked the target");
        boolean held = Boolean.TRUE.equals(locked.remove(target));
        mode = locked.isEmpty() ? Mode.NONE : Mode.LOCK;
        return held;
    }

    void lockAll(int self, boolean checked) {
        requireIdle();
        mode = checked ? Mode.LOCK_ALL : Mode.LOCK_ALL_UNCHECKED;
        if (checked) {
            locked.put(self, true);
        }
    }

    /** Returns the targets that hold a lock. */
    List<Integer> unlockAll() {
        require(locksAll(), "MPI_Win_lock_all has not been called");
        List<Integer> targets = List.copyOf(locked.keySet());
        locked.clear();
        mode = Mode.NONE;
        return targets;
    }

    /** A negative target stands for any. */
    void requirePassive(int target) {
        require(
                locksAll() || (mode == Mode.LOCK && (target < 0 || locked.containsKey(target))),
                "this call needs an epoch of lock or lock_all");
    }

    void requireAllClosed() {
        require(isIdle() && posted == null, "an epoch is still open");
    }

    private void requireIdle() {
        require(isIdle(), "another access epoch is open");
    }

    private boolean isIdle() {
        return mode == Mode.NONE || mode == Mode.AFTER_FENCE;
    }

    private boolean locksAll() {
        return mode == Mode.LOCK_ALL || mode == Mode.LOCK_ALL_UNCHECKED;
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new MpiError(ErrorClass.RMA_SYNC, otherwise);
        }
    }
}
