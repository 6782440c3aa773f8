package mpi;

import java.nio.IntBuffer;
import org.rankwarp.internal.mpi.process.RankProcess;

/** Shorthand for programs on two ranks. */
final class Pair {
    static final long MS = 1_000_000_000;

    /** Above the eager limit. */
    static final int LARGE = 100_000;

    private Pair() {}

    static void run(Ranks.Body first, Ranks.Body second) {
        Ranks.run(2, () -> {
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            (rank() == 0 ? first : second).run();
        });
    }

    static void runBoth(Ranks.Body body) {
        run(body, body);
    }

    static int rank() {
        return RankProcess.current().number();
    }

    static int peer() {
        return 1 - rank();
    }

    static long clockPs() {
        return RankProcess.current().clockPs();
    }

    static void compute(long durationPs) {
        RankProcess.current().charge(durationPs);
    }

    static IntBuffer ints(int... values) {
        return MPI.newIntBuffer(values.length).put(values).rewind();
    }

    static void send(int value, int tag) throws MPIException {
        MPI.COMM_WORLD.send(new int[] {value}, 1, MPI.INT, peer(), tag);
    }

    static int receive(int tag) throws MPIException {
        int[] value = {-1};
        MPI.COMM_WORLD.recv(value, 1, MPI.INT, peer(), tag);
        return value[0];
    }

    static Request post(int tag) throws MPIException {
        return MPI.COMM_WORLD.iRecv(ints(0), 1, MPI.INT, peer(), tag);
    }
}
