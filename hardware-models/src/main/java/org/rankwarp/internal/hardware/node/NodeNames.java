package org.rankwarp.internal.hardware.node;

import java.util.List;

/** The names of a machine's nodes, where it has its own. */
public interface NodeNames {
    String name(int node);

    /** The node of that name, in other letter case too if only one fits; negative if there is none. */
    int find(String name);

    /** Enough of the names to suggest one from. */
    List<String> someNames();

    /** All nodes in the order of their names, character by character, so that node-10 comes before node-2. */
    int[] nodesByName();
}
