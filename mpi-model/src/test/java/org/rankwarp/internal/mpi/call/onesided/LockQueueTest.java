package org.rankwarp.internal.mpi.call.onesided;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LockQueueTest {
    private final LockQueue lock = new LockQueue();
    private final List<Integer> granted = new ArrayList<>();

    private void request(int origin, LockQueue.Kind kind) {
        lock.request(origin, kind);
        lock.whenAdmitted(origin, () -> granted.add(origin));
    }

    @Test
    void onlyLockAllPassesAWaitingExclusiveClaim() {
        request(0, LockQueue.Kind.SHARED);
        request(1, LockQueue.Kind.EXCLUSIVE);
        request(2, LockQueue.Kind.SHARED);
        request(3, LockQueue.Kind.ALL);
        assertThat(granted).containsExactly(0, 3);
        lock.release();
        assertThat(granted).containsExactly(0, 3);
        lock.release();
        request(4, LockQueue.Kind.EXCLUSIVE);
        request(5, LockQueue.Kind.ALL);
        assertThat(granted).containsExactly(0, 3, 1);
        lock.release();
        assertThat(granted).containsExactly(0, 3, 1, 2, 5);
    }
}
