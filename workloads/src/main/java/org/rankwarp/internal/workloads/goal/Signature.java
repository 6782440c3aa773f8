package org.rankwarp.internal.workloads.goal;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;

/** First bytes that tell how a text is stored. */
enum Signature {
    GZIP("1f8b"),
    BYTE_ORDER_MARK("efbbbf");

    private final String hex;

    Signature(String hex) {
        this.hex = hex;
    }

    int length() {
        return hex.length() / 2;
    }

    /** Looks ahead without consuming anything. */
    boolean begins(BufferedInputStream stream) throws IOException {
        stream.mark(length());
        byte[] head = stream.readNBytes(length());
        stream.reset();
        return Arrays.equals(head, HexFormat.of().parseHex(hex));
    }
}
