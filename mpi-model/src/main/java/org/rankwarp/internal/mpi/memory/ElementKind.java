package org.rankwarp.internal.mpi.memory;

/** What a program declared its storage to hold. */
public enum ElementKind {
    BYTE(1),
    BOOLEAN(1),
    CHAR(2),
    SHORT(2),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8),
    /** Nothing is known, as of a C pointer. */
    UNTYPED(1);

    private final int sizeBytes;

    ElementKind(int sizeBytes) {
        this.sizeBytes = sizeBytes;
    }

    public int sizeBytes() {
        return sizeBytes;
    }
}
