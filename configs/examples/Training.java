import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Simulated;

/**
 * The outline of a training step, with neither data nor arithmetic: each layer's gradients are summed while the next
 * layer computes.
 *
 * <p>./rankwarp run --java configs/examples/Training.java --machine frontier -n 256
 */
public class Training {
    private static final int LAYERS = 4;
    private static final int WEIGHTS_PER_LAYER = 1 << 24;
    private static final double SECONDS_PER_LAYER = 0.01;

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        Request[] sums = new Request[LAYERS];
        for (int layer = 0; layer < LAYERS; layer++) {
            Simulated.computeSeconds(SECONDS_PER_LAYER);
            sums[layer] = MPI.COMM_WORLD.iAllReduce(Simulated.NO_DATA, WEIGHTS_PER_LAYER, MPI.FLOAT, MPI.SUM);
        }
        Request.waitAll(sums);
        MPI.Finalize();
    }
}
