package org.rankwarp.internal.workloads.recording;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;
import org.rankwarp.internal.mpi.collective.Algorithm;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.recording.Channel;
import org.rankwarp.internal.mpi.recording.Leg;
import org.rankwarp.internal.mpi.recording.Numbers;
import org.rankwarp.internal.mpi.recording.Op;
import org.rankwarp.internal.mpi.recording.RecordedCollective;
import org.rankwarp.internal.mpi.recording.RecordedCommunicator;
import org.rankwarp.internal.mpi.recording.RecordedRank;
import org.rankwarp.internal.mpi.recording.Recording;

/** The block of one rank in a recording: the length of its tables in four bytes, the tables, and the operations. */
final class RankBlocks {
    private static final int MOST_REQUESTS = 1 << 28;

    /** The place in this list is what a file holds. */
    private static final List<Leg.Form> FORMS = List.of(Leg.Form.CALL, Leg.Form.PAIRS, Leg.Form.ROOTED, Leg.Form.STEP);

    private RankBlocks() {}

    static byte[] write(RecordedRank rank, NumberWriter out) {
        out.clear();
        out.unsigned(rank.requestCount());
        Fields.numbers(rank.communicators(), out);
        Fields.list(rank.functions(), name -> Fields.text(name, out), out);
        out.unsigned(rank.collectives().size());
        for (RecordedCollective call : rank.collectives()) {
            Operation operation = call.operation();
            out.unsigned(call.communicator());
            Fields.text(operation == null ? "" : operation.label(), out);
            Fields.list(call.legs(), leg -> writeLeg(leg, out), out);
        }
        return ByteBuffer.allocate(Math.addExact(Integer.BYTES + out.size(), rank.ops().length))
                .putInt(out.size())
                .put(out.bytes(), 0, out.size())
                .put(rank.ops())
                .array();
    }

    /** Checks all that a replay relies on. */
    static RecordedRank read(byte[] block, int rank, Recording recording) {
        int opsStart = Integer.BYTES + ByteBuffer.wrap(block).getInt();
        Fields.require(opsStart >= Integer.BYTES && opsStart < block.length, "its tables have no end");
        byte[] tables = Arrays.copyOfRange(block, Integer.BYTES, opsStart);
        NumberReader in = new NumberReader(tables, tables.length);
        int requestCount = Fields.below(Math.min(MOST_REQUESTS, block.length), in);
        Numbers numbers = Fields.numbers(in);
        List<RecordedCommunicator> own = new ArrayList<>();
        for (long number : numbers.toArray()) {
            own.add(recording.communicators().get(Math.toIntExact(number)));
            Fields.require(own.getLast().members(rank, true).contains(rank), "it is no member of its communicator");
        }
        List<String> functions = Fields.list(() -> Fields.text(in), in);
        List<RecordedCollective> collectives = Fields.list(() -> readCollective(in, rank, own), in);
        RecordedRank recorded = new RecordedRank(
                Arrays.copyOfRange(block, opsStart, block.length), requestCount, numbers, functions, collectives);
        checkOps(recorded, own, recording.rankCount());
        return recorded;
    }

    private static void writeLeg(Leg leg, NumberWriter out) {
        out.unsigned(FORMS.indexOf(leg.form()));
        Fields.numbers(leg.numbers(), out);
        if (leg.form() != Leg.Form.STEP) {
            Algorithm fixed = leg.algorithm();
            Fields.text(leg.operation().label(), out);
            Fields.text(fixed == null ? "" : fixed.label(), out);
            out.flag(leg.isLocal());
            out.flag(leg.knowsNodes());
            out.unsigned(leg.root());
            out.unsigned(leg.sizeBytes());
            out.unsigned(leg.elementBytes());
            out.flag(leg.hasUserOperator());
        }
    }

