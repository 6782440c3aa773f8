package org.rankwarp.internal.kernels.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.kernels.sharing.FlowLane;
import org.rankwarp.internal.kernels.sharing.LinkLedger;
import org.rankwarp.internal.kernels.sharing.SharingProblem;

/** A thread's unfixed flows, copied into tiles of equal route length so that a vector takes one hop of many flows. */
final class VectorFlowLane implements FlowLane {
    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

    private final List<FlowTile> tiles = new ArrayList<>();
    private final FlowTile.Scratch scratch = new FlowTile.Scratch();

    /** By route length: the tile that is being filled, which heads a chain of the earlier ones. */
    private @Nullable FlowTile[] filling = new FlowTile[16];

    private @Nullable FlowTile[] spare = new FlowTile[16];

    static int laneCount() {
        return INTS.length();
    }

    @Override
    public void clear() {
        for (int i = 0; i < tiles.size(); i++) {
            FlowTile tile = tiles.get(i);
            filling[tile.hopCount] = null;
            tile.nextSpare = spare[tile.hopCount];
            spare[tile.hopCount] = tile;
        }
        tiles.clear();
    }

    @Override
    public void add(SharingProblem problem, int flow) {
        int hopCount = problem.hopCount(flow);
        FlowTile tile = hopCount < filling.length ? filling[hopCount] : null;
        if (tile == null || tile.isFull()) {
            tile = openTile(hopCount);
        }
        tile.add(problem, flow);
    }

    @Override
    public void takeOffers(SharingProblem problem, int[] offers, int slack) {
        for (int i = 0; i < tiles.size(); i++) {
            tiles.get(i).takeOffers(offers, slack, scratch);
        }
    }

    @Override
    public int fixFlows(int[] offers, LinkLedger ledger) {
        int unfixed = 0;
        for (int i = 0; i < tiles.size(); i++) {
            unfixed += tiles.get(i).fixFlows(offers, ledger, scratch);
        }
        return unfixed;
    }

    private FlowTile openTile(int hopCount) {
        if (hopCount >= filling.length) {
            filling = Arrays.copyOf(filling, 2 * hopCount);
            spare = Arrays.copyOf(spare, 2 * hopCount);
        }
        FlowTile tile = spare[hopCount];
        if (tile == null) {
            tile = new FlowTile(hopCount);
        }
        spare[hopCount] = tile.nextSpare;
        tile.clear();
        filling[hopCount] = tile;
        tiles.add(tile);
        return tile;
    }
}
