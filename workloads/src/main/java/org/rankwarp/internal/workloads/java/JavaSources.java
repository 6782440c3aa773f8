package org.rankwarp.internal.workloads.java;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import mpi.MPI;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.TextFiles;

/**
 * A source file, compiled in memory together with the sources that it needs from its tree.
 *
 * @param classes class files by binary name
 * @param topLevel the classes that the file itself declares
 */
record JavaSources(Map<String, byte[]> classes, List<String> topLevel, List<Path> files) {
    static final JavaSources NONE = new JavaSources(Map.of(), List.of(), List.of());

    private static final int MOST_ERRORS = 10;
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([\\w.]+)\\s*;");

    static JavaSources compile(Path file, List<Path> classPath) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new InputException(file + ": this Java has no compiler; use a JDK, or give a class on --classpath");
        }
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager standard =
                compiler.getStandardFileManager(diagnostics, Locale.ROOT, StandardCharsets.UTF_8)) {
            Source source = new Source(file);
            List<Path> libraries = new ArrayList<>(List.of(binding()));
            libraries.addAll(classPath);
            standard.setLocationFromPaths(StandardLocation.CLASS_PATH, libraries);
            standard.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(rootOf(file, source.text)));
            Collector collector = new Collector(standard, source);
            List<String> options = List.of("-g", "-proc:none", "-nowarn", "-Xprefer:source", "-XDstringConcat=inline");
            if (!compiler.getTask(null, collector, diagnostics, options, null, List.of(source))
                    .call()) {
                throw new InputException(describe(diagnostics, file));
            }
            return new JavaSources(collector.classes, collector.topLevel, List.copyOf(collector.files));
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        }
    }

    private static Path binding() {
        try {
            return Path.of(MPI.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The folder that the file's package counts from, or else its own. */
    private static Path rootOf(Path file, String text) {
        Path folder = file.toAbsolutePath().resolveSibling(".").normalize();
        Matcher declared = PACKAGE.matcher(text);
        if (!declared.find()) {
            return folder;
        }
        Path tail = Path.of(declared.group(1).replace('.', '/'));
        return folder.endsWith(tail)
                ? folder.resolve("../".repeat(tail.getNameCount())).normalize()
                : folder;
    }

    private static String describe(DiagnosticCollector<JavaFileObject> diagnostics, Path file) {
        List<String> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
            if (found.getKind() == Diagnostic.Kind.ERROR) {
                String name = found.getSource() == null
                        ? file.toString()
                        : found.getSource().getName();
                String line = found.getLineNumber() > 0 ? ":" + found.getLineNumber() : "";
                errors.add(name + line + ": " + found.getMessage(Locale.ROOT));
            }
        }
        String shown = String.join("\n", errors.subList(0, Math.min(MOST_ERRORS, errors.size())));
        return errors.size() > MOST_ERRORS ? shown + "\nand more errors" : shown;
    }

    private static final class Source extends SimpleJavaFileObject {
        private final Path file;
        private final String text;

        Source(Path file) throws IOException {
            super(file.toUri(), Kind.SOURCE);
            this.file = file;
            String content = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
            this.text = content.startsWith("\uFEFF") ? content.substring(1) : content;
        }

        @Override
        public String getName() {
            return file.toString();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** As with {@code java FILE}, the file need not be named after its public class. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind wanted) {
            return wanted == Kind.SOURCE && !simpleName.endsWith("-info");
        }
    }

    private static final class Collector extends ForwardingJavaFileManager<StandardJavaFileManager> {
        private final Source main;
        private final Map<String, byte[]> classes = new LinkedHashMap<>();
        private final List<String> topLevel = new ArrayList<>();
        private final Set<Path> files = new LinkedHashSet<>();

        Collector(StandardJavaFileManager standard, Source main) {
            super(standard);
            this.main = main;
            files.add(main.file);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject source) {
            if (!source.equals(main)) {
                files.add(Path.of(source.toUri()));
            } else if (!name.contains("$")) {
                topLevel.add(name);
            }
            return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.put(name, toByteArray());
                        }
                    };
                }
            };
        }
    }
}
