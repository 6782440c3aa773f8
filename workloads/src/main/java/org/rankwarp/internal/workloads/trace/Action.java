package org.rankwarp.internal.workloads.trace;

/** The actions of a trace. The ordinal is the code of the action's record. */
enum Action {
    /** No action of a trace: it joins a rank's runs of records. */
    LINK("", ""),
    SEND("send", "dst tag count [type]"),
    ISEND("isend", "dst tag count [type]"),
    SSEND("Ssend", "dst tag count [type]"),
    ISSEND("ISsend", "dst tag count [type]"),
    RECV("recv", "src tag count [type]"),
    IRECV("irecv", "src tag count [type]"),
    SEND_RECV("sendRecv", "scount dst rcount src stype rtype"),
    WAIT("wait", "src dst tag"),
    TEST("test", "src dst tag"),
    WAIT_ALL("waitall", ""),
    COMPUTE("compute", "flops"),
    SLEEP("sleep", "seconds"),
    INIT("init", ""),
    FINALIZE("finalize", ""),
    COMM_SIZE("comm_size", ""),
    COMM_SPLIT("comm_split", ""),
    COMM_DUP("comm_dup", ""),
    LOCATION("location", ""),
    BARRIER("barrier", ""),
    BCAST("bcast", "count [root [type]]"),
    REDUCE("reduce", "count flops [root [type]]"),
    ALLREDUCE("allreduce", "count flops [type]"),
    SCAN("scan", "count flops [type]"),
    EXSCAN("exscan", "count flops [type]"),
    GATHER("gather", "scount rcount [root [stype [rtype]]]"),
    SCATTER("scatter", "scount rcount [root [stype [rtype]]]"),
    ALLGATHER("allgather", "scount rcount [stype [rtype]]"),
    ALLTOALL("alltoall", "scount rcount [stype [rtype]]"),
    GATHERV("gatherv", "scount RCOUNTS [root [stype [rtype]]]"),
    SCATTERV("scatterv", "SCOUNTS rcount [root [stype [rtype]]]"),
    ALLGATHERV("allgatherv", "scount RCOUNTS [stype rtype] [DISPLACEMENTS]"),
    ALLTOALLV("alltoallv", "stotal SCOUNTS rtotal RCOUNTS [stype [rtype]]"),
    REDUCE_SCATTER("reducescatter", "COUNTS flops [type]");

    private static final Action[] BY_CODE = values();

    private final String label;
    private final String arguments;

    Action(String label, String arguments) {
        this.label = label;
        this.arguments = arguments;
    }

    static Action ofCode(int code) {
        return BY_CODE[code];
    }

    @SuppressWarnings("EnumOrdinal") // Records never leave this run.
    int code() {
        return ordinal();
    }

    String label() {
        return label;
    }

    String usage() {
        return "'rank " + label + " " + arguments + "'";
    }

    boolean isCollective() {
        return compareTo(BARRIER) >= 0;
    }

    /** Whether the line has a count for each rank. */
    boolean hasCountLists() {
        return compareTo(GATHERV) >= 0;
    }
}
