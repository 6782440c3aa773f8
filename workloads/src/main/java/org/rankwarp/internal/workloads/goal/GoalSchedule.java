package org.rankwarp.internal.workloads.goal;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.placement.RankSlice;
import org.rankwarp.internal.mpi.program.GraphProgram;
import org.rankwarp.internal.mpi.program.GraphShape;

/**
 * A GOAL schedule in memory. A rank costs one long and its packed peers; the rest is shared where ranks agree.
 *
 * <pre>
 * entry of a rank:  | number of its profile: 30 bits | place of its first peer: 34 bits |
 * </pre>
 */
public final class GoalSchedule implements GraphProgram {
    private static final int PLACE_BITS = 34;

    static final long OPERATION_LIMIT = 1L << PLACE_BITS;

    private static final int PROFILE_BYTES = 36;
    private static final int SHAPE_HEADER_BYTES = 160;
    /** Kind, CPU, NIC, dependency count and two edge starts. */
    private static final int SHAPE_BYTES_PER_OPERATION = 3 + 3 * Integer.BYTES;

    private final long[] entries;
    private final RankProfile[] profiles;
    private final PeerColumn peers;
    private final String contentHash;
    private final @Nullable RankSlice slice;
    private final Traffic totals = new Traffic();
    private final long profileBytes;
    private final boolean waitsForStarts;

    /**
     * @param slice the ranks that have entries, or null for all
     * @param ofOthers the operations of the other ranks
     */
    GoalSchedule(
            long[] entries,
            RankProfile[] profiles,
            PeerColumn peers,
            String contentHash,
            @Nullable RankSlice slice,
            Traffic ofOthers) {
        this.slice = slice;
        totals.add(ofOthers);
        this.entries = entries;
        this.profiles = profiles;
        this.peers = peers;
        this.contentHash = contentHash;
        int[] ranksOfProfile = new int[profiles.length];
        for (long entry : entries) {
            ranksOfProfile[(int) (entry >>> PLACE_BITS)]++;
        }
        Set<Object> counted = Collections.newSetFromMap(new IdentityHashMap<>());
        long bytes = 0;
        boolean anyStartEdge = false;
        for (int i = 0; i < profiles.length; i++) {
            anyStartEdge |= profiles[i].shape.hasStartEdges();
            totals.add(profiles[i], ranksOfProfile[i]);
            bytes += bytesOf(profiles[i], counted);
        }
        profileBytes = bytes;
        waitsForStarts = anyStartEdge;
    }

    static long entry(int profile, long firstPeer) {
        return ((long) profile << PLACE_BITS) | firstPeer;
    }

    /** About the heap that this schedule occupies. */
    public long heldBytes() {
        return (long) Long.BYTES * entries.length + peers.heldBytes() + profileBytes;
    }

    /** The SHA-256 of the file as it is stored, as {@code sha256:hex}. */
    public String contentHash() {
        return contentHash;
    }

    @Override
    public int rankCount() {
        return slice == null ? entries.length : slice.placement().rankCount();
    }

    @Override
    public long messageCount() {
        return totals.sends;
    }

    @Override
    public long peakMessageCount() {
        return totals.sendsAtOnce;
    }

    @Override
    public long largestMessageBytes() {
        return totals.largestSendBytes;
    }

    @Override
    public int cpuCount() {
        return totals.largestCpu + 1;
    }

    @Override
    public int nicCount() {
        return totals.largestNic + 1;
    }

    @Override
    public long operationCount() {
        return totals.operations;
    }

    @Override
    public boolean waitsForStarts() {
        return waitsForStarts;
    }

    @Override
    public GraphShape shape(int rank) {
        return profile(rank).shape;
    }

    @Override
    public int peer(int rank, int operation) {
        return peers.get((entryOf(rank) & (OPERATION_LIMIT - 1)) + operation);
    }

    @Override
    public int tag(int rank, int operation) {
        return (int) profile(rank).tags.get(operation);
    }

    @Override
    public long amount(int rank, int operation) {
        return profile(rank).amounts.get(operation);
    }

    private RankProfile profile(int rank) {
        return profiles[(int) (entryOf(rank) >>> PLACE_BITS)];
    }

    private long entryOf(int rank) {
        return entries[slice == null ? rank : slice.indexOf(rank)];
    }

    private static long bytesOf(RankProfile profile, Set<Object> counted) {
        long bytes = PROFILE_BYTES;
        bytes += counted.add(profile.tags) ? profile.tags.heldBytes() : 0;
        bytes += counted.add(profile.amounts) ? profile.amounts.heldBytes() : 0;
        if (counted.add(profile.shape)) {
            int operations = profile.shape.operationCount();
            long edges = operations == 0 ? 0 : profile.shape.edgeLimit(operations - 1);
            bytes += SHAPE_HEADER_BYTES + (long) operations * SHAPE_BYTES_PER_OPERATION + edges * Integer.BYTES;
        }
        return bytes;
    }
}
