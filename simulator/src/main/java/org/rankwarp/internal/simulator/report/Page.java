package org.rankwarp.internal.simulator.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.rankwarp.internal.input.TextFiles;
import org.rankwarp.internal.simulator.files.Folders;
import org.rankwarp.internal.simulator.sweep.store.StoredSweep;

/** A report as one HTML file. Users' text enters it only as JSON, which the page's scripts show as text. */
public final class Page implements Folders.Content {
    /** The version is that in the module's pom.xml. */
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/";

    private static final JsonFactory JSON = new JsonFactory();
    private static final int LAST_PRINTABLE_ASCII = 126;

    private interface Data {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private final String script;
    private final String data;

    private Page(String script, Data source) throws IOException {
        this.script = script;
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            source.writeTo(json.setHighestNonEscapedChar(LAST_PRINTABLE_ASCII));
        }
        // Only this character can end a script element or change how it is read, and JSON has it only in strings.
        data = text.toString().replace("<", "\\u003c");
    }

    /** Of a sweep's folder or a result document. */
    public static Page of(Path source) {
        try {
            if (Files.isDirectory(source)) {
                StoredSweep sweep = StoredSweep.read(source);
                return new Page("sweep.js", json -> SweepData.write(sweep, json));
            }
            try (InputStream in = TextFiles.open(source)) {
                return ofRun(in, source.toString());
            }
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            throw RunData.notAResult(source + line, "it is not JSON, or is cut short");
        } catch (IOException e) {
            throw TextFiles.cannotRead(source, e);
        }
    }

    /** Of a result document that need not be stored. */
    public static Page ofDocument(Folders.Content document) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            document.writeTo(bytes);
            return ofRun(new ByteArrayInputStream(bytes.toByteArray()), "the result");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Page ofRun(InputStream in, String source) throws IOException {
        try (JsonParser parser = JSON.createParser(in)) {
            return new Page("run.js", json -> RunData.copy(parser, source, json));
        }
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        copy("head.html", out);
        print("<script type=\"application/json\" id=\"data\">" + data + "</script>\n", out);
        print("<script type=\"text/plain\" id=\"licences\">\n", out);
        for (String notice : new String[] {"NOTICE", "LICENSE", "licenses/LICENSE-d3"}) {
            copy(ECHARTS + notice, out);
        }
        for (String code : new String[] {ECHARTS + "dist/echarts.min.js", "page.js", script}) {
            print("\n</script>\n<script>\n", out);
            copy(code, out);
        }
        print("</script>\n</body>\n</html>\n", out);
    }

    private static void print(String html, OutputStream out) throws IOException {
        out.write(html.getBytes(StandardCharsets.UTF_8));
    }

    private static void copy(String resource, OutputStream out) throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(resource), resource)) {
            in.transferTo(out);
        }
    }
}
