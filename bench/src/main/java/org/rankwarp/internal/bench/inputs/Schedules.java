package org.rankwarp.internal.bench.inputs;

import java.nio.file.Path;
import java.util.List;

/** Writes the GOAL schedules on which rankwarp is compared with LogGOPSim. */
public final class Schedules {
    public static final int HALO_ITERATIONS = 10;

    private static final int FACES = 2 * Box.AXES;
    private static final int FACE_BYTES = 4096;
    private static final int COMPUTE_NS = 50_000;

    private interface Body {
        void append(int rank, StringBuilder text);
    }

    private Schedules() {}

    /** Recursive doubling of 8 B, on a power of two of ranks. */
    public static void allreduce(Path file, int ranks) {
        write(file, ranks, (rank, text) -> {
            for (int round = 0; 1 << round < ranks; round++) {
                String peerAndTag = (rank ^ (1 << round)) + " tag " + round + "\n";
                text.append("s" + round + ": send 8b to " + peerAndTag);
                text.append("r" + round + ": recv 8b from " + peerAndTag);
                if (round > 0) {
                    for (String waiting : List.of("s" + round, "r" + round)) {
                        require(text, waiting, "s" + (round - 1));
                        require(text, waiting, "r" + (round - 1));
                    }
                }
            }
        });
    }

    /** Each iteration swaps six faces and then computes. */
    public static void halo3d(Path file, int ranks, int iterations) {
        Box box = Box.mostCubic(ranks);
        write(file, ranks, (rank, text) -> {
            for (int iteration = 0; iteration < iterations; iteration++) {
                appendHalo(box, rank, iteration, text);
            }
        });
    }

    private static void appendHalo(Box box, int rank, int iteration, StringBuilder text) {
        for (int face = 0; face < FACES; face++) {
            int step = face % 2 == 0 ? -1 : 1;
            String label = iteration + "_" + face;
            String tag = " tag " + (FACES * iteration + face) + "\n";
            text.append("r" + label + ": recv " + FACE_BYTES + "b from " + box.neighbour(rank, face / 2, -step) + tag);
            text.append("s" + label + ": send " + FACE_BYTES + "b to " + box.neighbour(rank, face / 2, step) + tag);
        }
        text.append("c" + iteration + ": calc " + COMPUTE_NS + "\n");
        for (int transfer = 0; transfer < 2 * FACES; transfer++) {
            String label = (transfer % 2 == 0 ? "r" : "s") + iteration + "_" + transfer / 2;
            if (iteration > 0) {
                require(text, label, "c" + (iteration - 1));
            }
            require(text, "c" + iteration, label);
        }
    }

    private static void require(StringBuilder text, String later, String earlier) {
        text.append(later).append(" requires ").append(earlier).append('\n');
    }

    private static void write(Path file, int ranks, Body body) {
        WholeFile.write(file, out -> {
            out.write("num_ranks " + ranks + "\n");
            StringBuilder text = new StringBuilder();
            for (int rank = 0; rank < ranks; rank++) {
                text.setLength(0);
                body.append(rank, text.append("\nrank ").append(rank).append(" {\n"));
                out.append(text.append("}\n"));
            }
        });
    }
}
