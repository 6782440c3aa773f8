package org.rankwarp.internal.mpi.datatype;

/** How a number is stored on x86-64 Linux. */
public enum Scalar {
    INT8(1),
    UINT8(1),
    INT16(2),
    UINT16(2),
    INT32(4),
    UINT32(4),
    INT64(8),
    UINT64(8),
    FLOAT32(4),
    FLOAT64(8),
    /** The x87's 80 bits, followed by padding. */
    FLOAT80(16),
    FLOAT128(16),
    NONE(0);

    private final int sizeBytes;

    Scalar(int sizeBytes) {
        this.sizeBytes = sizeBytes;
    }

    public int sizeBytes() {
        return sizeBytes;
    }

    public boolean isSignedInteger() {
        return this == INT8 || this == INT16 || this == INT32 || this == INT64;
    }
}
