package org.rankwarp.internal.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Opens text files as people save them. */
public final class TextFiles {
    private static final int HEAD_BYTES = 3;
    private static final int GZIP_BUFFER_BYTES = 1 << 16;

    private TextFiles() {}

    /** The file's text as unbuffered UTF-8 bytes: unpacked if it is gzipped, and without a byte-order mark. */
    public static InputStream open(Path file) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + ": expected a file, but this is a directory");
        }
        try {
            InputStream raw = Files.newInputStream(file);
            try {
                return textOf(raw, file);
            } catch (IOException | InputException e) {
                raw.close();
                throw e;
            }
        } catch (IOException e) {
            throw cannotRead(file, e);
        }
    }

    /** The same for bytes that the caller has opened. */
    public static InputStream textOf(InputStream raw, Path file) throws IOException {
        return withoutByteOrderMark(unpacked(raw), file);
    }

    /** Whether it is a pipe, or the like. */
    public static boolean canBeReadOnlyOnce(Path file) {
        // On macOS, all who open a descriptor by name share one position in it, even in a regular file.
        boolean isDescriptor = file.startsWith("/dev/fd") || file.startsWith("/dev/stdin");
        return Files.exists(file) && !Files.isDirectory(file) && (isDescriptor || !Files.isRegularFile(file));
    }

    /** The error to show when reading a file has failed. */
    public static InputException cannotRead(Path file, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new InputException(file + ": no such file", cause);
        }
        String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new InputException(file + ": cannot be read: " + (reason == null ? "it ends too early" : reason), cause);
    }

    private static InputStream unpacked(InputStream raw) throws IOException {
        PushbackInputStream in = new PushbackInputStream(raw, HEAD_BYTES);
        byte[] head = in.readNBytes(HEAD_BYTES);
        in.unread(head);
        return startsWith(head, 0x1f, 0x8b) ? new GZIPInputStream(in, GZIP_BUFFER_BYTES) : in;
    }

    private static InputStream withoutByteOrderMark(InputStream text, Path file) throws IOException {
        PushbackInputStream in = new PushbackInputStream(text, HEAD_BYTES);
        byte[] head = in.readNBytes(HEAD_BYTES);
        boolean halfZero = head.length >= 2 && (head[0] == 0) != (head[1] == 0);
        if (startsWith(head, 0xff, 0xfe) || startsWith(head, 0xfe, 0xff) || halfZero) {
            throw new InputException(file + ": this looks like UTF-16 or binary data; save it as UTF-8 text");
        }
        if (!startsWith(head, 0xef, 0xbb, 0xbf)) {
            in.unread(head);
        }
        return in;
    }

    private static boolean startsWith(byte[] head, int... magic) {
        for (int i = 0; i < magic.length; i++) {
            if (i >= head.length || (head[i] & 0xff) != magic[i]) {
                return false;
            }
        }
        return true;
    }
}
