package org.rankwarp.internal.mpi.group;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** Collects members in order. The form of the group depends on them alone, not on the pieces that they came in. */
final class GroupBuilder {
    private static final int MOST_RUNS = 16;
    private static final int[] NO_TABLE = {};

    private final List<Run> closedRuns = new ArrayList<>();
    private int first;
    private int stride;
    private int count;

    private int[] table = NO_TABLE;
    private int tableSize;

    static MpiError repeatedRank() {
        return new MpiError(ErrorClass.RANK, "a rank is named twice");
    }

    void add(int process) {
        if (tableSize > 0) {
            append(process);
        } else if (count == 0) {
            first = process;
            stride = 1;
            count = 1;
        } else if (count == 1) {
            if (process == first) {
                throw repeatedRank();
            }
            stride = process - first;
            count = 2;
        } else if (process == first + (long) count * stride) {
            count++;
        } else {
            closeRun();
            if (closedRuns.size() == MOST_RUNS) {
                changeToTable();
            }
            add(process);
        }
    }

    /** Takes constant time while the group is runs. */
    void add(int firstProcess, int processStride, int processCount) {
        for (int i = 0; i < processCount; i++) {
            add(firstProcess + i * processStride);
            if (count > 1 && stride == processStride) {
                count += processCount - 1 - i;
                return;
            }
        }
    }

    /** For members that are known to differ. */
    Group build() {
        if (tableSize > 0) {
            return new TableGroup(Arrays.copyOf(table, tableSize));
        }
        if (count > 0) {
            closeRun();
        }
        return closedRuns.isEmpty() ? Group.empty() : new RunGroup(closedRuns);
    }

    Group buildDistinct() {
        Group group = build();
        if (group instanceof RunGroup runs && runs.repeatsAMember()) {
            throw repeatedRank();
        }
        return group;
    }

    private void closeRun() {
        closedRuns.add(new Run(first, stride, count));
        count = 0;
    }

    private void changeToTable() {
        for (Run run : closedRuns) {
            for (int i = 0; i < run.count(); i++) {
                append(run.at(i));
            }
        }
    }

    private void append(int process) {
        if (tableSize == table.length) {
            table = Arrays.copyOf(table, Math.max(4 * MOST_RUNS, Math.multiplyExact(tableSize, 2)));
        }
        table[tableSize++] = process;
    }
}
