package org.rankwarp.internal.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Turns one YAML document into a tree of values. Only this class loads the YAML library. */
final class YamlReader {
    private static final int MAX_FILE_BYTES = 16 << 20;
    private static final int MAX_VALUES = 1_000_000;
    private static final int TAB_WIDTH = 8;

    private final String originName;
    private final boolean withLines;
    private final @Nullable Path folder;
    private int valueCount;

    YamlReader(String originName, boolean withLines, @Nullable Path folder) {
        this.originName = originName;
        this.withLines = withLines;
        this.folder = folder;
    }

    static Value read(Path file) {
        byte[] bytes;
        try (InputStream in = TextFiles.open(file)) {
            bytes = in.readNBytes(MAX_FILE_BYTES + 1);
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        }
        if (bytes.length > MAX_FILE_BYTES) {
            throw new InputException(file + ": a YAML file may hold at most 16 MiB");
        }
        return new YamlReader(file.toString(), true, file.getParent()).parse(new String(bytes, StandardCharsets.UTF_8));
    }

    Value parse(String text) {
        // Scalars stay text, and their meaning is the reader's choice: 'no' and '010' are never guessed at.
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new FailsafeSchema())
                .setCodePointLimit(TAB_WIDTH * MAX_FILE_BYTES)
                .setBufferSize(Math.max(1024, text.length()))
                .setMaxAliasesForCollections(MAX_VALUES)
                .build();
        try {
            Optional<Node> root =
                    new Composer(settings, new DepthLimitedParser(settings, withoutTabs(text))).getSingleNode();
            if (root.isEmpty()
                    || (root.get() instanceof ScalarNode only && only.getValue().isEmpty() && withLines)) {
                return new Value.Mapping(originName, Map.of());
            }
            return convert(root.get(), originName, "", 0);
        } catch (MarkedYamlEngineException e) {
            String context = e.getContext() == null || e.getContext().isEmpty() ? "" : e.getContext() + ", ";
            throw new InputException(origin(e.getProblemMark()) + ": not valid YAML: " + context + e.getProblem(), e);
        } catch (ReaderException e) {
            // The library gives no line for this one.
            long line = text.substring(0, text.indexOf(e.getCodePoint()) + 1)
                    .lines()
                    .count();
            throw new InputException(
                    originName + (withLines ? ":" + Math.max(1, line) : "")
                            + ": not valid YAML: it may not hold the character "
                            + String.format("U+%04X", e.getCodePoint()),
                    e);
        } catch (YamlEngineException e) {
            throw new InputException(originName + ": not valid YAML: " + e.getMessage(), e);
        }
    }

    /** YAML forbids tabs in indentation, but editors put them there. */
    private static String withoutTabs(String text) {
        StringBuilder clean = new StringBuilder(text.length());
        int lineStart = 0;
        boolean inIndentation = true;
        for (int i = text.startsWith("\uFEFF") ? 1 : 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\t') {
                clean.repeat(' ', inIndentation ? TAB_WIDTH - (clean.length() - lineStart) % TAB_WIDTH : 1);
                continue;
            }
            clean.append(c);
            if (c == '\n' || c == '\r') {
                lineStart = clean.length();
                inIndentation = true;
            } else if (c != ' ') {
                inIndentation = false;
            }
        }
        return clean.toString();
    }

    private Value convert(Node node, String origin, String path, int depth) {
        if (depth > Value.MAX_DEPTH) {
            throw tooDeep(origin);
        }
        if (++valueCount > MAX_VALUES) {
            throw new InputException(origin + ": the file holds more than 1,000,000 values once aliases are expanded");
        }
        if (node instanceof MappingNode mapping) {
            return convertMapping(mapping, origin, path, depth);
        }
        if (node instanceof SequenceNode sequence) {
            List<Value> items = new ArrayList<>();
            for (Node item : sequence.getValue()) {
                items.add(convert(item, origin(item.getStartMark()), path, depth + 1));
            }
            return new Value.Sequence(origin, items);
        }
        return new Value.Scalar(origin, ((ScalarNode) node).getValue(), folder);
    }

    private Value convertMapping(MappingNode mapping, String origin, String path, int depth) {
        Map<String, Value.Entry> entries = new LinkedHashMap<>();
        for (NodeTuple tuple : mapping.getValue()) {
            String keyOrigin = origin(tuple.getKeyNode().getStartMark());
            if (!(tuple.getKeyNode() instanceof ScalarNode keyNode)) {
                throw new InputException(keyOrigin + ": expected a name before ':', but found a list or a map");
            }
            String key = keyNode.getValue();
            int innerDepth = depth + Keys.split(key).size();
            Value value = convert(tuple.getValueNode(), keyOrigin, Keys.join(path, key), innerDepth);
            addNew(entries, (Value.Mapping) Value.nest(key, value), path);
        }
        return new Value.Mapping(origin, entries);
    }

    /** Maps may be spread over several dotted keys, but no value may be given twice. */
    private static void addNew(Map<String, Value.Entry> entries, Value.Mapping more, String path) {
        for (Value.Entry entry : more.entries().values()) {
            Value.Entry old = entries.putIfAbsent(Keys.identity(entry.key()), entry);
            if (old == null) {
                continue;
            }
            String entryPath = Keys.join(path, entry.key());
            if (!(old.value() instanceof Value.Mapping first && entry.value() instanceof Value.Mapping second)) {
                throw new InputException(entry.value().origin() + ": " + entryPath + ": given twice; the first is at "
                        + old.value().origin());
            }
            Map<String, Value.Entry> joined = new LinkedHashMap<>(first.entries());
            addNew(joined, second, entryPath);
            entries.put(
                    Keys.identity(entry.key()), new Value.Entry(old.key(), new Value.Mapping(first.origin(), joined)));
        }
    }

    private String origin(Optional<Mark> mark) {
        return withLines && mark.isPresent() ? originName + ":" + (mark.get().getLine() + 1) : originName;
    }

    private static InputException tooDeep(String origin) {
        return new InputException(origin + ": lists and maps may nest at most " + Value.MAX_DEPTH + " deep");
    }

    /** The library composes by recursion, so nesting has to be refused before it gets there. */
    private final class DepthLimitedParser extends ParserImpl {
        private int depth;

        DepthLimitedParser(LoadSettings settings, String text) {
            super(settings, new StreamReader(settings, text));
        }

        @Override
        public Event next() {
            Event event = super.next();
            if (event instanceof CollectionEndEvent) {
                depth--;
            } else if (event instanceof CollectionStartEvent && ++depth > Value.MAX_DEPTH) {
                throw tooDeep(origin(event.getStartMark()));
            }
            return event;
        }
    }
}
