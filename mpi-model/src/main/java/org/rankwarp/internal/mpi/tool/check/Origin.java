package org.rankwarp.internal.mpi.tool.check;

/** One call of one rank. The serial counts that rank's calls. */
record Origin(int rank, long serial, Site site) {
    @Override
    public String toString() {
        return "rank " + rank + " (" + site + ")";
    }
}
