package org.rankwarp.internal.mpi.collective;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.rankwarp.internal.hardware.placement.Placement;

/** Placements and block sizes for tests. */
final class Layouts {
    private Layouts() {}

    static Placement block(int rankCount, int ranksPerHost) {
        return new Block(rankCount, Math.min(rankCount, ranksPerHost));
    }

    /** Hosts of uneven sizes, with ranks in no order. */
    static Placement random(int rankCount, int hostCount, Random random) {
        List<Integer> hosts = new ArrayList<>();
        for (int rank = 0; rank < rankCount; rank++) {
            hosts.add(rank < hostCount ? rank : random.nextInt(hostCount));
        }
        Collections.shuffle(hosts, random);
        List<Integer> ranks = IntStream.range(0, rankCount)
                .boxed()
                .sorted(Comparator.comparing(hosts::get))
                .toList();
        return new Listed(rankCount, hostCount, hosts, ranks);
    }

    /** About a quarter of them are empty. */
    static BlockSizes randomBlocks(int count, Random random) {
        List<Long> sums = new ArrayList<>(List.of(0L));
        for (int block = 0; block < count; block++) {
            sums.add(sums.getLast() + (random.nextInt(4) == 0 ? 0 : random.nextInt(1000)));
        }
        return new Summed(count, sums);
    }

    /** A member's block for another is the product of their own, and so often empty. */
    static PairSizes products(BlockSizes blocks) {
        return new Products(blocks.count(), blocks);
    }

    private record Block(int rankCount, int mostRanksPerHost) implements Placement {
        @Override
        public int hostCount() {
            return Math.ceilDiv(rankCount, mostRanksPerHost);
        }

        @Override
        public int hostOf(int rank) {
            return rank / mostRanksPerHost;
        }

        @Override
        public int slotOf(int rank) {
            return rank;
        }

        @Override
        public int rankInSlot(int slot) {
            return slot;
        }

        @Override
        public int firstSlotOf(int host) {
            return (int) Math.min(rankCount, (long) host * mostRanksPerHost);
        }

        @Override
        public int nodeOf(int host) {
            return host;
        }
    }

    private record Listed(int rankCount, int hostCount, List<Integer> hosts, List<Integer> ranks) implements Placement {
        @Override
        public int mostRanksPerHost() {
            return IntStream.range(0, hostCount)
                    .map(host -> Collections.frequency(hosts, host))
                    .max()
                    .orElseThrow();
        }

        @Override
        public int hostOf(int rank) {
            return hosts.get(rank);
        }

        @Override
        public int slotOf(int rank) {
            return ranks.indexOf(rank);
        }

        @Override
        public int rankInSlot(int slot) {
            return ranks.get(slot);
        }

        @Override
        public int firstSlotOf(int host) {
            return host == hostCount ? rankCount : slotOf(hosts.indexOf(host));
        }

        @Override
        public int nodeOf(int host) {
            return host;
        }
    }

    private record Summed(int count, List<Long> sums) implements BlockSizes {
        @Override
        public long bytesBefore(int block) {
            return sums.get(block);
        }

        @Override
        public long largestBytes() {
            return IntStream.range(0, count).mapToLong(this::bytesOf).max().orElseThrow();
        }

        @Override
        public int nonEmptyCount() {
            return (int) IntStream.range(0, count)
                    .filter(block -> bytesOf(block) > 0)
                    .count();
        }
    }

    private record Products(int memberCount, BlockSizes blocks) implements PairSizes {
        @Override
        public long bytes(int source, int destination) {
            return blocks.bytesOf(source) * (blocks.bytesOf(destination) / 2 + blocks.bytesOf(destination) % 2);
        }

        @Override
        public long largestBytes() {
            return blocks.largestBytes() * blocks.largestBytes();
        }

        @Override
        public long nonEmptyCount() {
            return blocks.nonEmptyCount() * (blocks.nonEmptyCount() - 1L);
        }
    }
}
