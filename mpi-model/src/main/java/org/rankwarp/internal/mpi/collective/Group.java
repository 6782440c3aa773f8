package org.rankwarp.internal.mpi.collective;

/**
 * Translates the members of a stage, which may run on a part of a communicator, to the communicator's. One object
 * serves all parts of a kind, told apart by a base, so that describing a step allocates nothing.
 */
interface Group {
    /** The whole communicator. */
    Group ALL = new All();

    int member(int base, int index);

    /** The identity. */
    record All() implements Group {
        @Override
        public int member(int base, int index) {
            return index;
        }
    }
}
