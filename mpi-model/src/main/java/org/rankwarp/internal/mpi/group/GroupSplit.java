package org.rankwarp.internal.mpi.group;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;

/** The parts into which MPI_Comm_split divides a group, in ascending order of colour. Immutable. */
public final class GroupSplit {
    private final List<Group> parts = new ArrayList<>();
    private final int[] partOfRank;
    private final int[] colourOfPart;

    /** Both arrays are by rank in the parent, and neither is kept. A part is ordered by key, then by that rank. */
    public GroupSplit(Group parent, int[] colours, int[] keys) {
        partOfRank = new int[parent.size()];
        Arrays.fill(partOfRank, Group.UNDEFINED);
        long[] order = new long[parent.size()];
        int joining = 0;
        for (int rank = 0; rank < parent.size(); rank++) {
            if (checkedColour(colours[rank]) != Group.UNDEFINED) {
                order[joining++] = sortable(colours[rank], rank);
            }
        }
        Arrays.sort(order, 0, joining);
        int[] partColours = new int[joining];
        int start = 0;
        while (start < joining) {
            int colour = colours[(int) order[start]];
            int end = start;
            for (; end < joining && colours[(int) order[end]] == colour; end++) {
                int rank = (int) order[end];
                order[end] = sortable(keys[rank], rank);
                partOfRank[rank] = parts.size();
            }
            Arrays.sort(order, start, end);
            GroupBuilder builder = new GroupBuilder();
            for (int i = start; i < end; i++) {
                builder.add(parent.member((int) order[i]));
            }
            partColours[parts.size()] = colour;
            parts.add(builder.build());
            start = end;
        }
        colourOfPart = Arrays.copyOf(partColours, parts.size());
    }

    /** For a rank to check its own colour before it contributes it. */
    public static int checkedColour(int colour) {
        if (colour < 0 && colour != Group.UNDEFINED) {
            throw new MpiError(ErrorClass.ARG, "the colour " + colour + " is negative and not MPI_UNDEFINED");
        }
        return colour;
    }

    public int partCount() {
        return parts.size();
    }

    public Group part(int index) {
        return parts.get(index);
    }

    public int colourOf(int part) {
        return colourOfPart[part];
    }

    /** The index of the part that a rank of the parent joins, or {@link Group#UNDEFINED}. */
    public int partOf(int rank) {
        return partOfRank[rank];
    }

    /** The index of a colour's part, or {@link Group#UNDEFINED}. */
    public int partWithColour(int colour) {
        int part = Arrays.binarySearch(colourOfPart, colour);
        return part < 0 ? Group.UNDEFINED : part;
    }

    private static long sortable(int value, int rank) {
        return (long) value << Integer.SIZE | rank;
    }
}
