package org.rankwarp.internal.workloads.goal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.placement.RankSlice;
import org.rankwarp.internal.input.InputException;

/**
 * Joins pieces in the order of the file, in whatever order they arrive, so that the schedule and the first mistake do
 * not depend on threads. Nothing is sized by the header's rank count until that many blocks were seen.
 */
final class ScheduleAssembler {
    /** What is kept of a piece. Its block lines count from {@code linesBefore}. */
    private record Joined(int[] ranks, long[] blockLines, long linesBefore, long[] entries) {}

    private final Path file;
    private final @Nullable RankSlice slice;
    private final Traffic passedOver = new Traffic();
    private final Map<Integer, Piece> waiting = new HashMap<>();
    private final List<Joined> joined = new ArrayList<>();
    private final BitSet ranksSeen = new BitSet();
    private final Map<RankProfile, Integer> profileNumbers = new HashMap<>();
    private final List<RankProfile> profiles = new ArrayList<>();
    private PeerColumn peers = new PeerColumn(1);
    private int rankCount;
    private long lineCount;
    private int repeatedElsewhere = -1;
    private volatile int nextPiece;
    private volatile @Nullable InputException failure;

    /** @param slice the ranks whose blocks are kept, or null for all */
    ScheduleAssembler(Path file, @Nullable RankSlice slice) {
        this.file = file;
        this.slice = slice;
    }

    /** A rank that is not kept and has two blocks, if that is the first mistake; else -1. */
    synchronized int repeatedElsewhere() {
        return repeatedElsewhere;
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** Whether the piece may still turn out to be part of the result. */
    boolean needs(int index) {
        return index >= nextPiece && !hasFailed();
    }

    synchronized void accept(int index, Piece piece) {
        if (!needs(index)) {
            return;
        }
        waiting.put(index, piece);
        try {
            for (Piece next = waiting.remove(nextPiece); next != null; next = waiting.remove(nextPiece)) {
                join(next);
                nextPiece = next.successor;
            }
        } catch (InputException e) {
            failure = e;
        }
    }

    synchronized GoalSchedule finish(String contentHash) {
        InputException first = failure;
        if (first != null) {
            throw first;
        }
        int missing = rankCount - ranksSeen.cardinality();
        if (missing > 0) {
            throw error(
                    lineCount,
                    "the file ends without a block for rank " + ranksSeen.nextClearBit(0)
                            + (missing > 1 ? " and " + (missing - 1) + " more" : "")
                            + "; expected one, even if empty, for each of its " + rankCount + " ranks");
        }
        long[] entries = new long[slice == null ? rankCount : slice.count()];
        for (Joined piece : joined) {
            for (int i = 0; i < piece.entries.length; i++) {
                entries[slice == null ? piece.ranks[i] : slice.indexOf(piece.ranks[i])] = piece.entries[i];
            }
        }
        return new GoalSchedule(entries, profiles.toArray(new RankProfile[0]), peers, contentHash, slice, passedOver);
    }

    private void join(Piece piece) {
        if (joined.isEmpty()) {
            rankCount = piece.rankCount;
            peers = new PeerColumn(rankCount);
        }
        Joined kept = keptOf(piece);
        long[] entries = kept.entries;
        joined.add(kept);
        passedOver.add(piece.passedOver);
        for (int i = 0; i < piece.blockCount; i++) {
            int rank = piece.ranks[i];
            if (ranksSeen.get(rank) && slice != null && !slice.holds(rank)) {
                repeatedElsewhere = rank;
                throw error(lineCount + piece.blockLines[i], "rank " + rank + " already has a block");
            }
            if (ranksSeen.get(rank)) {
                throw error(
                        lineCount + piece.blockLines[i],
                        "rank " + rank + " already has a block, at line " + firstLineOf(rank)
                                + "; expected one block for each rank");
            }
            ranksSeen.set(rank);
        }
        if (piece.problem != null) {
            throw error(lineCount + piece.problem.line(), String.valueOf(piece.problem.getMessage()));
        }
        lineCount += piece.lineCount;
        if (peers.size() + piece.peerCount >= GoalSchedule.OPERATION_LIMIT) {
            throw error(lineCount, "too many operations; expected fewer than " + GoalSchedule.OPERATION_LIMIT);
        }
        long firstOperation = peers.size();
        int number = 0;
        for (int i = 0; i < entries.length; i++) {
            RankProfile profile = piece.profiles.get(i);
            number = i > 0 && profile.equals(piece.profiles.get(i - 1)) ? number : numberOf(profile);
            entries[i] = GoalSchedule.entry(number, firstOperation);
            firstOperation += profile.shape.operationCount();
        }
        peers.append(piece.peers, piece.peerCount);
    }

    private Joined keptOf(Piece piece) {
        RankSlice own = slice;
        if (own == null) {
            return new Joined(piece.ranks, piece.blockLines, lineCount, new long[piece.blockCount]);
        }
        int[] blocks = IntStream.range(0, piece.blockCount)
                .filter(block -> own.holds(piece.ranks[block]))
                .toArray();
        return new Joined(
                Arrays.stream(blocks).map(block -> piece.ranks[block]).toArray(),
                Arrays.stream(blocks)
                        .mapToLong(block -> piece.blockLines[block])
                        .toArray(),
                lineCount,
                new long[blocks.length]);
    }

    private int numberOf(RankProfile profile) {
        Integer known = profileNumbers.putIfAbsent(profile, profiles.size());
        if (known != null) {
            return known;
        }
        profiles.add(profile);
        return profiles.size() - 1;
    }

    private long firstLineOf(int rank) {
        for (Joined piece : joined) {
            for (int i = 0; i < piece.entries.length; i++) {
                if (piece.ranks[i] == rank) {
                    return piece.linesBefore + piece.blockLines[i];
                }
            }
        }
        throw new IllegalStateException("rank " + rank + " was marked without a block");
    }

    private InputException error(long line, String problem) {
        return new InputException(file + ":" + line + ": " + problem);
    }
}
