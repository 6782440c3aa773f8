package org.rankwarp.internal.bench.tracking;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rankwarp.internal.simulator.result.OutputFile;

/** JSON as maps, lists and scalars, which keep their types from reading to writing. Nulls are left out. */
final class JsonTree {
    private static final JsonFactory FACTORY = new JsonFactory();

    private JsonTree() {}

    static Object read(Path file) throws IOException {
        try (JsonParser json = FACTORY.createParser(file.toFile())) {
            if (json.nextToken() == null) {
                throw new IOException("it is empty");
            }
            return read(json);
        }
    }

    static void write(Object tree, Path file) {
        OutputFile.checked(file).write(out -> {
            JsonGenerator json = FACTORY.createGenerator(out).useDefaultPrettyPrinter();
            write(tree, json);
            json.flush();
        });
    }

    private static Object read(JsonParser json) throws IOException {
        if (json.currentToken() == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(json));
            }
            return items;
        }
        if (json.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Object> fields = new LinkedHashMap<>();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                if (json.nextToken() != JsonToken.VALUE_NULL) {
                    fields.put(name, read(json));
                }
            }
            return fields;
        }
        return json.currentToken().isNumeric() ? json.getNumberValue() : json.getText();
    }

    private static void write(Object value, JsonGenerator json) throws IOException {
        switch (value) {
            case Map<?, ?> fields -> {
                json.writeStartObject();
                for (Map.Entry<?, ?> field : fields.entrySet()) {
                    json.writeFieldName(field.getKey().toString());
                    write(field.getValue(), json);
                }
                json.writeEndObject();
            }
            case List<?> items -> {
                json.writeStartArray();
                for (Object item : items) {
                    write(item, json);
                }
                json.writeEndArray();
            }
            default -> json.writeObject(value);
        }
    }
}
