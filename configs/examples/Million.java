import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * A split, a ring exchange and ten allreduces, on as many ranks as memory allows. It fails if a value is wrong.
 *
 * <p>./rankwarp run --java configs/examples/Million.java -n 2^20
 */
public class Million {
    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        int worldRank = MPI.COMM_WORLD.getRank();
        Intracomm half = MPI.COMM_WORLD.split(worldRank % 2, worldRank);
        int rank = half.getRank();
        int size = half.getSize();

        long[] value = {rank};
        int left = (rank + size - 1) % size;
        half.sendRecvReplace(value, 1, MPI.LONG, (rank + 1) % size, 0, left, 0);
        require(value[0] == left);

        for (int round = 0; round < 10; round++) {
            value[0] = round;
            MPI.COMM_WORLD.allReduce(value, 1, MPI.LONG, MPI.SUM);
            require(value[0] == (long) round * MPI.COMM_WORLD.getSize());
        }
        half.free();
        MPI.Finalize();
    }

    private static void require(boolean right) {
        if (!right) {
            throw new IllegalStateException("a wrong value");
        }
    }
}