    private static RecordedCollective readCollective(NumberReader in, int rank, List<RecordedCommunicator> own) {
        int communicator = Fields.below(own.size(), in);
        String name = Fields.text(in);
        List<Leg> legs = Fields.list(() -> readLeg(in), in);
        for (Leg leg : legs) {
            int size = own.get(communicator).members(rank, leg.isLocal()).size();
            Numbers numbers = leg.numbers();
            boolean fits = switch (leg.form()) {
                case CALL, ROOTED ->
                    numbers.size() == 0
                            || (numbers.size() == size && leg.operation().isUneven());
                case PAIRS -> numbers.size() == 2L * size;
                case STEP ->
                    numbers.size() % Leg.NUMBERS_PER_MESSAGE == 0
                            && IntStream.range(0, numbers.size() / Leg.NUMBERS_PER_MESSAGE)
                                    .allMatch(index -> numbers.get(Leg.NUMBERS_PER_MESSAGE * index + 1) < size);
            };
            boolean hasItsRoot = leg.root() < (leg.operation().hasRoot() ? size : 1);
            Fields.require(fits && hasItsRoot, "a collective does not fit its communicator");
        }
        return new RecordedCollective(communicator, name.isEmpty() ? null : operation(name), legs);
    }

    private static Leg readLeg(NumberReader in) {
        Leg.Form form = FORMS.get(Fields.below(FORMS.size(), in));
        Numbers numbers = Fields.numbers(in);
        if (form == Leg.Form.STEP) {
            return Leg.step(numbers);
        }
        Operation operation = operation(Fields.text(in));
        String name = Fields.text(in);
        Algorithm fixed = operation.algorithms().stream()
                .filter(algorithm -> algorithm.label().equals(name))
                .findFirst()
                .orElse(null);
        Fields.require(name.isEmpty() || fixed != null, "an algorithm is unknown");
        return new Leg(
                form,
                operation,
                fixed,
                in.flag(),
                in.flag(),
                Fields.count(in),
                Fields.size(in),
                Fields.count(in),
                in.flag(),
                numbers);
    }

    private static Operation operation(String name) {
        return Operation.valueOf(name.transform(LetterCase.UPPER));
    }

    private static void checkOps(RecordedRank rank, List<RecordedCommunicator> own, int rankCount) {
        Op op = new Op();
        int[] instances = new int[own.size()];
        int at = 0;
        do {
            boolean followsFlops = op.code == Op.FLOPS;
            at = op.read(rank.ops(), at);
            // Or they would be charged to whichever rank computes next.
            Fields.require(!followsFlops || op.code == Op.FLOPS || op.code == Op.COMPUTE, "flops have no computation");
            Fields.require(op.request >= 0 && op.request < rank.requestCount() && op.amount >= 0, "a bad operation");
            if (op.hasPeer() && !(op.code == Op.RECEIVE && op.has(Op.VOID))) {
                checkMessage(op, own.get(op.communicator).keys(), rankCount);
            } else if (op.code == Op.CALL) {
                Fields.require(op.amount < rank.functions().size(), "a function has no name");
            } else if (op.code == Op.FLOPS) {
                Fields.require(op.flops() >= 0 && Double.isFinite(op.flops()), "a computation has no size");
            } else if (op.code == Op.COLLECTIVE) {
                RecordedCollective call = rank.collectives().get(Math.toIntExact(op.amount));
                int instance = instances[call.communicator()]++;
                boolean isRooted =
                        !call.legs().isEmpty() && call.legs().getFirst().form() == Leg.Form.ROOTED;
                Fields.require(
                        !isRooted || own.get(call.communicator()).rootedBlocks().containsKey(instance),
                        "a collective has no sizes");
            }
        } while (op.code != Op.END);
        Fields.require(at == rank.ops().length, "operations follow its end");
    }

    private static void checkMessage(Op op, Numbers keys, int rankCount) {
        long key = op.code == Op.SEND && op.has(Op.VOID) ? Channel.DISCARDED.key(0) : op.key;
        Fields.require(op.peer >= 0 && op.peer < rankCount && keys.indexOf(key) >= 0, "a message has no address");
        Channel reply = Channel.of(key).reply();
        Fields.require(reply == null || keys.indexOf(reply.key(0)) >= 0, "a message has no answer");
        Fields.require(
                Channel.of(key) != Channel.CANCEL || keys.indexOf(Channel.DISCARDED.key(0)) >= 0,
                "a cancellation has no message");
    }
}
