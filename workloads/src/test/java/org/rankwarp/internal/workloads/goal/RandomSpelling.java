package org.rankwarp.internal.workloads.goal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.rankwarp.internal.mpi.program.GraphShape;
import org.rankwarp.internal.workloads.goal.RandomSchedule.Dependency;
import org.rankwarp.internal.workloads.goal.RandomSchedule.Operation;
import org.rankwarp.internal.workloads.goal.RandomSchedule.Rank;

/** Writes a schedule in one of its many spellings, with comments that look like code. */
final class RandomSpelling {
    private static final List<String> BLANKS = List.of(" ", " ", " ", "\t", "   ", "/**/", " /* } // */ ");
    private static final List<String> COMMENTS = List.of(
            "// } /* not opened",
            "//",
            "/* é */",
            "/*/ \n}\n*/",
            "/*\n}\nrank 0 {\ncalc 1\n}\nrank 0 {\n}\n*/",
            "/*\n}\n/* \n}\n // **/");

    private final Random random;
    private final String lineEnd;
    private final StringBuilder text = new StringBuilder();

    private RandomSpelling(Random random) {
        this.random = random;
        this.lineEnd = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
    }

    static String of(RandomSchedule schedule, Random random) {
        RandomSpelling spelling = new RandomSpelling(random);
        spelling.write(schedule.ranks());
        String text = spelling.text.toString();
        return (random.nextInt(4) == 0 ? "\uFEFF" : "") + (random.nextBoolean() ? text : text.stripTrailing());
    }

    private void write(List<Rank> ranks) {
        if (random.nextBoolean()) {
            line("");
        }
        line(keyword("num_ranks") + gap() + ranks.size());
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, ranks.size()).boxed().toList());
        Collections.shuffle(order, random);
        for (int rank : order) {
            line(keyword("rank") + gap() + rank + (random.nextInt(5) == 0 ? lineEnd : gap()) + "{");
            writeStatements(ranks.get(rank).operations(), ranks.get(rank).dependencies());
            line("}");
        }
    }

    private void writeStatements(List<Operation> operations, List<Dependency> dependencies) {
        int operation = 0;
        int next = 0;
        while (operation < operations.size() || next < dependencies.size()) {
            if (next == dependencies.size() || (operation < operations.size() && random.nextBoolean())) {
                line(spell(operations.get(operation++)));
            } else {
                Dependency dependency = dependencies.get(next++);
                line(operations.get(dependency.waiting()).label()
                        + blank()
                        + keyword(dependency.untilDone() ? "requires" : "irequires")
                        + blank()
                        + operations.get(dependency.awaited()).label());
            }
        }
    }

    private String spell(Operation operation) {
        String label = operation.label().isEmpty() ? "" : operation.label() + gap() + ":" + gap();
        if (operation.kind() == GraphShape.COMPUTE) {
            return label + keyword("calc") + gap() + operation.amount() + option("cpu", operation.cpu());
        }
        boolean isSend = operation.kind() == GraphShape.SEND;
        return label
                + keyword(isSend ? "send" : "recv")
                + gap()
                + operation.amount()
                + gap()
                + keyword("b")
                + gap()
                + keyword(isSend ? "to" : "from")
                + gap()
                + operation.peer()
                + option("tag", operation.tag())
                + option("cpu", operation.cpu())
                + option("nic", operation.nic());
    }

    private String option(String name, long value) {
        return value == 0 && random.nextBoolean() ? "" : gap() + keyword(name) + gap() + value;
    }

    private void line(String content) {
        text.append(gap()).append(content).append(gap());
        if (random.nextInt(5) == 0) {
            text.append(COMMENTS.get(random.nextInt(COMMENTS.size())).replace("\n", lineEnd));
        }
        text.repeat(lineEnd, random.nextInt(8) == 0 ? 2 : 1);
    }

    private String keyword(String word) {
        StringBuilder spelt = new StringBuilder();
        word.chars().forEach(c -> spelt.appendCodePoint(random.nextInt(4) == 0 ? Character.toUpperCase(c) : c));
        return spelt.toString();
    }

    private String blank() {
        return BLANKS.get(random.nextInt(BLANKS.size()));
    }

    private String gap() {
        return random.nextBoolean() ? "" : blank();
    }
}
