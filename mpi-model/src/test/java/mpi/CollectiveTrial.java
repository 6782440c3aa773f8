package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.hardware.placement.Placements;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.time.Time;
import org.rankwarp.internal.mpi.call.Host;
import org.rankwarp.internal.mpi.call.Library;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.launch.Chapters;
import org.rankwarp.internal.mpi.outcome.MpiOutcome;
import org.rankwarp.internal.mpi.process.Programs;
import org.rankwarp.internal.mpi.process.RankProcess;

/**
 * One rank's part of a randomised collective. Every choice is a function of the seed, so all ranks agree on it. Ranks
 * enter at very different times, so one that reads what no message has told it finds nothing there, and fails.
 */
final class CollectiveTrial {
    static final int UNTOUCHED = -1;

    private static final int LATENESS = -1;
    private static final int LENGTH = -2;
    private static final int LARGE_COUNT = 700;

    final Comm comm;
    final int rank;
    final int size;
    final int peers;
    final boolean inter;

    /** 0 or 1 on an intercommunicator, and otherwise 0. */
    final int side;

    final int peerSide;
    final boolean inPlace;

    private final long seed;
    private final boolean blocking;
    private final List<Request> requests;
    private final List<Runnable> checks;

    interface Body {
        void run(CollectiveTrial trial) throws Exception;
    }

    private CollectiveTrial(Comm comm, int side, long seed, int form, List<Request> requests, List<Runnable> checks)
            throws MPIException {
        this.comm = comm;
        this.rank = comm.getRank();
        this.size = comm.getSize();
        this.inter = comm.isInter();
        this.peers = inter ? ((Intercomm) comm).getRemoteSize() : size;
        this.side = side;
        this.peerSide = inter ? 1 - side : 0;
        this.seed = seed;
        this.blocking = (form & 1) == 0;
        this.inPlace = (form & 2) != 0 && !inter;
        this.requests = requests;
        this.checks = checks;
    }

    /** Runs all four forms on overlapping communicators, by each of the operation's algorithms, on both engines. */
    static void runAll(Operation operation, int size, long seed, Body body) {
        for (String algorithm : CollectiveChoices.algorithmNames(operation)) {
            Setting chosen = Setting.of(operation.label(), algorithm, "the test");
            MpiOutcome sequential = run(chosen, size, 0, seed, body);
            assertThat(sequential.abort()).as(algorithm).isNull();
            assertThat(sequential.blocked()).as(algorithm).isEmpty();
            MpiOutcome parallel = run(chosen, size, 3, seed, body);
            assertThat(parallel.abort()).as(algorithm).isNull();
            assertThat(parallel.digest()).as(algorithm).isEqualTo(sequential.digest());
        }
    }

    private static MpiOutcome run(Setting chosen, int size, int threads, long seed, Body body) {
        Library library = new Library(Chapters::implement, List.of(), CollectiveChoices.read(chosen), new Host() {});
        Placement placement = Placements.block(size, 1 + Math.floorMod(seed, 4));
        Runnable main = MpiRank.program(
                library,
                library.newCommunicator(org.rankwarp.internal.mpi.group.Group.range(0, size), null),
                Ranks.initialized(() -> onEachCommunicator(seed, body)));
        return Programs.run(placement, size, threads, main).outcome();
    }

    private static void onEachCommunicator(long seed, Body body) throws Exception {
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int side = rank % 3 == 1 ? 1 : 0;
        Intracomm part = world.split(side, rank * 5 % 7);
        List<Comm> comms = new ArrayList<>(List.of(world, part, MPI.COMM_SELF));
        if (world.getSize() > 1) {
            comms.add(world.createIntercomm(world.split(side, rank), 0, 1 - side, 0));
        }
        List<Request> requests = new ArrayList<>();
        List<Runnable> checks = new ArrayList<>();
        long next = seed;
        for (int form = 0; form < 4; form++) {
            for (Comm comm : comms) {
                body.run(new CollectiveTrial(comm, comm.isInter() ? side : 0, next++, form, requests, checks));
            }
        }
        for (Request request : requests.reversed()) {
            request.waitFor();
        }
        checks.forEach(Runnable::run);
    }

    int pick(int bound, int... topic) {
        return new SplittableRandom(seed * 1_000_003 + Arrays.hashCode(topic)).nextInt(bound);
    }

