package org.rankwarp.internal.simulator.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.rankwarp.internal.kernel.record.StorageException;
import org.rankwarp.internal.simulator.files.Folders;

/** The few things that a log needs of files beyond reading and writing them. */
final class Disk {
    private static final int BUFFER_BYTES = 1 << 20;

    private Disk() {}

    static int checksumOf(Path file) {
        CRC32C crc = new CRC32C();
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);
            while (channel.read(buffer.clear()) >= 0) {
                crc.update(buffer.flip());
            }
        } catch (IOException e) {
            throw StorageException.cannotRead(file, e);
        }
        return (int) crc.getValue();
    }

    /** The names in a folder, sorted; none if it does not exist. */
    static List<String> namesIn(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw StorageException.cannotRead(folder, e);
        }
    }

    static void deleteTree(Path top) {
        try {
            Folders.deleteTree(top);
        } catch (IOException e) {
            throw StorageException.cannotWrite(top, e);
        }
    }
}
