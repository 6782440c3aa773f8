package org.rankwarp.internal.mpi.call.communicators;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.collective.Algorithm;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.group.GroupSplit;
import org.rankwarp.internal.mpi.topology.ProcessTopology;

/** MPI_Comm_split. As in MPICH, all learn all colours and keys, but always in logarithmically many rounds. */
public class Splitting extends Construction {
    private final int[] colours;
    private final int[] keys;

    protected Splitting(Site site) {
        super(site, site.plan(Operation.ALLGATHER, Algorithm.BRUCK, 2L * Integer.BYTES));
        colours = new int[site.memberCount()];
        keys = new int[site.memberCount()];
    }

    static Splitting join(MpiRank caller, Communicator parent, int colour, int key) {
        GroupSplit.checkedColour(colour);
        Splitting splitting = join(caller, parent, Splitting.class, Splitting::new);
        splitting.enter(parent.member(), colour, key);
        return splitting;
    }

    public final void enter(int member, int colour, int key) {
        colours[member] = colour;
        keys[member] = key;
    }

    /** The topology of every part. */
    protected @Nullable ProcessTopology topology() {
        return null;
    }

    @Override
    protected final IntFunction<@Nullable SharedCommunicator> build() {
        Group first = site.parent().group();
        Group second = site.parent().remoteGroup();
        GroupSplit split = new GroupSplit(first, colours, keys);
        if (second != null) {
            return pair(split, second, first.size());
        }
        ProcessTopology topology = topology();
        SharedCommunicator[] parts = new SharedCommunicator[split.partCount()];
        Arrays.setAll(
                parts,
                part -> site.library().newCommunicator(split.part(part), null).withTopology(topology));
        return member -> partOrNull(parts, split.partOf(member));
    }

    /** On an intercommunicator, a colour that only one side has gives nothing. */
    private IntFunction<@Nullable SharedCommunicator> pair(GroupSplit split, Group second, int firstSize) {
        GroupSplit other = new GroupSplit(
                second,
                Arrays.copyOfRange(colours, firstSize, colours.length),
                Arrays.copyOfRange(keys, firstSize, keys.length));
        SharedCommunicator[] parts = new SharedCommunicator[split.partCount()];
        for (int part = 0; part < parts.length; part++) {
            int partner = other.partWithColour(split.colourOf(part));
            if (partner != Group.UNDEFINED) {
                parts[part] = site.library().newCommunicator(split.part(part), other.part(partner));
            }
        }
        return member -> partOrNull(parts, split.partWithColour(colours[member]));
    }

    private static @Nullable SharedCommunicator partOrNull(SharedCommunicator[] parts, int part) {
        return part == Group.UNDEFINED ? null : parts[part];
    }
}
