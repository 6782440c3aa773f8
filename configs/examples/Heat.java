import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.Locale;
import mpi.CartComm;
import mpi.MPI;
import mpi.MPIException;
import mpi.ShiftParms;
import mpi.Simulated;

/**
 * Heat spreads around a ring from its first rank. The program computes real values, and says what they cost.
 *
 * <p>./rankwarp run configs/examples/java-heat.yaml
 */
public class Heat {
    private static final int FLOPS_PER_CELL = 4;

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        int cells = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
        int steps = args.length > 1 ? Integer.parseInt(args[1]) : 10;
        CartComm ring = MPI.COMM_WORLD.createCart(new int[] {MPI.COMM_WORLD.getSize()}, new boolean[] {true}, false);
        ShiftParms neighbours = ring.shift(0, 1);
        int left = neighbours.getRankSource();
        int right = neighbours.getRankDest();

        // The first and the last entry hold the neighbours' edges.
        double[] now = new double[cells + 2];
        double[] next = new double[cells + 2];
        Arrays.fill(now, ring.getRank() == 0 ? 1 : 0);
        double start = MPI.wtime();
        for (int step = 0; step < steps; step++) {
            ring.sendRecv(MPI.slice(now, cells), 1, MPI.DOUBLE, right, 0, now, 1, MPI.DOUBLE, left, 0);
            DoubleBuffer beyondRight = MPI.slice(now, cells + 1);
            ring.sendRecv(MPI.slice(now, 1), 1, MPI.DOUBLE, left, 1, beyondRight, 1, MPI.DOUBLE, right, 1);
            for (int i = 1; i <= cells; i++) {
                next[i] = 0.5 * now[i] + 0.25 * (now[i - 1] + now[i + 1]);
            }
            Simulated.computeFlops((double) FLOPS_PER_CELL * cells);
            double[] old = now;
            now = next;
            next = old;
        }
        double stepSeconds = (MPI.wtime() - start) / steps;

        double[] heat = {Arrays.stream(now, 1, cells + 1).sum()};
        ring.allReduce(heat, 1, MPI.DOUBLE, MPI.SUM);
        if (ring.getRank() == 0) {
            System.out.printf(Locale.ROOT, "total heat %.3f, %.2f us a step%n", heat[0], 1e6 * stepSeconds);
        }
        ring.free();
        MPI.Finalize();
    }
}
