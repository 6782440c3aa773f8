package org.rankwarp.internal.hardware.placement;

import org.rankwarp.internal.kernel.random.CounterRandom;
import org.rankwarp.internal.kernel.random.KeyedPermutation;

/** Nodes drawn at random from a pool, as a busy scheduler scatters a job. */
final class RandomNodes implements Allocation {
    private static final long PLACEMENT_STREAM = -0x706C616365L;

    /** A look-up beats the permutation as long as the table stays in a cache. */
    private static final int MOST_CACHED_HOSTS = 1 << 18;

    private final Allocation pool;
    private final int poolSize;
    private final long key;
    private final int[] cachedNodes;

    RandomNodes(Allocation pool, int poolSize, int hosts, long seed) {
        this.pool = pool;
        this.poolSize = poolSize;
        this.key = CounterRandom.bits(seed, PLACEMENT_STREAM, 0);
        this.cachedNodes = new int[hosts <= MOST_CACHED_HOSTS ? hosts : 0];
        for (int host = 0; host < cachedNodes.length; host++) {
            cachedNodes[host] = draw(host);
        }
    }

    @Override
    public int nodeOf(int host) {
        return host < cachedNodes.length ? cachedNodes[host] : draw(host);
    }

    private int draw(int host) {
        return pool.nodeOf(KeyedPermutation.apply(key, poolSize, host));
    }
}
