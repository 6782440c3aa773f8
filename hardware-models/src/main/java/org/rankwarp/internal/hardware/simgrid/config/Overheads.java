package org.rankwarp.internal.hardware.simgrid.config;

import org.rankwarp.internal.input.LetterCase;

/** What a host's ranks pay for a blocking send, an immediate send and a receive. */
public record Overheads(OverheadTable send, OverheadTable immediateSend, OverheadTable receive) {
    /** Applies a host's property. Any but these three means nothing to an MPI run. */
    public Overheads withProperty(String name, String value) {
        return switch (name.transform(LetterCase.LOWER)) {
            case "smpi/os" -> new Overheads(OverheadTable.parse(value), immediateSend, receive);
            case "smpi/ois" -> new Overheads(send, OverheadTable.parse(value), receive);
            case "smpi/or" -> new Overheads(send, immediateSend, OverheadTable.parse(value));
            default -> this;
        };
    }
}
