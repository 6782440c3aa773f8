package org.rankwarp.internal.mpi.collective;

/** The single steps that join the scans inside hosts to the scan among their leaders. */
final class ScanLinks extends Stage {
    private final Kind kind;
    private final long sizeBytes;

    private ScanLinks(Kind kind, int count, long sizeBytes) {
        super(count);
        this.kind = kind;
        this.sizeBytes = sizeBytes;
    }

    /** A host's last member has the host's sum, which its leader needs. */
    static Stage lastToFirst(int count, long sizeBytes) {
        return count == 1 ? new Sequence(count) : new ScanLinks(Kind.LAST_TO_FIRST, count, sizeBytes);
    }

    /** A leader's inclusive prefix is what the next host lacks. */
    static Stage eachToNext(int count, long sizeBytes) {
        return new ScanLinks(Kind.EACH_TO_NEXT, count, sizeBytes);
    }

    static Stage addPrefix(int count, long sizeBytes) {
        return new ScanLinks(Kind.ADD_PREFIX, count, sizeBytes);
    }

    @Override
    public int stepCount(int member) {
        return kind == Kind.LAST_TO_FIRST && member > 0 && member < count - 1 ? 0 : 1;
    }

    @Override
    void describe(int member, int index, Group group, int base, ScheduleStep step) {
        if (kind == Kind.ADD_PREFIX) {
            step.reduce(sizeBytes);
        } else if (kind == Kind.EACH_TO_NEXT) {
            if (member < count - 1) {
                step.send(group.member(base, member + 1), sizeBytes);
            }
            if (member > 0) {
                step.receive(group.member(base, member - 1), sizeBytes);
            }
        } else if (member == 0) {
            step.receive(group.member(base, count - 1), sizeBytes);
        } else {
            step.send(group.member(base, 0), sizeBytes);
        }
    }

    @Override
    public long messageCount() {
        return switch (kind) {
            case LAST_TO_FIRST -> 1;
            case EACH_TO_NEXT -> count - 1L;
            case ADD_PREFIX -> 0;
        };
    }

    @Override
    long largestBytes() {
        return sizeBytes;
    }

    private enum Kind {
        LAST_TO_FIRST,
        EACH_TO_NEXT,
        ADD_PREFIX
    }
}
