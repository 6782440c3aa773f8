package org.rankwarp.internal.mpi.datatype;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.rankwarp.internal.mpi.memory.Memory;

class DatatypePropertiesTest {
    private static List<NaiveType.Entry> walked(Datatype type, int count) {
        List<NaiveType.Entry> entries = new ArrayList<>();
        type.walk(count, (element, at, run) -> {
            for (long i = 0; i < run; i++) {
                entries.add(new NaiveType.Entry(element, at + i * element.sizeBytes()));
            }
            return true;
        });
        return entries;
    }

    private static long low(List<NaiveType.Entry> data) {
        return data.stream().mapToLong(NaiveType.Entry::at).min().orElse(0);
    }

    private static long high(List<NaiveType.Entry> data) {
        return data.stream()
                .mapToLong(entry -> entry.at() + entry.element().sizeBytes())
                .max()
                .orElse(0);
    }

    @Property(seed = "1", tries = 1000)
    void boundsAndElementsAreTheTypeMaps(@ForAll long seed) {
        Random random = new Random(seed);
        NaiveType naive = NaiveType.random(random, random.nextInt(4));
        Datatype type = naive.type();
        List<NaiveType.Entry> data = naive.data(1);
        assertThat(type.lowerBoundBytes()).isEqualTo(naive.lower());
        assertThat(type.extentBytes()).isEqualTo(naive.extent());
        assertThat(type.trueLowerBoundBytes()).isEqualTo(low(data));
        assertThat(type.trueExtentBytes()).isEqualTo(high(data) - low(data));
        assertThat(walked(type, 2)).isEqualTo(naive.data(2));
        long bytes = 0;
        long elements = 0;
        for (NaiveType.Entry entry : naive.data(2)) {
            bytes += entry.element().sizeBytes();
            elements++;
            assertThat(type.elementsIn(bytes)).isEqualTo(elements);
            assertThat(type.bytesOfElements(elements)).isEqualTo(bytes);
            assertThat(type.elementsIn(bytes - 1))
                    .isEqualTo(entry.element() == Predefined.CHAR ? elements - 1 : Datatype.UNDEFINED);
            assertThat(type.countIn(bytes))
                    .isEqualTo(elements % data.size() == 0 ? elements / data.size() : Datatype.UNDEFINED);
        }
        assertThat(type.sizeBytes(2)).isEqualTo(bytes);
    }

    @Property(seed = "2", tries = 1000)
    void dataMovesAsTheTypeMapSays(@ForAll long seed) {
        Random random = new Random(seed);
        NaiveType naive = NaiveType.random(random, random.nextInt(4));
        int count = random.nextInt(4);
        List<NaiveType.Entry> data = naive.data(count);
        long low = low(data);
        byte[] storage = new byte[(int) (high(data) - low)];
        random.nextBytes(storage);
        Memory source = Memory.of(storage).shifted(-low);
        List<Integer> order = new ArrayList<>();
        List<Integer> externalOrder = new ArrayList<>();
        for (NaiveType.Entry entry : data) {
            int size = entry.element().sizeBytes();
            for (int i = 0; i < size; i++) {
                order.add((int) (entry.at() - low) + i);
            }
            for (int i = entry.element() == Predefined.LONG ? 3 : size - 1; i >= 0; i--) {
                externalOrder.add((int) (entry.at() - low) + i);
            }
        }
        byte[] packed = Packing.pack(source, count, naive.type());
        assertThat(packed).isEqualTo(picked(storage, order));

        int length = random.nextInt(packed.length + 1);
        byte[] expected = new byte[storage.length];
        order.subList(0, length).forEach(at -> expected[at] = storage[at]);
        byte[] received = new byte[storage.length];
        Packing.copy(
                Memory.of(packed),
                length,
                Predefined.BYTE.type(),
                Memory.of(received).shifted(-low),
                count,
                naive.type());
        assertThat(received).isEqualTo(expected);

        byte[] external = External32.pack(source, count, naive.type());
        assertThat(external).isEqualTo(picked(storage, externalOrder));
        if (Set.copyOf(order).size() == order.size()) {
            External32.unpack(external, Memory.of(received).shifted(-low), count, naive.type());
            assertThat(picked(received, externalOrder)).isEqualTo(external);
        }
    }

    private static byte[] picked(byte[] storage, List<Integer> order) {
        ByteBuffer bytes = ByteBuffer.allocate(order.size());
        order.forEach(at -> bytes.put(storage[at]));
        return bytes.array();
    }

