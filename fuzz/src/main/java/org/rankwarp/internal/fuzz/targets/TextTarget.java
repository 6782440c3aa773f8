package org.rankwarp.internal.fuzz.targets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankwarp.internal.input.InputException;

/** A text file. Gzipped and on several threads, it must give the same result or message as plain on one. */
final class TextTarget implements Target {
    /** Some formats name other files. The fuzzer must not be led out of its folder, to a device or to a host. */
    private static final Pattern OUTSIDE_PATH = Pattern.compile("(?<![\\w/<*])/[a-zA-Z.]|\\.\\./|://");

    /** Mistakes of a whole file or run, which have no line. */
    private static final Pattern WITHOUT_LINE =
            Pattern.compile("UTF-16|cannot be read|no such file|this is a directory|file names none|ranks on one node"
                    + "|with its title lines|found none to use|rows can be fitted"
                    + "|expected a skeleton|program: expected a list| is required|expected settings of the form");

    private static final Pattern OF_THE_RUN = Pattern.compile(
            "this run is over a limit|this run needs about|--set: |machine .*: topology is required|5 ranks at ");

    private final Path plain;
    private final Path packed;
    private final String name;
    private final Reading reading;

    @FunctionalInterface
    interface Reading {
        /** Returns all that must not depend on threads or packing. */
        String of(Path file, int threads);
    }

    TextTarget(Path folder, String name, Reading reading) {
        String file = name + (name.equals("platform") ? ".xml" : ".yaml".repeat(name.equals("machine") ? 1 : 0));
        this.plain = folder.resolve("plain").resolve(file);
        this.packed = folder.resolve("other").resolve(file);
        this.name = name;
        this.reading = reading;
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>(Disk.seeds(name));
        seeds.add(Disk.gzipped(seeds.getFirst()));
        return seeds;
    }

    @Override
    public void read(byte[] input) {
        if (!isGzipped(input)
                && OUTSIDE_PATH.matcher(new String(input, ISO_8859_1)).find()) {
            throw new InputException(plain + ": cannot be read: it may name a file outside its folder");
        }
        Disk.write(plain, input);
        Disk.write(packed, isGzipped(input) ? input : Disk.gzipped(input));
        String first;
        try {
            first = reading.of(plain, 1);
        } catch (InputException refusal) {
            requireSame(String.valueOf(refusal.getMessage()));
            throw refusal;
        }
        if (!first.contains(Runs.CUT_SHORT)) {
            requireSame(first);
        }
    }

    private void requireSame(String first) {
        String second;
        try {
            second = reading.of(packed, 3);
        } catch (InputException refusal) {
            second = String.valueOf(refusal.getMessage());
        }
        if (!second.contains(Runs.CUT_SHORT)) {
            Fault.unlessEqual(
                    "gzipped and on three threads, the answer is another",
                    first,
                    second.replace(
                            packed.resolveSibling("").toString(),
                            plain.resolveSibling("").toString()));
        }
    }

    @Override
    public boolean namesItsPlace(String message, byte[] input) {
        Matcher place =
                Pattern.compile(Pattern.quote(plain.toString()) + ":(\\d+)").matcher(message);
        if (place.find()) {
            long line = Long.parseLong(place.group(1));
            return line >= 1
                    && (isGzipped(input)
                            || line <= new String(input, ISO_8859_1).lines().count() + 1);
        }
        return OF_THE_RUN.matcher(message).lookingAt()
                || (message.contains(plain.resolveSibling("").toString())
                        && WITHOUT_LINE.matcher(message).find());
    }

    static boolean isGzipped(byte[] input) {
        return input.length >= 2 && input[0] == 0x1f && input[1] == (byte) 0x8b;
    }
}
