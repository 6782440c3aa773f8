package org.rankwarp.internal.fuzz.targets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * A binary format as the fuzzer sees it: its blocks with a mark between them, unpacked and without checksums. A target
 * seals them again, or no change would get past the checksums to a decoder.
 */
final class Blocks {
    private static final String MARK = "\u00fe|\u00fd|";

    private Blocks() {}

    static byte[] join(List<byte[]> blocks) {
        List<String> texts =
                blocks.stream().map(block -> new String(block, ISO_8859_1)).toList();
        return String.join(MARK, texts).getBytes(ISO_8859_1);
    }

    static List<byte[]> split(byte[] input) {
        return Stream.of(new String(input, ISO_8859_1).split(Pattern.quote(MARK), -1))
                .map(text -> text.getBytes(ISO_8859_1))
                .toList();
    }

    static int checksum(byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }
}
