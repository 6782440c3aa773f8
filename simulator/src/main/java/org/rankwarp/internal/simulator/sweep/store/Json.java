package org.rankwarp.internal.simulator.sweep.store;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rankwarp.internal.simulator.files.PlainJson;
import org.rankwarp.internal.simulator.result.OutputFile;

/** JSON as maps, lists and scalars. What is read keeps every scalar as its text, and leaves out nulls. */
public final class Json {
    private static final JsonFactory FACTORY = new JsonFactory();
    private static final int LAST_PRINTABLE_ASCII = 126;

    private Json() {}

    /** One line of ASCII, which is also YAML. */
    public static String text(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            PlainJson.write(value, json.setHighestNonEscapedChar(LAST_PRINTABLE_ASCII));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static void write(Path file, Map<String, ?> object) {
        byte[] bytes = (text(object) + "\n").getBytes(StandardCharsets.UTF_8);
        OutputFile.checked(file).write(out -> out.write(bytes));
    }

    static Map<String, Object> read(Path file) throws IOException {
        try (JsonParser json = FACTORY.createParser(Files.newInputStream(file))) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw new IOException("expected a JSON object");
            }
            return readObject(json);
        }
    }

    static String textOf(Map<?, ?> object, String name) throws IOException {
        return field(object, name, String.class);
    }

    static long numberOf(Map<?, ?> object, String name) throws IOException {
        try {
            return Long.parseLong(textOf(object, name));
        } catch (NumberFormatException e) {
            throw new IOException("'" + name + "' is no whole number", e);
        }
    }

    static <T> List<T> listOf(Map<?, ?> object, String name, Class<T> type) throws IOException {
        List<T> items = new ArrayList<>();
        for (Object item : field(object, name, List.class)) {
            if (!type.isInstance(item)) {
                throw new IOException("'" + name + "' holds something unexpected");
            }
            items.add(type.cast(item));
        }
        return items;
    }

    static <T> T field(Map<?, ?> object, String name, Class<T> type) throws IOException {
        Object value = object.get(name);
        if (value == null || !type.isInstance(value)) {
            throw new IOException("'" + name + "' is missing");
        }
        return type.cast(value);
    }

    private static Map<String, Object> readObject(JsonParser json) throws IOException {
        Map<String, Object> object = new LinkedHashMap<>();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            if (json.nextToken() != JsonToken.VALUE_NULL) {
                object.put(name, readValue(json));
            }
        }
        return object;
    }

    private static Object readValue(JsonParser json) throws IOException {
        if (json.currentToken() == JsonToken.START_OBJECT) {
            return readObject(json);
        }
        if (json.currentToken() != JsonToken.START_ARRAY) {
            return json.getText();
        }
        List<Object> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(readValue(json));
        }
        return items;
    }
}
