package org.rankwarp.internal.mpi.datatype;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An immutable datatype, which any number of ranks and threads may share. Names, attributes and being committed belong
 * to a handle, not to this. {@link Datatypes} and {@link ArrayTypes} make new ones, and {@link Packing} moves data.
 */
public final class Datatype {
    /** MPI_UNDEFINED, for a count that is not whole. */
    public static final int UNDEFINED = -32766;

    private static final Datatype[] PREDEFINED = predefinedTypes();

    final TypeMap map;
    private final Contents contents;
    private final @Nullable Predefined base;
    private final long sizeBytes;
    private final long lowerBoundBytes;
    private final long upperBoundBytes;
    private final long trueExtentBytes;
    private final boolean contiguous;

    Datatype(TypeMap map, Contents contents, @Nullable Predefined base) {
        this.map = map;
        this.contents = contents;
        this.base = base;
        this.sizeBytes = map.shape().totals.sizeBytes();
        this.lowerBoundBytes = map.lowerBytes();
        this.upperBoundBytes = Checked.add(lowerBoundBytes, map.extentBytes());
        Span data = map.shape().span;
        this.trueExtentBytes = data.isEmpty() ? 0 : Checked.subtract(data.high(), data.low());
        this.contiguous = map.shape().plan instanceof CopyPlan.Block && sizeBytes == map.extentBytes();
    }

    private static Datatype[] predefinedTypes() {
        Contents named = new Contents(Combiner.NAMED, List.of(), new long[0]);
        Predefined[] all = Predefined.values();
        Datatype[] types = new Datatype[all.length];
        for (int i = 0; i < all.length; i++) {
            types[i] = new Datatype(TypeMap.of(all[i]), named, all[i]);
        }
        return types;
    }

    @SuppressWarnings("EnumOrdinal") // The table is filled in the same order.
    public static Datatype of(Predefined type) {
        return PREDEFINED[type.ordinal()];
    }

    /** Null for a derived type. */
    public @Nullable Predefined predefined() {
        return contents.combiner() == Combiner.NAMED ? base : null;
    }

    /** The one predefined type that all of the data consists of, or null if there are several. */
    public @Nullable Predefined base() {
        return base;
    }

    public Contents contents() {
        return contents;
    }

    public long sizeBytes() {
        return sizeBytes;
    }

    /** The packed size of {@code count} items. A negative count is an error. */
    public long sizeBytes(long count) {
        return Checked.multiply(Checked.count(count), sizeBytes);
    }

    public long lowerBoundBytes() {
        return lowerBoundBytes;
    }

    public long upperBoundBytes() {
        return upperBoundBytes;
    }

    public long extentBytes() {
        return upperBoundBytes - lowerBoundBytes;
    }

    public long trueLowerBoundBytes() {
        return sizeBytes == 0 ? 0 : map.shape().span.low();
    }

    public long trueExtentBytes() {
        return trueExtentBytes;
    }

    /** The lowest offset that {@code count} items touch. */
    public long lowestOffset(long count) {
        Span touched = map.shape().span.repeated(count, extentBytes());
        return touched.isEmpty() ? 0 : touched.low();
    }

    /** The offset just past the highest that {@code count} items touch. */
    public long endOffset(long count) {
        Span touched = map.shape().span.repeated(count, extentBytes());
        return touched.isEmpty() ? 0 : touched.high();
    }

    /** Whether any number of items are one block, in order, from the true lower bound. */
    public boolean isContiguous() {
        return contiguous;
    }

    /** Basic elements in one item; a pair has two. */
    public long elementCount() {
        return map.shape().totals.elements();
    }

    /** MPI_Get_count: the items in a message, or {@link #UNDEFINED}. */
    public long countIn(long messageBytes) {
        if (sizeBytes == 0) {
            return messageBytes == 0 ? 0 : UNDEFINED;
        }
        return messageBytes % sizeBytes == 0 ? messageBytes / sizeBytes : UNDEFINED;
    }

    /** MPI_Get_elements: the basic elements in a message, or {@link #UNDEFINED} if it ends inside one. */
    public long elementsIn(long messageBytes) {
        Totals whole = map.shape().leading(messageBytes, true);
        return whole.sizeBytes() == messageBytes ? whole.elements() : UNDEFINED;
    }

    /** The size of a message of so many basic elements, for MPI_Status_set_elements. */
    public long bytesOfElements(long elements) {
        return map.shape().leading(Checked.count(elements), false).sizeBytes();
    }

    public Signature signature(long count) {
        return new Signature(map.shape().repeated(Checked.count(count), 0));
    }

    /** Visits the elements of {@code count} items, and returns false if the visitor stopped. */
    public boolean walk(long count, ElementVisitor visitor) {
        return map.shape().repeated(Checked.count(count), extentBytes()).walk(0, visitor);
    }

    @Override
    public String toString() {
        Predefined named = predefined();
        if (named != null) {
            return named.mpiName();
        }
        return contents.combiner().name().toLowerCase(Locale.ROOT) + " of "
                + (base == null ? "several types" : base.mpiName());
    }
}
