package org.rankwarp.internal.mpi.datatype;

/** The data entries of a type map, as a tree whose size is that of the constructors' arguments. */
abstract sealed class Shape {
    static final Shape EMPTY = new Sequence(new long[0], new Shape[0], Totals.NONE, Span.EMPTY, 1);

    final Totals totals;
    final Span span;
    final int alignmentBytes;
    final CopyPlan plan;

    private Shape(Totals totals, Span span, int alignmentBytes, CopyPlan plan) {
        this.totals = totals;
        this.span = span;
        this.alignmentBytes = alignmentBytes;
        this.plan = plan;
    }

    static Shape element(Predefined element) {
        return new Run(element, Totals.of(element));
    }

    static Shape sequence(long[] displacementsBytes, Shape[] parts) {
        Totals totals = Totals.NONE;
        Span span = Span.EMPTY;
        int alignmentBytes = 1;
        for (int i = 0; i < parts.length; i++) {
            totals = totals.then(parts[i].totals);
            span = span.union(parts[i].span.shifted(displacementsBytes[i]));
            alignmentBytes = Math.max(alignmentBytes, parts[i].alignmentBytes);
        }
        return span.isEmpty() ? EMPTY : new Sequence(displacementsBytes, parts, totals, span, alignmentBytes);
    }

    final Shape repeated(long count, long strideBytes) {
        if (count == 0 || span.isEmpty()) {
            return EMPTY;
        }
        if (count == 1) {
            return this;
        }
        if (this instanceof Run run && strideBytes == totals.sizeBytes()) {
            return new Run(run.element, totals.repeated(count));
        }
        return new Repeat(this, count, strideBytes);
    }

    /** The totals of the most leading elements that fit in a limit, on repetitions of this shape without end. */
    final Totals leading(long limit, boolean inBytes) {
        long each = totals.measure(inBytes);
        return each == 0 ? Totals.NONE : totals.repeated(limit / each).then(within(limit % each, inBytes));
    }

    /** As {@link #leading}, for a limit below this shape's own measure. */
    abstract Totals within(long limit, boolean inBytes);

    abstract Predefined elementAt(long index);

    abstract boolean walk(long originBytes, ElementVisitor visitor);

    private static final class Run extends Shape {
        private final Predefined element;

        Run(Predefined element, Totals all) {
            super(
                    all,
                    new Span(0, all.sizeBytes()),
                    element.scalar().sizeBytes(),
                    new CopyPlan.Block(0, all.sizeBytes()));
            this.element = element;
        }

        @Override
        Totals within(long limit, boolean inBytes) {
            return Totals.of(element).repeated(inBytes ? limit / element.sizeBytes() : limit);
        }

        @Override
        Predefined elementAt(long index) {
            return element;
        }

        @Override
        boolean walk(long originBytes, ElementVisitor visitor) {
            return visitor.visit(element, originBytes, totals.elements());
        }
    }

    private static final class Repeat extends Shape {
        private final Shape body;
        private final long count;
        private final long strideBytes;

        Repeat(Shape body, long count, long strideBytes) {
            super(
                    body.totals.repeated(count),
                    body.span.repeated(count, strideBytes),
                    body.alignmentBytes,
                    body.plan.repeated(count, strideBytes));
            this.body = body;
            this.count = count;
            this.strideBytes = strideBytes;
        }

        @Override
        Totals within(long limit, boolean inBytes) {
            return body.leading(limit, inBytes);
        }

        @Override
        Predefined elementAt(long index) {
            return body.elementAt(index % body.totals.elements());
        }

        @Override
        boolean walk(long originBytes, ElementVisitor visitor) {
            for (long i = 0; i < count; i++) {
                if (!body.walk(originBytes + i * strideBytes, visitor)) {
                    return false;
                }
            }
            return true;
        }
    }

    private static final class Sequence extends Shape {
        private final long[] displacementsBytes;
        private final Shape[] parts;

        Sequence(long[] displacementsBytes, Shape[] parts, Totals totals, Span span, int alignmentBytes) {
            super(totals, span, alignmentBytes, CopyPlan.sequence(displacementsBytes, parts));
            this.displacementsBytes = displacementsBytes;
            this.parts = parts;
        }

        @Override
        Totals within(long limit, boolean inBytes) {
            Totals before = Totals.NONE;
            for (Shape part : parts) {
                long left = limit - before.measure(inBytes);
                if (left < part.totals.measure(inBytes)) {
                    return before.then(part.within(left, inBytes));
                }
                before = before.then(part.totals);
            }
            return before;
        }

        @Override
        Predefined elementAt(long index) {
            int part = 0;
            long left = index;
            while (left >= parts[part].totals.elements()) {
                left -= parts[part++].totals.elements();
            }
            return parts[part].elementAt(left);
        }

        @Override
        boolean walk(long originBytes, ElementVisitor visitor) {
            for (int i = 0; i < parts.length; i++) {
                if (!parts[i].walk(originBytes + displacementsBytes[i], visitor)) {
                    return false;
                }
            }
            return true;
        }
    }
}
