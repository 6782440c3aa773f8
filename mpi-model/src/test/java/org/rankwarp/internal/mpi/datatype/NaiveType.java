package org.rankwarp.internal.mpi.datatype;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A datatype beside its type map, written out entry by entry from the standard's definitions. */
record NaiveType(Datatype type, List<Entry> entries) {
    record Entry(Predefined element, long at) {}

    private static final List<Predefined> LEAVES =
            List.of(Predefined.CHAR, Predefined.SHORT, Predefined.INT, Predefined.DOUBLE, Predefined.LONG);

    static NaiveType leaf(Predefined element) {
        return new NaiveType(element.type(), List.of(new Entry(element, 0)));
    }

    static NaiveType random(Random random, int depth) {
        if (depth == 0) {
            return leaf(LEAVES.get(random.nextInt(LEAVES.size())));
        }
        NaiveType old = random(random, depth - 1);
        int count = random.nextInt(12) == 0 ? 0 : random.nextInt(1, 4);
        int length = random.nextInt(1, 4);
        int stride = random.nextInt(-4, 6);
        int[] lengths = random.ints(count, 0, 4).toArray();
        int[] places = random.ints(count, -4, 8).toArray();
        long[] bytes = random.longs(count, -20, 60).toArray();
        int constructor = random.nextInt(11);
        List<Entry> entries = new ArrayList<>();
        List<Datatype> members = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            switch (constructor) {
                case 0 -> old.addTo(entries, i * old.extent(), 1);
                case 1 -> old.addTo(entries, i * old.extent() * stride, length);
                case 2 -> old.addTo(entries, 5L * i * stride, length);
                case 3 -> old.addTo(entries, places[i] * old.extent(), lengths[i]);
                case 4 -> old.addTo(entries, bytes[i], lengths[i]);
                case 5 -> old.addTo(entries, places[i] * old.extent(), length);
                case 6 -> old.addTo(entries, bytes[i], length);
                default -> {
                    NaiveType marker = leaf(random.nextBoolean() ? Predefined.LB : Predefined.UB);
                    NaiveType member = random.nextInt(5) == 0 ? marker : random(random, random.nextInt(depth));
                    member.addTo(entries, bytes[i], lengths[i]);
                    members.add(member.type);
                }
            }
        }
        return switch (constructor) {
            case 0 -> new NaiveType(Datatypes.contiguous(count, old.type), entries);
            case 1 -> new NaiveType(Datatypes.vector(count, length, stride, old.type), entries);
            case 2 -> new NaiveType(Datatypes.hvector(count, length, 5L * stride, old.type), entries);
            case 3 -> new NaiveType(Datatypes.indexed(lengths, places, old.type), entries);
            case 4 -> new NaiveType(Datatypes.hindexed(lengths, bytes, old.type), entries);
            case 5 -> new NaiveType(Datatypes.indexedBlock(length, places, old.type), entries);
            case 6 -> new NaiveType(Datatypes.hindexedBlock(length, bytes, old.type), entries);
            case 7 -> new NaiveType(Datatypes.dup(old.type), old.entries);
            case 8 -> old.resized(stride, random.nextInt(-8, 40));
            default -> new NaiveType(Datatypes.struct(lengths, bytes, members), entries);
        };
    }

    private NaiveType resized(long lower, long extent) {
        List<Entry> marked = new ArrayList<>(data(1));
        marked.add(new Entry(Predefined.LB, lower));
        marked.add(new Entry(Predefined.UB, lower + extent));
        return new NaiveType(Datatypes.resized(type, lower, extent), marked);
    }

    private void addTo(List<Entry> target, long origin, int count) {
        long extent = extent();
        for (int i = 0; i < count; i++) {
            for (Entry entry : entries) {
                target.add(new Entry(entry.element, origin + i * extent + entry.at));
            }
        }
    }

    List<Entry> data(int count) {
        List<Entry> all = new ArrayList<>();
        addTo(all, 0, count);
        all.removeIf(entry -> entry.element.sizeBytes() == 0);
        return all;
    }

    long lower() {
        boolean marked = entries.stream().anyMatch(entry -> entry.element == Predefined.LB);
        return entries.stream()
                .filter(entry -> !marked || entry.element == Predefined.LB)
                .mapToLong(Entry::at)
                .min()
                .orElse(0);
    }

    long extent() {
        boolean marked = entries.stream().anyMatch(entry -> entry.element == Predefined.UB);
        long upper = entries.stream()
                .filter(entry -> !marked || entry.element == Predefined.UB)
                .mapToLong(entry -> entry.at + entry.element.sizeBytes())
                .max()
                .orElse(0);
        int alignment =
                entries.stream().mapToInt(entry -> entry.element.sizeBytes()).reduce(1, Math::max);
        long extent = upper - lower();
        while (!marked && extent % alignment != 0) {
            extent++;
        }
        return extent;
    }
}
