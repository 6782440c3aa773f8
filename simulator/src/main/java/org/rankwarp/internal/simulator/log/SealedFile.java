package org.rankwarp.internal.simulator.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.kernel.record.StorageException;
import org.rankwarp.internal.simulator.files.Folders;
import org.rankwarp.internal.simulator.files.PlainJson;

/** A small JSON file of a log. Its first field is the format, and its last the CRC-32C of the bytes before that. */
final class SealedFile {
    static final int FORMAT = 1;

    private static final Pattern HEAD = Pattern.compile("\\A\\{\\s*\"format\"\\s*:\\s*(\\d{1,9})\\b");
    private static final String CHECKSUM_FIELD = ",\n  \"crc32c\" : \"";
    private static final String END = "\"\n}\n";

    private SealedFile() {}

    /** Replaces the file in one step. If {@code durable}, the new one then outlives a crash of the computer. */
    static void write(Path file, Map<String, ?> fields, boolean durable) {
        Path draft = file.resolveSibling(file.getFileName() + ".part");
        try {
            String body = toJson(fields);
            String text = body + CHECKSUM_FIELD + checksum(body.getBytes(StandardCharsets.UTF_8)) + END;
            Folders.replace(file, draft, durable, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
        } catch (IOException e) {
            throw StorageException.cannotWrite(file, e);
        }
    }

    static Setting read(Path file) {
        String text;
        try {
            text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw StorageException.cannotRead(file, e);
        }
        Matcher head = HEAD.matcher(text);
        if (head.find() && Integer.parseInt(head.group(1)) > FORMAT) {
            throw new StorageException(
                    file + ": is of format " + head.group(1) + ", which is newer than this version"
                            + " of rankwarp; it reads format " + FORMAT,
                    null);
        }
        String body = text.substring(0, Math.max(0, text.lastIndexOf(CHECKSUM_FIELD)));
        if (!text.equals(body + CHECKSUM_FIELD + checksum(body.getBytes(StandardCharsets.UTF_8)) + END)) {
            throw StorageException.damaged(file, "it fails its checksum");
        }
        return Setting.parseYaml(text, file.toString());
    }

    static String checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }

    /** Without the closing brace. */
    private static String toJson(Map<String, ?> fields) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.setPrettyPrinter(new DefaultPrettyPrinter());
            // The reader takes it as YAML, which has no place for some raw characters.
            json.setHighestNonEscapedChar('~');
            Map<String, Object> all = new LinkedHashMap<>(Map.of("format", FORMAT));
            all.putAll(fields);
            PlainJson.write(all, json);
        }
        String whole = text.toString();
        return whole.substring(0, whole.length() - 1).stripTrailing();
    }
}
