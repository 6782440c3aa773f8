package org.rankwarp.internal.hardware.placement;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.machine.Machine;
import org.rankwarp.internal.hardware.node.NodeNames;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Quantities;
import org.rankwarp.internal.input.Suggestions;
import org.rankwarp.internal.input.TextFiles;

/** Reads a hostfile as MPICH and Open MPI write them. Each line takes the next ranks; a short file starts over. */
final class Hostfile {
    private static final int BUFFER_CHARS = 8192;
    private static final int LONGEST_LINE = 4096;
    private static final int MOST_DIGITS = 9;
    private static final Pattern LINE =
            Pattern.compile("([^\\s:]+)(?:\\s*:\\s*(\\S*)|\\s+slots\\s*=\\s*(\\S*))?", Pattern.CASE_INSENSITIVE);

    /** A number, or a name that ends in one and may go on with a domain. */
    private static final Pattern HOST = Pattern.compile("(\\d+)|([^.]*[^.\\d])(\\d+)(?:\\..+)?");

    /** Tables are faster than a search, but every process of a distributed run would hold all of them. */
    private static final int MOST_LISTED_RANKS = 1 << 23;

    private final Path file;
    private final @Nullable Machine machine;
    private final @Nullable NodeNames names;
    private final int ranks;
    private final Map<Integer, Integer> hostOfNode = new HashMap<>();
    private final Map<Integer, String> stemOfNode = new HashMap<>();
    private int[] nodeOfHost = new int[16];
    private int[] firstRankOfRun = new int[16];
    private int[] hostOfRun = new int[16];
    private int runs;
    private int placedRanks;
    private long lineNumber;

    private Hostfile(Path file, int ranks, @Nullable Machine machine) {
        this.file = file;
        this.machine = machine;
        this.names = machine == null ? null : machine.nodeNames();
        this.ranks = ranks;
    }

    static Placement place(Path file, int ranks, @Nullable Machine machine) {
        Hostfile hostfile = new Hostfile(file, ranks, machine);
        try (Reader text = new InputStreamReader(TextFiles.open(file), StandardCharsets.UTF_8)) {
            hostfile.readLines(text);
        } catch (IOException e) {
            throw TextFiles.cannotRead(file, e);
        }
        return hostfile.finish();
    }

