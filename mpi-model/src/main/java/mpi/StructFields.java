package mpi;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.datatype.Datatypes;

/** The fields of a {@link Struct}. Their layout needs no rank, and their datatype is made once for each. */
final class StructFields {
    private final List<Member> members = new ArrayList<>();
    private final PerRank<Datatype> types = new PerRank<>();
    private final @Nullable Datatype pair;
    private int endBytes;
    private volatile org.rankwarp.internal.mpi.datatype.@Nullable Datatype frozen;

    private interface TypeSource {
        Datatype get() throws MPIException;
    }

    private record Member(
            TypeSource type, org.rankwarp.internal.mpi.datatype.Datatype layout, int offsetBytes, int length) {}

    /** A predefined pair has its fields already. */
    StructFields(@Nullable Datatype pair) {
        this.pair = pair;
        this.frozen = pair == null ? null : pair.layout();
    }

    int add(Datatype type, int length) {
        return add(new Member(() -> type, type.layout(), endBytes, length));
    }

    int add(StructFields inner, int length) {
        return add(new Member(inner::type, inner.freeze(), endBytes, length));
    }

    private int add(Member member) {
        if (member.length < 0) {
            throw new IllegalArgumentException("a field cannot have the length " + member.length);
        }
        skipTo(Math.toIntExact(endBytes + member.layout.extentBytes() * member.length));
        members.add(member);
        return member.offsetBytes;
    }

    void skipTo(int offsetBytes) {
        if (frozen != null) {
            throw new AssertionError("a struct cannot change once it is in use");
        }
        if (offsetBytes < endBytes) {
            throw new IllegalArgumentException(
                    "the offset " + offsetBytes + " is before the end of the fields, which is at " + endBytes);
        }
        endBytes = offsetBytes;
    }

    int extentBytes() {
        return Math.toIntExact(freeze().extentBytes());
    }

    Datatype type() throws MPIException {
        Datatype type = pair != null ? pair : types.get();
        if (type == null) {
            freeze();
            Datatype[] parts = new Datatype[members.size()];
            for (int i = 0; i < parts.length; i++) {
                parts[i] = members.get(i).type.get();
            }
            int[] offsetsBytes = members.stream().mapToInt(Member::offsetBytes).toArray();
            type = Datatype.createStruct(lengths(), offsetsBytes, parts);
            type.commit();
            types.set(type);
        }
        return type;
    }

    /** Threads that race here make equal layouts. */
    private org.rankwarp.internal.mpi.datatype.Datatype freeze() {
        var layout = frozen;
        if (layout == null) {
            layout = Datatypes.struct(
                    lengths(),
                    members.stream().mapToLong(Member::offsetBytes).toArray(),
                    members.stream().map(Member::layout).toList());
            frozen = layout;
        }
        return layout;
    }

    private int[] lengths() {
        return members.stream().mapToInt(Member::length).toArray();
    }
}
