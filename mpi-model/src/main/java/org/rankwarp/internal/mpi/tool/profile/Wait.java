package org.rankwarp.internal.mpi.tool.profile;

/** A call that waited. Its late share lasts until the latest of its peers began, in whatever order they tell it. */
final class Wait {
    private final Account account;
    private final long endPs;
    private long lateUntilPs;

    Wait(Account account, long startPs, long endPs) {
        this.account = account;
        this.endPs = endPs;
        this.lateUntilPs = startPs;
    }

    long endPs() {
        return endPs;
    }

    synchronized void peerBeganAt(long timePs) {
        long untilPs = Math.min(timePs, endPs);
        if (untilPs > lateUntilPs) {
            account.addLate(untilPs - lateUntilPs);
            lateUntilPs = untilPs;
        }
    }
}