    @Property(seed = "3", tries = 500)
    void signaturesCompareAsTheirSequences(@ForAll long seed) {
        Random random = new Random(seed);
        NaiveType naive = NaiveType.random(random, 3);
        List<Datatype> flat = new ArrayList<>(
                naive.data(2).stream().map(entry -> entry.element().type()).toList());
        Signature signature = naive.type().signature(2);
        assertThat(signature).isEqualTo(signatureOf(flat)).hasSameHashCodeAs(signatureOf(flat));
        if (!flat.isEmpty()) {
            int changed = random.nextInt(flat.size());
            assertThat(signature.elementAt(changed).type()).isSameAs(flat.get(changed));
            assertThat(signatureOf(flat.subList(0, changed)).isPrefixOf(signature))
                    .isTrue();
            assertThat(signature.isPrefixOf(signatureOf(flat.subList(0, changed))))
                    .isFalse();
            flat.set(changed, Predefined.FLOAT.type());
            assertThat(signature.firstDifference(signatureOf(flat))).isEqualTo(changed);
        }
    }

    private static Signature signatureOf(List<Datatype> types) {
        int[] ones = new int[types.size()];
        Arrays.fill(ones, 1);
        return Datatypes.struct(ones, new long[ones.length], types).signature(1);
    }

    @Property(seed = "4", tries = 500)
    void subarraysHoldTheCellsInsideTheirBox(@ForAll long seed, @ForAll boolean fortran) {
        Random random = new Random(seed);
        int[] sizes = random.ints(random.nextInt(1, 4), 1, 7).toArray();
        int[] starts = Arrays.stream(sizes).map(random::nextInt).toArray();
        int[] subsizes = new int[sizes.length];
        Arrays.setAll(subsizes, d -> random.nextInt(sizes[d] - starts[d] + 1));
        int order = fortran ? ArrayTypes.ORDER_FORTRAN : ArrayTypes.ORDER_C;
        Datatype type = ArrayTypes.subarray(sizes, subsizes, starts, order, Predefined.INT.type());
        assertCells(type, sizes, fortran, (d, index) -> index >= starts[d] && index < starts[d] + subsizes[d]);
    }

    @Property(seed = "5", tries = 500)
    void darraysHoldTheCellsThatTheirRankOwns(@ForAll long seed, @ForAll boolean fortran) {
        Random random = new Random(seed);
        int dimensions = random.nextInt(1, 4);
        int[] sizes = random.ints(dimensions, 1, 12).toArray();
        int[] distributions = random.ints(dimensions, 121, 124).toArray();
        int[] grid = new int[dimensions];
        int[] arguments = new int[dimensions];
        int[] blocks = new int[dimensions];
        int[] coordinates = new int[dimensions];
        int rank = 0;
        int ranks = 1;
        for (int d = 0; d < dimensions; d++) {
            grid[d] = distributions[d] == ArrayTypes.DISTRIBUTE_NONE ? 1 : random.nextInt(1, 4);
            int extra = random.nextInt(3);
            blocks[d] =
                    extra + (distributions[d] == ArrayTypes.DISTRIBUTE_CYCLIC ? 1 : Math.ceilDiv(sizes[d], grid[d]));
            arguments[d] = extra == 0 ? ArrayTypes.DISTRIBUTE_DFLT_DARG : blocks[d];
            coordinates[d] = random.nextInt(grid[d]);
            rank = rank * grid[d] + coordinates[d];
            ranks *= grid[d];
        }
        int order = fortran ? ArrayTypes.ORDER_FORTRAN : ArrayTypes.ORDER_C;
        Datatype type =
                ArrayTypes.darray(ranks, rank, sizes, distributions, arguments, grid, order, Predefined.INT.type());
        assertCells(type, sizes, fortran, (d, index) -> index / blocks[d] % grid[d] == coordinates[d]);
    }

    private interface Ownership {
        boolean includes(int dimension, int index);
    }

    private static void assertCells(Datatype type, int[] sizes, boolean fortran, Ownership ownership) {
        int cells = Arrays.stream(sizes).reduce(1, (a, b) -> a * b);
        List<NaiveType.Entry> expected = new ArrayList<>();
        for (int cell = 0; cell < cells; cell++) {
            boolean owned = true;
            int rest = cell;
            for (int step = 0; step < sizes.length; step++) {
                int d = fortran ? step : sizes.length - 1 - step;
                owned &= ownership.includes(d, rest % sizes[d]);
                rest /= sizes[d];
            }
            if (owned) {
                expected.add(new NaiveType.Entry(Predefined.INT, 4L * cell));
            }
        }
        assertThat(walked(type, 1)).isEqualTo(expected);
        assertThat(type.lowerBoundBytes()).isZero();
        assertThat(type.extentBytes()).isEqualTo(4L * cells);
    }
}
