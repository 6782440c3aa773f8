package org.rankwarp.internal.mpi.error;

import org.jspecify.annotations.Nullable;

/** The error classes of MPI 3.1, numbered as in MPICH's ABI. */
public enum ErrorClass {
    SUCCESS(0, "No error"),
    BUFFER(1, "Invalid buffer"),
    COUNT(2, "Invalid count"),
    TYPE(3, "Invalid datatype"),
    TAG(4, "Invalid tag"),
    COMM(5, "Invalid communicator"),
    RANK(6, "Invalid rank"),
    ROOT(7, "Invalid root"),
    GROUP(8, "Invalid group"),
    OP(9, "Invalid operator"),
    TOPOLOGY(10, "Invalid topology"),
    DIMS(11, "Invalid dimensions"),
    ARG(12, "Invalid argument"),
    UNKNOWN(13, "Unknown error"),
    TRUNCATE(14, "Message truncated"),
    OTHER(15, "Error of no other class"),
    INTERN(16, "Internal error"),
    IN_STATUS(17, "The error is in a status"),
    PENDING(18, "The request is still pending"),
    REQUEST(19, "Invalid request"),
    ACCESS(20, "Permission denied"),
    AMODE(21, "Invalid access mode"),
    BAD_FILE(22, "Invalid file name"),
    CONVERSION(23, "A data conversion failed"),
    DUP_DATAREP(24, "The data representation is already defined"),
    FILE_EXISTS(25, "The file exists"),
    FILE_IN_USE(26, "The file is in use"),
    FILE(27, "Invalid file handle"),
    INFO(28, "Invalid info object"),
    INFO_KEY(29, "Invalid info key"),
    INFO_VALUE(30, "Invalid info value"),
    INFO_NOKEY(31, "No such info key"),
    IO(32, "Input or output failed"),
    NAME(33, "No such service name"),
    NO_MEM(34, "Out of memory"),
    NOT_SAME(35, "The ranks disagree on a collective call"),
    NO_SPACE(36, "Out of space"),
    NO_SUCH_FILE(37, "No such file"),
    PORT(38, "Invalid port name"),
    QUOTA(39, "Quota exceeded"),
    READ_ONLY(40, "The file is read-only"),
    SERVICE(41, "The service name is not published"),
    SPAWN(42, "Processes could not be spawned"),
    UNSUPPORTED_DATAREP(43, "Unsupported data representation"),
    UNSUPPORTED_OPERATION(44, "Unsupported operation"),
    WIN(45, "Invalid window"),
    BASE(46, "Invalid base address"),
    LOCKTYPE(47, "Invalid lock type"),
    KEYVAL(48, "Invalid attribute key"),
    RMA_CONFLICT(49, "Conflicting accesses to a window"),
    RMA_SYNC(50, "Wrong synchronisation of one-sided calls"),
    SIZE(51, "Invalid size"),
    DISP(52, "Invalid displacement"),
    ASSERT(53, "Invalid assertion"),
    RMA_RANGE(55, "The target memory is outside the window"),
    RMA_ATTACH(56, "Memory cannot be attached"),
    RMA_SHARED(57, "Memory cannot be shared"),
    RMA_FLAVOR(58, "The window has the wrong flavour");

    /** MPI_ERR_LASTCODE: classes and codes that a program adds lie above it. */
    public static final int LAST_CODE = 0x3fffffff;

    private final int code;
    private final String text;

    ErrorClass(int code, String text) {
        this.code = code;
        this.text = text;
    }

    public static @Nullable ErrorClass withCode(int code) {
        for (ErrorClass candidate : values()) {
            if (candidate.code == code) {
                return candidate;
            }
        }
        return null;
    }

    public int code() {
        return code;
    }

    public String text() {
        return text;
    }

    /** The constant's name in C, such as MPI_ERR_RANK. */
    public String mpiName() {
        return this == SUCCESS ? "MPI_SUCCESS" : "MPI_ERR_" + name();
    }
}
