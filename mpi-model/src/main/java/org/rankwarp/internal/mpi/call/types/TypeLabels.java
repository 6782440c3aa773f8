package org.rankwarp.internal.mpi.call.types;

import java.util.HashMap;
import java.util.Map;
import org.rankwarp.internal.mpi.attribute.AttributeSet;
import org.rankwarp.internal.mpi.call.DatatypeHandle;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.datatype.Predefined;

/** The name and the attributes that one rank has given to a datatype, which may be a predefined one. */
final class TypeLabels {
    private static final int LONGEST_NAME = 127;

    private String name;
    private AttributeSet attributes = new AttributeSet();

    private record OfRank(Map<Integer, TypeLabels> byHandle) {}

    private TypeLabels(int type) {
        Predefined named = Predefined.withHandle(type);
        name = named == null ? "" : named.mpiName();
    }

    static TypeLabels of(MpiRank rank, int type) {
        DatatypeHandle.layout(rank, type);
        return rank.state(OfRank.class, () -> new OfRank(new HashMap<>()))
                .byHandle
                .computeIfAbsent(type, TypeLabels::new);
    }

    static void copyAttributes(MpiRank rank, int old, int copy) {
        OfRank all = rank.findState(OfRank.class);
        TypeLabels labels = all == null ? null : all.byHandle.get(old);
        if (labels != null) {
            AttributeSet inherited = labels.attributes.copy(old, copy);
            of(rank, copy).attributes = inherited;
        }
    }

    /** Runs the delete callbacks of a type that is being freed. */
    static void forget(MpiRank rank, int type) {
        OfRank all = rank.findState(OfRank.class);
        TypeLabels labels = all == null ? null : all.byHandle.get(type);
        if (all != null && labels != null) {
            labels.attributes.deleteAll(type);
            all.byHandle.remove(type);
        }
    }

    String name() {
        return name;
    }

    /** The standard cuts a long name short, and ignores spaces at the end. */
    void setName(String given) {
        name = given.substring(0, Math.min(given.length(), LONGEST_NAME)).stripTrailing();
    }

    AttributeSet attributes() {
        return attributes;
    }
}
