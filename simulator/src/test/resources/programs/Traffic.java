import java.nio.IntBuffer;
import java.util.Random;
import mpi.*;

/** Random traffic in every send mode, received in every way. It throws if a message is wrong or out of order. */
public class Traffic {
    private static final int ROUNDS = 16;
    private static final int PER_ROUND = 4;
    private static final int MOST = 40_000;

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int size = world.getSize();
        int[] sizes = {0, 1, 300, 5000, MOST};
        Random shared = new Random(1);
        Random own = new Random(rank * 7919L);
        IntBuffer[] out = buffers();
        IntBuffer[] in = buffers();
        byte[] attached = new byte[(PER_ROUND + 1) * (4 * MOST + MPI.BSEND_OVERHEAD)];
        for (int round = 0; round < ROUNDS; round++) {
            MPI.attachBuffer(attached);
            int shift = shared.nextInt(size);
            int target = (rank + shift) % size;
            int source = (rank + size - shift) % size;
            int[] counts = shared.ints(PER_ROUND, 0, sizes.length).map(at -> sizes[at]).toArray();
            Request[] sends = new Request[PER_ROUND];
            for (int index = 0; index < PER_ROUND; index++) {
                out[index].put(Math.max(0, counts[index] - 1), 100 * rank + index);
                sends[index] = send(own.nextInt(3), out[index], counts[index], target, round);
                Simulated.computeSeconds(own.nextInt(3) * own.nextInt(20) * 1e-6);
            }
            Request unwanted = send(own.nextInt(3), out[0], sizes[own.nextInt(sizes.length)], target, ROUNDS);
            unwanted.cancel();
            require(unwanted.waitStatus().isCancelled(), "cancel");
            Request[] receives = new Request[PER_ROUND];
            for (int index = 0; index < PER_ROUND; index++) {
                int from = own.nextBoolean() ? source : MPI.ANY_SOURCE;
                receives[index] = receive(own.nextInt(5), in[index], counts[index], from, round);
            }
            complete(own.nextInt(5), receives);
            complete(own.nextInt(5), sends);
            for (int index = 0; index < PER_ROUND; index++) {
                require(counts[index] == 0 || in[index].get(counts[index] - 1) == 100 * source + index, "data");
            }
            MPI.detachBuffer();
        }
        MPI.Finalize();
    }

    private static IntBuffer[] buffers() {
        IntBuffer[] buffers = new IntBuffer[PER_ROUND];
        java.util.Arrays.setAll(buffers, index -> MPI.newIntBuffer(MOST));
        return buffers;
    }

    private static Request send(int mode, IntBuffer data, int count, int target, int tag) throws MPIException {
        return switch (mode) {
            case 0 -> MPI.COMM_WORLD.iSend(data, count, MPI.INT, target, tag);
            case 1 -> MPI.COMM_WORLD.isSend(data, count, MPI.INT, target, tag);
            default -> MPI.COMM_WORLD.ibSend(data, count, MPI.INT, target, tag);
        };
    }

    private static Request receive(int way, IntBuffer data, int count, int source, int tag) throws MPIException {
        Intracomm world = MPI.COMM_WORLD;
        switch (way) {
            case 0 -> {
                require(world.recv(data, MOST, MPI.INT, source, tag).getCount(MPI.INT) == count, "count");
                return MPI.REQUEST_NULL;
            }
            case 1 -> require(world.probe(source, tag).getCount(MPI.INT) == count, "probe");
            case 2 -> {
                Message message = new Message();
                while (message.imProbe(source, tag, world) == null) {
                    require(message.isNull(), "message");
                }
                return message.imRecv(data, count, MPI.INT);
            }
            default -> {}
        }
        return world.iRecv(data, count, MPI.INT, source, tag);
    }

    private static void complete(int way, Request[] requests) throws MPIException {
        boolean done = false;
        while (!done) {
            done = switch (way) {
                case 0 -> Request.waitAllStatus(requests).length > 0;
                case 1 -> Request.waitAny(requests) == MPI.UNDEFINED;
                case 2 -> Request.waitSome(requests) == null;
                case 3 -> Request.testSome(requests) == null;
                default -> Request.testAll(requests);
            };
        }
    }

    private static void require(boolean condition, String what) {
        if (!condition) {
            throw new AssertionError(what);
        }
    }
}
