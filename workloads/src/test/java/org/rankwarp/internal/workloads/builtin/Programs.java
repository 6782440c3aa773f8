package org.rankwarp.internal.workloads.builtin;

import java.util.ArrayList;
import java.util.List;
import org.rankwarp.internal.hardware.placement.Placement;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.mpi.program.Step;
import org.rankwarp.internal.mpi.program.StepProgram;

/** Makes built-in workloads from YAML and writes their steps as text. */
final class Programs {
    private Programs() {}

    /** The settings are the inside of the {@code workload} map. */
    static StepProgram create(int rankCount, String settings) {
        return create(rankCount, settings, 1);
    }

    static StepProgram create(int rankCount, String settings, long seed) {
        Setting run = Setting.parseYaml("workload: {" + settings + "}", "run.yaml");
        return BuiltinWorkloads.create(run.get("workload"), run.get("collectives"), new OnePerHost(rankCount), seed);
    }

    static Setting workload(String settings) {
        return Setting.parseYaml("workload: {" + settings + "}", "run.yaml").get("workload");
    }

    /** As in "s1:8#0 r1:8#0 | c500 | k0": messages with peer, size and tag, a computation, and a collective. */
    static String steps(StepProgram program, int rank) {
        List<String> steps = new ArrayList<>();
        for (long index = 0; index < program.stepCount(rank); index++) {
            steps.add(String.join(" ", step(program, rank, index)));
        }
        return String.join(" | ", steps);
    }

    static List<String> step(StepProgram program, int rank, long index) {
        List<String> words = new ArrayList<>();
        program.describeStep(rank, index, new Step() {
            @Override
            public void send(int peer, long sizeBytes, int tag) {
                words.add("s" + peer + ":" + sizeBytes + "#" + tag);
            }

            @Override
            public void receive(int peer, long sizeBytes, int tag) {
                words.add("r" + peer + ":" + sizeBytes + "#" + tag);
            }

            @Override
            public void compute(long durationPs) {
                words.add("c" + durationPs);
            }

            @Override
            public void collective(int collective) {
                words.add("k" + collective);
            }
        });
        return words;
    }

    static int peer(String message) {
        return Integer.parseInt(message.substring(1, message.indexOf(':')));
    }

    private record OnePerHost(int rankCount) implements Placement {
        @Override
        public int hostCount() {
            return rankCount;
        }

        @Override
        public int mostRanksPerHost() {
            return 1;
        }

        @Override
        public int hostOf(int rank) {
            return rank;
        }

        @Override
        public int slotOf(int rank) {
            return rank;
        }

        @Override
        public int rankInSlot(int slot) {
            return slot;
        }

        @Override
        public int firstSlotOf(int host) {
            return host;
        }

        @Override
        public int nodeOf(int host) {
            return host;
        }
    }
}
