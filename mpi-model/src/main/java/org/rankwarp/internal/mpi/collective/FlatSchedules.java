package org.rankwarp.internal.mpi.collective;

/** Makes the schedules that take no notice of where the members are. */
final class FlatSchedules {
    private FlatSchedules() {}

    /** With the algorithm that MPICH would take. */
    static Stage create(CollectiveRequest request) {
        return create(request, MpichRules.choose(request));
    }

    static Stage create(CollectiveRequest request, Algorithm algorithm) {
        if (algorithm == Algorithm.SIMGRID) {
            return SimGridSchedules.create(request);
        }
        int count = request.memberCount();
        long sizeBytes = request.sizeBytes();
        return switch (request.operation()) {
            case BARRIER -> barrier(algorithm, count, sizeBytes);
            case BCAST -> bcast(algorithm, count, request.root(), sizeBytes);
            case REDUCE -> reduce(algorithm, count, request.root(), sizeBytes);
            case ALLREDUCE -> allreduce(algorithm, count, sizeBytes);
            case GATHER, GATHERV -> gather(algorithm, request);
            case SCATTER, SCATTERV -> scatter(algorithm, request);
            case ALLGATHER, ALLGATHERV -> allgather(algorithm, request.blocks());
            case ALLTOALL, ALLTOALLV -> alltoall(algorithm, request);
            case REDUCE_SCATTER, REDUCE_SCATTER_BLOCK -> reduceScatter(algorithm, request.blocks());
            case SCAN, EXSCAN -> scan(algorithm, count, sizeBytes, request.operation() == Operation.SCAN);
        };
    }

    private static Stage barrier(Algorithm algorithm, int count, long sizeBytes) {
        return switch (algorithm) {
            case DISSEMINATION -> new Dissemination(count, sizeBytes);
            case RECURSIVE_DOUBLING -> RecursiveDoubling.barrier(count, sizeBytes);
            case BINOMIAL ->
                new Sequence(count, Binomial.signal(count, sizeBytes), Binomial.bcast(count, 0, sizeBytes));
            case LINEAR -> new Sequence(count, Linear.signal(count, sizeBytes), Linear.bcast(count, 0, sizeBytes));
            default -> throw unsuitable(algorithm);
        };
    }

    private static Stage bcast(Algorithm algorithm, int count, int root, long sizeBytes) {
        BlockSizes chunks = Blocks.chunks(count, sizeBytes);
        return switch (algorithm) {
            case BINOMIAL -> Binomial.bcast(count, root, sizeBytes);
            case BINOMIAL_DOUBLING -> Binomial.doublingBcast(count, root, sizeBytes);
            case SCATTER_RECURSIVE_DOUBLING ->
                new Sequence(count, Binomial.scatterChunks(root, chunks), RecursiveDoubling.allgather(chunks, root));
            case SCATTER_RING ->
                new Sequence(count, Binomial.scatterChunks(root, chunks), Ring.allgather(chunks, root));
            case LINEAR -> Linear.bcast(count, root, sizeBytes);
            default -> throw unsuitable(algorithm);
        };
    }

    private static Stage reduce(Algorithm algorithm, int count, int root, long sizeBytes) {
        return switch (algorithm) {
            case BINOMIAL -> Binomial.reduce(count, root, sizeBytes);
            case RABENSEIFNER -> Rabenseifner.reduce(count, root, sizeBytes);
            case LINEAR -> Linear.reduce(count, root, sizeBytes);
            default -> throw unsuitable(algorithm);
        };
    }

    private static Stage allreduce(Algorithm algorithm, int count, long sizeBytes) {
        return switch (algorithm) {
            case RECURSIVE_DOUBLING -> RecursiveDoubling.allreduce(count, sizeBytes);
            case RABENSEIFNER -> Rabenseifner.allreduce(count, sizeBytes);
            case RING -> Ring.allreduce(count, sizeBytes);
            case BINOMIAL, LINEAR ->
                new Sequence(count, reduce(algorithm, count, 0, sizeBytes), bcast(algorithm, count, 0, sizeBytes));
            default -> throw unsuitable(algorithm);
        };
    }

    private static Stage gather(Algorithm algorithm, CollectiveRequest request) {
        return switch (algorithm) {
            case BINOMIAL -> Binomial.gather(request.root(), request.blocks());
            case LINEAR ->
                Linear.gather(
                        request.root(), request.blocks(), request.operation().isUneven());
            default -> throw unsuitable(algorithm);
        };
    }

    private static Stage scatter(Algorithm algorithm, CollectiveRequest request) {
        return switch (algorithm) {
            case BINOMIAL -> Binomial.scatter(request.root(), request.blocks());
            case LINEAR ->
                Linear.scatter(
                        request.root(), request.blocks(), request.operation().isUneven());
            default -> throw unsuitable(algorithm);
        };
    }

    private static Stage allgather(Algorithm algorithm, BlockSizes blocks) {
        return switch (algorithm) {
            case RECURSIVE_DOUBLING -> RecursiveDoubling.allgather(blocks, 0);
            case BRUCK -> Bruck.allgather(blocks);
            case RING -> Ring.allgather(blocks, 0);
            default -> throw unsuitable(algorithm);
        };
    }

    private static Stage alltoall(Algorithm algorithm, CollectiveRequest request) {
        boolean skipsEmpty = request.operation().isUneven();
        return switch (algorithm) {
            case BRUCK -> Bruck.alltoall(request.memberCount(), request.sizeBytes());
            case SCATTERED -> new Scattered(request.pairs(), skipsEmpty, Scattered.MPICH_BATCH);
            case LINEAR -> new Scattered(request.pairs(), skipsEmpty, request.memberCount());
            case PAIRWISE -> Pairwise.alltoall(request.pairs(), skipsEmpty);
            default -> throw unsuitable(algorithm);
        };
    }

    private static Stage reduceScatter(Algorithm algorithm, BlockSizes blocks) {
        return switch (algorithm) {
            case RECURSIVE_HALVING -> new RecursiveHalving(blocks);
            case PAIRWISE -> Pairwise.reduceScatter(blocks);
            case RING -> Ring.reduceScatter(blocks);
            default -> throw unsuitable(algorithm);
        };
    }

    private static Stage scan(Algorithm algorithm, int count, long sizeBytes, boolean inclusive) {
        return switch (algorithm) {
            case RECURSIVE_DOUBLING -> RecursiveDoubling.scan(count, sizeBytes, inclusive);
            case LINEAR -> Linear.scan(count, sizeBytes, inclusive);
            default -> throw unsuitable(algorithm);
        };
    }

    private static IllegalArgumentException unsuitable(Algorithm algorithm) {
        return new IllegalArgumentException(algorithm.label() + " does not apply");
    }
}
