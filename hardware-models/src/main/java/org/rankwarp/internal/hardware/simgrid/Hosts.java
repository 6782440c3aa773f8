package org.rankwarp.internal.hardware.simgrid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.node.NodeNames;
import org.rankwarp.internal.hardware.node.Processors;
import org.rankwarp.internal.hardware.simgrid.config.Overheads;
import org.rankwarp.internal.hardware.simgrid.zone.NameRange;
import org.rankwarp.internal.hardware.simgrid.zone.Point;
import org.rankwarp.internal.hardware.simgrid.zone.Trail;
import org.rankwarp.internal.hardware.simgrid.zone.Walks;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Quantities;

/** A platform's hosts, numbered in the order of declaration. It grows only while the platform is read. */
public final class Hosts implements Processors, NodeNames {
    private static final int MOST_SUGGESTIONS = 1 << 12;

    private final List<HostGroup> groups = new ArrayList<>();
    private final List<Cluster> clusters = new ArrayList<>();
    private final Map<String, Integer> singles = new LinkedHashMap<>();
    private int[] firstHosts = new int[8];
    private int count;
    private int mostCores;

    private record Cluster(NameRange names, int firstHost) {}

    public void add(HostGroup group) {
        if (group.size() > NameRange.MOST_NAMES - count) {
            throw new InputException(
                    "a platform may have at most " + Quantities.formatCount(NameRange.MOST_NAMES) + " hosts");
        }
        NameRange names = group.names();
        if (names == null) {
            requireNew(exactly(group.name(0)) >= 0 ? Optional.of(group.name(0)) : Optional.empty());
            singles.put(group.name(0), count);
        } else {
            for (Cluster cluster : clusters) {
                requireNew(names.commonName(cluster.names()));
            }
            for (String single : singles.keySet()) {
                requireNew(names.indexOf(single, false) >= 0 ? Optional.of(single) : Optional.empty());
            }
            clusters.add(new Cluster(names, count));
        }
        if (groups.size() == firstHosts.length) {
            firstHosts = Arrays.copyOf(firstHosts, 2 * firstHosts.length);
        }
        firstHosts[groups.size()] = count;
        groups.add(group);
        count += group.size();
        mostCores = Math.max(mostCores, group.cores());
    }

    public int count() {
        return count;
    }

    public int mostCores() {
        return mostCores;
    }

    public Overheads overheads(int host) {
        return group(groupIndex(host)).overheads();
    }

    @Override
    public int cores(int node) {
        return group(groupIndex(node)).cores();
    }

    @Override
    public double flopsPerS(int node) {
        return group(groupIndex(node)).flopsPerS();
    }

    @Override
    public String name(int node) {
        int index = groupIndex(node);
        return group(index).name(node - firstHosts[index]);
    }

    /** The host with just this name, if there is one. */
    public @Nullable Point point(String name) {
        int host = exactly(name);
        if (host < 0) {
            return null;
        }
        int index = groupIndex(host);
        return new Point(group(index).first().zone(), member(index, host));
    }

    @Override
    public int find(String name) {
        int exact = exactly(name);
        if (exact >= 0) {
            return exact;
        }
        List<Integer> alike = new ArrayList<>();
        for (Map.Entry<String, Integer> single : singles.entrySet()) {
            if (single.getKey().equalsIgnoreCase(name)) {
                alike.add(single.getValue());
            }
        }
        for (Cluster cluster : clusters) {
            int index = cluster.names().indexOf(name, true);
            if (index >= 0) {
                alike.add(cluster.firstHost() + index);
            }
        }
        return alike.size() == 1 ? alike.getFirst() : -1;
    }

    @Override
    public List<String> someNames() {
        List<String> names = new ArrayList<>(singles.keySet());
        for (Cluster cluster : clusters) {
            int size = cluster.names().size();
            for (int index = 0; index < Math.min(size - 1, MOST_SUGGESTIONS); index++) {
                names.add(cluster.names().name(index));
            }
            names.add(cluster.names().name(size - 1));
        }
        return names;
    }

    @Override
    public int[] nodesByName() {
        int[] nodes = groups.size() == 1 && clusters.size() == 1
                ? clusters.getFirst().names().indicesByName()
                : null;
        if (nodes != null) {
            return nodes;
        }
        String[] names = new String[count];
        for (int host = 0; host < count; host++) {
            names[host] = name(host);
        }
        Arrays.sort(names);
        nodes = new int[count];
        for (int place = 0; place < count; place++) {
            nodes[place] = exactly(names[place]);
        }
        return nodes;
    }

    /** Clears the trail and walks between two hosts. False if a zone on the way has no route. */
    boolean walk(int source, int destination, Trail trail) {
        int from = groupIndex(source);
        int to = groupIndex(destination);
        trail.clear();
        return Walks.walk(
                group(from).first().zone(),
                member(from, source),
                group(to).first().zone(),
                member(to, destination),
                trail,
                0);
    }

    /** One host of each group, which stands for all of it. */
    int[] samples() {
        return Arrays.copyOf(firstHosts, groups.size());
    }

    private int exactly(String name) {
        Integer single = singles.get(name);
        if (single != null) {
            return single;
        }
        for (Cluster cluster : clusters) {
            int index = cluster.names().indexOf(name, false);
            if (index >= 0) {
                return cluster.firstHost() + index;
            }
        }
        return -1;
    }

    HostGroup group(int index) {
        return groups.get(index);
    }

    private int member(int groupIndex, int host) {
        return group(groupIndex).first().member() + host - firstHosts[groupIndex];
    }

    int groupIndex(int host) {
        if (groups.size() == 1) {
            return 0;
        }
        if (groups.size() == count) {
            return host;
        }
        int found = Arrays.binarySearch(firstHosts, 0, groups.size(), host);
        return found >= 0 ? found : -found - 2;
    }

    private static void requireNew(Optional<String> taken) {
        if (taken.isPresent()) {
            throw new InputException("there is a host named '" + taken.get() + "' already");
        }
    }
}
