package org.rankwarp.internal.bench.micro;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.rankwarp.Result;
import org.rankwarp.Settings;
import org.rankwarp.Simulation;
import org.rankwarp.Status;
import org.rankwarp.internal.bench.harness.Scratch;

/** A Java program passes a token round a ring. An operation is one hop: a rank is resumed, sends, and waits again. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class RankSwitchBenchmark extends Micro {
    private static final int HOPS = 1 << 18;

    /** The fewest at which ranks wait without a stack. */
    private static final int RANKS = 1024;

    private static final String PROGRAM = """
            import mpi.MPI;
            import mpi.MPIException;

            public class Ring {
                interface Laps {
                    void run(int laps) throws MPIException;
                }

                public static void main(String[] args) throws MPIException {
                    MPI.Init(args);
                    int laps = Integer.parseInt(args[1]);
                    if (args[0].equals("continuation")) {
                        Laps onStack = Ring::pass;
                        onStack.run(laps);
                    } else {
                        pass(laps);
                    }
                    MPI.Finalize();
                }

                static void pass(int laps) throws MPIException {
                    int rank = MPI.COMM_WORLD.getRank();
                    int size = MPI.COMM_WORLD.getSize();
                    int[] token = {0};
                    for (int lap = 0; lap < laps; lap++) {
                        if (rank > 0) {
                            MPI.COMM_WORLD.recv(token, 1, MPI.INT, rank - 1, 0);
                        }
                        MPI.COMM_WORLD.send(token, 1, MPI.INT, (rank + 1) % size, 0);
                        if (rank == 0) {
                            MPI.COMM_WORLD.recv(token, 1, MPI.INT, size - 1, 0);
                        }
                    }
                }
            }
            """;

    /** A rank that waits below a lambda keeps its stack in a continuation; otherwise only its variables are saved. */
    @Param({"continuation", "variables"})
    public String waiting;

    private Simulation ring;

    @Setup
    public void compile() {
        try (Scratch scratch = new Scratch()) {
            ring = Simulation.of(Settings.empty()
                    .with("java.main", scratch.write("Ring.java", PROGRAM))
                    .with("java.args", "[" + waiting + ", " + scaled(HOPS) / RANKS + "]")
                    .with("ranks", RANKS)
                    .with("threads", 1));
        }
    }

    @Benchmark
    @OperationsPerInvocation(HOPS)
    public long hop() {
        Result result = ring.run();
        if (result.status() != Status.FINISHED) {
            throw new IllegalStateException("the ring did not finish: " + result.abortReason());
        }
        return result.endTimePs();
    }
}
