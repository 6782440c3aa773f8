package org.rankwarp.internal.mpi.call;

/** Groups of processes. All calls are local. */
public interface Groups {
    int IDENT = 0;
    int CONGRUENT = 1;
    int SIMILAR = 2;
    int UNEQUAL = 3;

    @MpiFunction("MPI_Group_size")
    int size(int group);

    @MpiFunction("MPI_Group_rank")
    int rank(int group);

    @MpiFunction("MPI_Group_translate_ranks")
    int[] translateRanks(int group, int[] ranks, int target);

    @MpiFunction("MPI_Group_compare")
    int compare(int first, int second);

    @MpiFunction("MPI_Group_union")
    int union(int first, int second);

    @MpiFunction("MPI_Group_intersection")
    int intersection(int first, int second);

    @MpiFunction("MPI_Group_difference")
    int difference(int first, int second);

    @MpiFunction("MPI_Group_incl")
    int incl(int group, int[] ranks);

    @MpiFunction("MPI_Group_excl")
    int excl(int group, int[] ranks);

    @MpiFunction("MPI_Group_range_incl")
    int rangeIncl(int group, int[][] ranges);

    @MpiFunction("MPI_Group_range_excl")
    int rangeExcl(int group, int[][] ranges);

    @MpiFunction("MPI_Group_free")
    void free(int group);
}
