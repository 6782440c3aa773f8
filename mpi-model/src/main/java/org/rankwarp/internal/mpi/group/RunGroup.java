package org.rankwarp.internal.mpi.group;

import java.util.Arrays;
import java.util.List;

/** A group that is a few arithmetic progressions, each as long as it can be, so that equal groups have equal runs. */
final class RunGroup extends Group {
    static final RunGroup NO_MEMBERS = new RunGroup(List.of());

    private final Run[] runs;
    private final int size;

    RunGroup(List<Run> runs) {
        this.runs = runs.toArray(new Run[0]);
        int total = 0;
        for (Run run : this.runs) {
            total = Math.addExact(total, run.count());
        }
        this.size = total;
    }

    List<Run> runs() {
        return Arrays.asList(runs);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int member(int rank) {
        int index = rank;
        for (Run run : runs) {
            if (index < run.count()) {
                return run.at(index);
            }
            index -= run.count();
        }
        throw new IndexOutOfBoundsException(rank);
    }

    @Override
    public int rankOf(int process) {
        int firstRank = 0;
        for (Run run : runs) {
            int index = run.indexOf(process);
            if (index >= 0) {
                return firstRank + index;
            }
            firstRank += run.count();
        }
        return UNDEFINED;
    }

    @Override
    void select(int firstRank, int rankStride, int count, GroupBuilder into) {
        int done = 0;
        while (done < count) {
            int index = firstRank + done * rankStride;
            int which = 0;
            while (index >= runs[which].count()) {
                index -= runs[which++].count();
            }
            Run run = runs[which];
            int stepsInRun = rankStride > 0 ? (run.count() - 1 - index) / rankStride : -(index / rankStride);
            int taken = Math.min(count - done, stepsInRun + 1);
            into.add(run.at(index), run.stride() * rankStride, taken);
            done += taken;
        }
    }

    boolean repeatsAMember() {
        for (int i = 0; i < runs.length; i++) {
            for (int j = 0; j < i; j++) {
                if (runs[i].indicesSharedWith(runs[j]) != null) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RunGroup group && Arrays.equals(runs, group.runs);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(runs);
    }
}
