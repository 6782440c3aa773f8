package org.rankwarp.internal.bench.inputs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Writes the traces on which rankwarp is compared with SimGrid, step by step and not rank by rank. */
public final class Traces {
    public static final int ROUNDS = 10;

    /** SimGrid's code for MPI_BYTE. */
    private static final int BYTE = 6;

    private static final int FACE_BYTES = 64 << 10;
    private static final int BLOCK_BYTES = 32 << 10;
    private static final int PERMUTED_BYTES = 1 << 20;
    private static final int FLOPS = 1_000_000;
    private static final int JITTER_FLOPS = 50_000;
    private static final int FOLD_TAG = 7;
    private static final int UNFOLD_TAG = 8;

    private final Writer out;
    private final int ranks;
    private final SplittableRandom random;

    private Traces(Writer out, int ranks, long seed) {
        this.out = out;
        this.ranks = ranks;
        this.random = new SplittableRandom(seed);
    }

    /** Fills a folder with platform.xml, hostfile, trace.list and, last of all, trace.txt. */
    public static void writeCase(Path folder, String workload, int ranks, long seed) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (workload.equals("halo3d")) {
            Platforms.torus(folder.resolve("platform.xml"), ranks);
        } else {
            Platforms.fatTree(folder.resolve("platform.xml"), ranks);
        }
        Platforms.hostfile(folder.resolve("hostfile"), ranks);
        WholeFile.write(folder.resolve("trace.list"), out -> out.write("trace.txt\n"));
        write(folder.resolve("trace.txt"), workload, ranks, ROUNDS, seed);
    }

    /** The workload is halo3d, permutation or alltoall; the last has one round whatever is asked. */
    public static void write(Path file, String workload, int ranks, int rounds, long seed) {
        WholeFile.write(file, out -> {
            Traces trace = new Traces(out, ranks, seed);
            trace.onEachRank("init");
            switch (workload) {
                case "halo3d" -> trace.halos(rounds);
                case "permutation" -> trace.permutations(rounds);
                case "alltoall" -> trace.alltoall();
                default -> throw new IllegalArgumentException("no trace is called " + workload);
            }
            trace.onEachRank("finalize");
        });
    }

    private void halos(int rounds) throws IOException {
        Box box = Box.mostCubic(ranks).reversed();
        for (int round = 0; round < rounds; round++) {
            for (int rank = 0; rank < ranks; rank++) {
                out.write(rank + " compute " + (FLOPS + below(JITTER_FLOPS)) + "\n");
                faces(box, rank, "irecv", -1);
                faces(box, rank, "isend", 1);
                out.write(rank + " waitall\n");
            }
            allreduce();
        }
    }

    private void faces(Box box, int rank, String action, int firstStep) throws IOException {
        for (int axis = 0; axis < Box.AXES && box.side(axis) > 1; axis++) {
            transfer(rank, action, box.neighbour(rank, axis, firstStep), 2 * axis + 1, FACE_BYTES);
            transfer(rank, action, box.neighbour(rank, axis, -firstStep), 2 * axis + 2, FACE_BYTES);
        }
    }

    /** Recursive doubling, in which the ranks past a power of two take part through a partner. */
    private void allreduce() throws IOException {
        int doubling = Integer.highestOneBit(ranks);
        for (int extra = doubling; extra < ranks; extra++) {
            message(extra, extra - doubling, FOLD_TAG);
        }
        for (int distance = 1; distance < doubling; distance *= 2) {
            for (int rank = 0; rank < doubling; rank++) {
                sendRecv(rank, rank ^ distance, rank ^ distance, Double.BYTES);
            }
        }
        for (int extra = doubling; extra < ranks; extra++) {
            message(extra - doubling, extra, UNFOLD_TAG);
        }
    }

    private void alltoall() throws IOException {
        for (int distance = 1; distance < ranks; distance++) {
            for (int rank = 0; rank < ranks; rank++) {
                sendRecv(rank, (rank + distance) % ranks, Math.floorMod(rank - distance, ranks), BLOCK_BYTES);
            }
        }
    }

    /** Sattolo's shuffle makes one cycle, so no rank sends to itself. */
    private void permutations(int rounds) throws IOException {
        int[] next = new int[ranks];
        int[] previous = new int[ranks];
        for (int round = 0; round < rounds; round++) {
            Arrays.setAll(next, rank -> rank);
            for (int last = ranks - 1; last > 0; last--) {
                int drawn = below(last);
                int moved = next[drawn];
                next[drawn] = next[last];
                next[last] = moved;
            }
            for (int rank = 0; rank < ranks; rank++) {
                previous[next[rank]] = rank;
            }
            for (int rank = 0; rank < ranks; rank++) {
                sendRecv(rank, next[rank], previous[rank], PERMUTED_BYTES);
            }
        }
    }

    private int below(int bound) {
        return (int) Long.remainderUnsigned(random.nextLong(), bound);
    }

    private void onEachRank(String action) throws IOException {
        for (int rank = 0; rank < ranks; rank++) {
            out.write(rank + " " + action + "\n");
        }
    }

    private void message(int sender, int receiver, int tag) throws IOException {
        transfer(sender, "send", receiver, tag, Double.BYTES);
        transfer(receiver, "recv", sender, tag, Double.BYTES);
    }

    private void transfer(int rank, String action, int peer, int tag, int sizeBytes) throws IOException {
        out.write(rank + " " + action + " " + peer + " " + tag + " " + sizeBytes + " " + BYTE + "\n");
    }

    private void sendRecv(int rank, int to, int from, int sizeBytes) throws IOException {
        out.write(rank + " sendRecv " + sizeBytes + " " + to + " " + sizeBytes + " " + from + " " + BYTE + " " + BYTE
                + "\n");
    }
}
