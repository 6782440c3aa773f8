package org.rankwarp.internal.bench.inputs;

/** A periodic grid of ranks in three dimensions, on which x varies fastest. */
record Box(int x, int y, int z) {
    static final int AXES = 3;

    /** The sides with the least sum, the shortest first. */
    static Box mostCubic(int ranks) {
        Box best = new Box(1, 1, ranks);
        for (int x = 1; (long) x * x * x <= ranks; x++) {
            for (int y = x; (long) x * y * y <= ranks; y++) {
                int z = ranks / (x * y);
                if (x * y * z == ranks && x + y + z < best.x + best.y + best.z) {
                    best = new Box(x, y, z);
                }
            }
        }
        return best;
    }

    Box reversed() {
        return new Box(z, y, x);
    }

    int side(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    int neighbour(int rank, int axis, int step) {
        int stride = axis == 0 ? 1 : axis == 1 ? x : x * y;
        int place = rank / stride % side(axis);
        return rank + (Math.floorMod(place + step, side(axis)) - place) * stride;
    }
}
