package org.rankwarp.internal.mpi.datatype;

/** The standard's type map: data entries, and the lower and upper markers that stick through every constructor. */
record TypeMap(Shape shape, Span lowerMarkers, Span upperMarkers) {
    static TypeMap of(Predefined type) {
        if (type.family() == Family.MARKER) {
            Span origin = new Span(0, 0);
            return type == Predefined.LB
                    ? new TypeMap(Shape.EMPTY, origin, Span.EMPTY)
                    : new TypeMap(Shape.EMPTY, Span.EMPTY, origin);
        }
        if (type.family() == Family.PAIR) {
            long indexBytes = Math.max(type.value().sizeBytes(), type.index().sizeBytes());
            return sequence(new long[] {0, indexBytes}, new TypeMap[] {of(type.value()), of(type.index())});
        }
        return new TypeMap(Shape.element(type), Span.EMPTY, Span.EMPTY);
    }

    /** Keeps the array of displacements. */
    static TypeMap sequence(long[] displacementsBytes, TypeMap[] parts) {
        Shape[] shapes = new Shape[parts.length];
        Span lower = Span.EMPTY;
        Span upper = Span.EMPTY;
        for (int i = 0; i < parts.length; i++) {
            shapes[i] = parts[i].shape;
            lower = lower.union(parts[i].lowerMarkers.shifted(displacementsBytes[i]));
            upper = upper.union(parts[i].upperMarkers.shifted(displacementsBytes[i]));
        }
        return new TypeMap(Shape.sequence(displacementsBytes, shapes), lower, upper);
    }

    TypeMap repeated(long count, long strideBytes) {
        return new TypeMap(
                shape.repeated(count, strideBytes),
                lowerMarkers.repeated(count, strideBytes),
                upperMarkers.repeated(count, strideBytes));
    }

    TypeMap contiguous(long count) {
        return count == 1 ? this : repeated(count, extentBytes());
    }

    TypeMap resized(long lowerBytes, long extentBytes) {
        long upperBytes = Checked.add(lowerBytes, extentBytes);
        return new TypeMap(shape, new Span(lowerBytes, lowerBytes), new Span(upperBytes, upperBytes));
    }

    long lowerBytes() {
        Span deciding = lowerMarkers.isEmpty() ? shape.span.union(upperMarkers) : lowerMarkers;
        return deciding.isEmpty() ? 0 : deciding.low();
    }

    long extentBytes() {
        if (!upperMarkers.isEmpty()) {
            return Checked.subtract(upperMarkers.high(), lowerBytes());
        }
        Span entries = shape.span.union(lowerMarkers);
        long unpaddedBytes = entries.isEmpty() ? 0 : Checked.subtract(entries.high(), lowerBytes());
        return Checked.add(unpaddedBytes, Math.floorMod(-unpaddedBytes, shape.alignmentBytes));
    }
}