    /** Often 0, and now and then enough for the algorithms and the protocol of long messages. */
    int count(int... topic) {
        return pick(3, topic) * (pick(5, LENGTH) == 0 ? LARGE_COUNT : 1);
    }

    /** The root's rank in its own group, which is on side 0 or 1. */
    int rootRank() {
        return pick(rootSide() == side ? size : peers, 1);
    }

    int rootSide() {
        return inter ? pick(2, 2) : 0;
    }

    boolean isRoot() {
        return rootSide() == side && rank == rootRank();
    }

    /** Whether it sends to the root or receives from it. */
    boolean isLeaf() {
        return rootSide() == peerSide;
    }

    int rootArgument() {
        if (isLeaf()) {
            return rootRank();
        }
        return isRoot() ? MPI.ROOT : MPI.PROC_NULL;
    }

    static int value(int side, int source, int destination, int index) {
        return ((side * 64 + source) * 64 + destination) * 2048 + index;
    }

    /** Uneven blocks lie in reverse order, with gaps. The type is dense or not, as each rank and role has it. */
    Blocks blocks(int role, int count, boolean uneven, IntUnaryOperator counts) throws MPIException {
        return new Blocks(IntStream.range(0, count).map(counts).toArray(), uneven, 1 + pick(2, role, rank, 3));
    }

    /** Calls the blocking form, or starts the nonblocking one. */
    void call(String name, Object... arguments) throws ReflectiveOperationException {
        int lateness = pick(4, LATENESS, rank, side);
        RankProcess.current().sleep(lateness * lateness * 1_000_000 * Time.PS_PER_NS);
        String wanted = blocking ? name : "i" + name;
        for (Method method : comm.getClass().getMethods()) {
            if (method.getName().equalsIgnoreCase(wanted) && method.getParameterCount() == arguments.length) {
                if (method.invoke(comm, arguments) instanceof Request request) {
                    requests.add(request);
                }
                return;
            }
        }
        throw new NoSuchMethodException(wanted);
    }

    /** Once all requests are complete, the blocks must hold these values, and the gaps what they held. */
    void expect(Blocks blocks, IntBinaryOperator values) {
        expectFirst(blocks, values, Integer.MAX_VALUE);
    }

    void expectFirst(Blocks blocks, IntBinaryOperator values, int items) {
        checks.add(() -> {
            int[] expected = blocks.image(values);
            int[] actual = new int[expected.length];
            blocks.buffer.get(0, actual);
            int length = (int) Math.min(expected.length, (long) items * blocks.stride);
            assertThat(Arrays.copyOf(actual, length)).isEqualTo(Arrays.copyOf(expected, length));
        });
    }

    /** A buffer of ints, each {@code stride} after the one before. */
    static final class Blocks {
        final int[] counts;
        final int[] displacements;
        final int stride;
        final IntBuffer buffer;
        final Datatype type;

        Blocks(int[] counts, boolean uneven, int stride) throws MPIException {
            this.counts = counts;
            this.stride = stride;
            displacements = new int[counts.length];
            int end = 0;
            for (int turn = 0; turn < counts.length; turn++) {
                int block = uneven ? counts.length - 1 - turn : turn;
                displacements[block] = end;
                end += counts[block] + (uneven ? 1 : 0);
            }
            buffer = MPI.newIntBuffer(end * stride);
            fill((_, _) -> UNTOUCHED);
            type = stride == 1 ? MPI.INT : Datatype.createResized(MPI.INT, 0, Integer.BYTES * stride);
            if (stride > 1) {
                type.commit();
            }
        }

        /** From a block and an index in it to a value. */
        Blocks fill(IntBinaryOperator values) {
            buffer.put(0, image(values));
            return this;
        }

        int[] displacementsBytes() {
            return Arrays.stream(displacements)
                    .map(at -> at * stride * Integer.BYTES)
                    .toArray();
        }

        Datatype[] types() {
            Datatype[] types = new Datatype[counts.length];
            Arrays.fill(types, type);
            return types;
        }

        private int[] image(IntBinaryOperator values) {
            int[] image = new int[buffer.capacity()];
            Arrays.fill(image, UNTOUCHED);
            for (int block = 0; block < counts.length; block++) {
                for (int index = 0; index < counts[block]; index++) {
                    image[(displacements[block] + index) * stride] = values.applyAsInt(block, index);
                }
            }
            return image;
        }
    }
}
