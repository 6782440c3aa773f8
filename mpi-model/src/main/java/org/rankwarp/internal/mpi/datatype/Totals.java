package org.rankwarp.internal.mpi.datatype;

/** What adds up along a sequence of basic elements. */
record Totals(long elements, long sizeBytes, long externalBytes, Fingerprint fingerprint) {
    static final Totals NONE = new Totals(0, 0, 0, Fingerprint.EMPTY);

    static Totals of(Predefined element) {
        long externalBytes = (long) element.scalarCount() * element.externalScalarBytes();
        return new Totals(1, element.sizeBytes(), externalBytes, Fingerprint.of(element));
    }

    // The size is the largest of the three, so it overflows first.
    Totals then(Totals next) {
        return new Totals(
                elements + next.elements,
                Checked.add(sizeBytes, next.sizeBytes),
                externalBytes + next.externalBytes,
                fingerprint.then(next.fingerprint));
    }

    Totals repeated(long count) {
        return new Totals(
                elements * count,
                Checked.multiply(sizeBytes, count),
                externalBytes * count,
                fingerprint.repeated(count));
    }

    long measure(boolean inBytes) {
        return inBytes ? sizeBytes : elements;
    }
}
