import mpi.*;

/** Calls each kind of collective that a log names, in the order of their numbers. */
public class Program {
    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int[] in = new int[2];
        int[] out = new int[2];
        int[] ones = {1, 1};
        int[] places = {0, 1};
        world.barrier();
        world.bcast(in, 1, MPI.INT, 0);
        world.reduce(in, out, 1, MPI.INT, MPI.SUM, 0);
        world.allReduce(in, out, 1, MPI.INT, MPI.SUM);
        world.gather(in, 1, MPI.INT, out, 1, MPI.INT, 0);
        world.gatherv(in, 1, MPI.INT, out, ones, places, MPI.INT, 0);
        world.scatter(in, 1, MPI.INT, out, 1, MPI.INT, 0);
        world.scatterv(in, ones, places, MPI.INT, out, 1, MPI.INT, 0);
        world.allGather(in, 1, MPI.INT, out, 1, MPI.INT);
        world.allGatherv(in, 1, MPI.INT, out, ones, places, MPI.INT);
        world.allToAll(in, 1, MPI.INT, out, 1, MPI.INT);
        world.allToAllv(in, ones, places, MPI.INT, out, ones, places, MPI.INT);
        world.reduceScatter(in, out, ones, MPI.INT, MPI.SUM);
        world.reduceScatterBlock(in, out, 1, MPI.INT, MPI.SUM);
        world.scan(in, out, 1, MPI.INT, MPI.SUM);
        world.exScan(in, out, 1, MPI.INT, MPI.SUM);
        MPI.Finalize();
    }
}
