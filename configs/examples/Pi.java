import java.util.Locale;
import mpi.MPI;
import mpi.MPIException;

/**
 * Integrates 4 / (1 + x^2) from 0 to 1. It runs unchanged on a cluster with Open MPI.
 *
 * <p>./rankwarp run --java configs/examples/Pi.java -n 64 -- 1000000
 */
public class Pi {
    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.getRank();
        int size = MPI.COMM_WORLD.getSize();
        int intervals = args.length > 0 ? Integer.parseInt(args[0]) : 100_000;

        double[] part = {0};
        for (int i = rank; i < intervals; i += size) {
            double x = (i + 0.5) / intervals;
            part[0] += 4 / (1 + x * x) / intervals;
        }
        double[] sum = {0};
        MPI.COMM_WORLD.reduce(part, sum, 1, MPI.DOUBLE, MPI.SUM, 0);
        if (rank == 0) {
            System.out.printf(Locale.ROOT, "pi is about %.8f%n", sum[0]);
        }
        MPI.Finalize();
    }
}
