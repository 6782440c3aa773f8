package org.rankwarp.internal.mpi.collective;

/** The collectives that SimGrid runs by default. They send empty messages too, and their reductions take no time. */
final class SimGridSchedules {
    private static final long KIB = 1_024;
    private static final long PAIRWISE_ABOVE_ELEMENTS = 524_288;

    private SimGridSchedules() {}

    static Stage create(CollectiveRequest request) {
        int count = request.memberCount();
        int root = request.root();
        long sizeBytes = request.sizeBytes();
        return switch (request.operation()) {
            case BARRIER -> FlatSchedules.create(request, Algorithm.LINEAR);
            case BCAST -> Binomial.bcast(count, root, sizeBytes);
            case REDUCE -> Linear.collect(count, root, sizeBytes);
            case ALLREDUCE ->
                new Sequence(count, Linear.collect(count, 0, sizeBytes), Binomial.bcast(count, 0, sizeBytes));
            case GATHER, GATHERV -> Linear.gather(root, request.blocks(), false);
            case SCATTER, SCATTERV -> Linear.scatter(root, request.blocks(), false);
            case ALLGATHER, ALLGATHERV -> OneBatch.allgather(request.blocks());
            case ALLTOALL -> alltoall(request);
            case ALLTOALLV -> OneBatch.alltoallv(request.pairs());
            case REDUCE_SCATTER, REDUCE_SCATTER_BLOCK -> reduceScatter(request.blocks(), request.elementBytes());
            case SCAN, EXSCAN -> OneBatch.scan(count, sizeBytes);
        };
    }

    private static Stage alltoall(CollectiveRequest request) {
        int count = request.memberCount();
        long blockBytes = request.sizeBytes();
        if (prefersBruck(count, blockBytes)) {
            return Bruck.alltoall(count, blockBytes);
        }
        return prefersPairwise(count, blockBytes)
                ? Pairwise.alltoall(request.pairs(), false)
                : OneBatch.alltoall(request.pairs());
    }

    private static boolean prefersBruck(int count, long blockBytes) {
        if (count < 32) {
            return count >= 16 && blockBytes >= 4 && blockBytes < 512;
        }
        if (count < 64 || (count >= 512 && count < 2_048)) {
            return blockBytes < 512;
        }
        return blockBytes < (count < 4_096 ? KIB : 2 * KIB);
    }

    private static boolean prefersPairwise(int count, long blockBytes) {
        if (count == 2) {
            return blockBytes < 2
                    || (blockBytes >= 4 && blockBytes < 16)
                    || (blockBytes >= 64 && blockBytes < 256)
                    || (blockBytes >= 4 * KIB && blockBytes < 32 * KIB)
                    || blockBytes >= KIB * KIB;
        }
        if (count < 8) {
            return blockBytes >= 512 * KIB && blockBytes < KIB * KIB;
        }
        return count >= 64 && count < 1_024 && blockBytes >= (count >= 256 && count < 512 ? 32 : 256) * KIB;
    }

    private static Stage reduceScatter(BlockSizes blocks, int elementBytes) {
        int count = blocks.count();
        long totalBytes = blocks.totalBytes();
        if (totalBytes / count == blocks.largestBytes()) {
            return new Sequence(count, Linear.collect(count, 0, totalBytes), Linear.scatter(0, blocks, false));
        }
        return totalBytes > PAIRWISE_ABOVE_ELEMENTS * elementBytes
                ? Pairwise.exchangeBlocks(blocks)
                : new DoublingReduceScatter(blocks);
    }
}