    /** Makes no call for each character, since most hostfiles are read before anything is compiled. */
    private void readLines(Reader text) throws IOException {
        char[] buffer = new char[BUFFER_CHARS];
        String unfinished = "";
        lineNumber = 1;
        char previous = 0;
        for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
            int start = 0;
            for (int at = 0; at < count; previous = buffer[at++]) {
                if (buffer[at] == '\n' && previous == '\r') {
                    start = at + 1;
                } else if (buffer[at] == '\n' || buffer[at] == '\r') {
                    readLine(joined(unfinished, buffer, start, at));
                    unfinished = "";
                    start = at + 1;
                    lineNumber++;
                }
            }
            unfinished = joined(unfinished, buffer, start, count);
        }
        readLine(unfinished);
    }

    private String joined(String head, char[] buffer, int start, int end) {
        if (head.length() + end - start > LONGEST_LINE) {
            throw error("a line may have at most " + LONGEST_LINE + " characters");
        }
        String tail = new String(buffer, start, end - start);
        return head.isEmpty() ? tail : head + tail;
    }

    private void readLine(String line) {
        int comment = line.indexOf('#');
        String entry = (comment < 0 ? line : line.substring(0, comment)).strip();
        if (entry.isEmpty()) {
            return;
        }
        // Most lines are just a name, and a machine's own names may hold blanks.
        int named = names == null || entry.contains(":") || entry.contains("=") ? -1 : names.find(entry);
        if (named >= 0) {
            take(named, 1);
            return;
        }
        Matcher fields = LINE.matcher(entry);
        if (!fields.matches()) {
            throw error("expected 'host', 'host:4' or 'host slots=4', but found '" + entry + "'");
        }
        int node = names == null ? numberedNode(fields.group(1)) : namedNode(fields.group(1), names);
        String slots = fields.group(2) != null ? fields.group(2) : fields.group(3);
        int count = slots == null ? 1 : number(slots);
        if (count < 1) {
            throw error("slots: expected a whole number from 1 to 999,999,999, but found '" + slots + "'");
        }
        take(node, count);
    }

    private void take(int node, int count) {
        int taken = Math.min(count, ranks - placedRanks);
        if (taken == 0) {
            return;
        }
        int host = hostOf(node);
        if (runs == 0 || hostOfRun[runs - 1] != host) {
            if (runs + 1 == hostOfRun.length) {
                hostOfRun = Arrays.copyOf(hostOfRun, runs + runs / 2);
                firstRankOfRun = Arrays.copyOf(firstRankOfRun, hostOfRun.length);
            }
            hostOfRun[runs++] = host;
        }
        placedRanks += taken;
        firstRankOfRun[runs] = placedRanks;
    }

    private int namedNode(String host, NodeNames known) {
        int node = known.find(host);
        if (node < 0) {
            Machine platform = Objects.requireNonNull(machine);
            throw error("there is no host '" + host + "' in " + platform.name()
                    + Suggestions.didYouMean(host, known.someNames()) + "; its hosts run from '" + known.name(0)
                    + "' to '" + known.name(platform.nodeCount() - 1) + "'");
        }
        return node;
    }

    private int numberedNode(String host) {
        Matcher name = HOST.matcher(host);
        int node = name.matches() ? number(name.group(name.group(1) == null ? 3 : 1)) : -1;
        if (node < 0) {
            throw error("host: expected a node's number, or a name that ends in it such as node17, but found '" + host
                    + "'");
        }
        if (machine != null && node >= machine.nodeCount()) {
            throw error("host '" + host + "' is node " + node + ", but the nodes of " + machine.name() + " are 0 to "
                    + (machine.nodeCount() - 1) + "; --set nodes=" + (node + 1) + " enlarges it");
        }
        if (name.group(2) != null) {
            String stem = name.group(2).transform(LetterCase.LOWER);
            String earlier = stemOfNode.putIfAbsent(node, stem);
            if (earlier != null && !earlier.equals(stem)) {
                throw error("hosts '" + earlier + name.group(3) + "' and '" + host + "' would both be node " + node
                        + "; give each a number of its own");
            }
        }
        return node;
    }

    /** The value of plain digits, or -1. */
    private static int number(String digits) {
        int start = 0;
        while (start < digits.length() - 1 && digits.charAt(start) == '0') {
            start++;
        }
        boolean plain = !digits.isEmpty() && digits.length() - start <= MOST_DIGITS;
        for (int index = start; plain && index < digits.length(); index++) {
            plain = digits.charAt(index) >= '0' && digits.charAt(index) <= '9';
        }
        return plain ? Integer.parseInt(digits) : -1;
    }

    private int hostOf(int node) {
        int newHost = hostOfNode.size();
        Integer known = hostOfNode.putIfAbsent(node, newHost);
        if (known != null) {
            return known;
        }
        if (newHost == nodeOfHost.length) {
            nodeOfHost = Arrays.copyOf(nodeOfHost, 2 * newHost);
        }
        nodeOfHost[newHost] = node;
        return newHost;
    }

    private Placement finish() {
        if (placedRanks == 0) {
            throw new InputException(file + ": expected one host a line, but the file names none");
        }
        RepeatingPlacement placement = new RepeatingPlacement(
                ranks,
                Arrays.copyOf(firstRankOfRun, runs + 1),
                Arrays.copyOf(hostOfRun, runs),
                Arrays.copyOf(nodeOfHost, hostOfNode.size()));
        int most = placement.mostRanksPerHost();
        if (machine != null
                && !Placements.sharesCores(machine)
                && most > machine.node().cores()) {
            throw new InputException(file + ": it puts " + Quantities.formatCount(most)
                    + " ranks on one node, but a node of " + machine.name() + " has "
                    + machine.node().cores() + " cores; list more hosts, or --set node.cores=" + most);
        }
        // A run takes 20 bytes, and a listed rank 12.
        return ranks <= MOST_LISTED_RANKS || runs > ranks / 2 ? placement.listed() : placement;
    }

    private InputException error(String problem) {
        return new InputException(file + ":" + lineNumber + ": " + problem);
    }
}
