package org.rankwarp.internal.mpi.call.infos;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.InfoHandle;
import org.rankwarp.internal.mpi.call.Infos;
import org.rankwarp.internal.mpi.call.LocalCall;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.info.InfoEntries;

/** Applies the operations of {@link InfoEntries} to a rank's handles. */
public final class InfosCalls implements Infos {
    @Override
    public int create() {
        return InfoHandle.add(MpiRank.enter("MPI_Info_create"), InfoEntries.EMPTY);
    }

    @Override
    public void set(int info, String key, String value) {
        change("MPI_Info_set", info, entries -> entries.with(key, value));
    }

    @Override
    public @Nullable String get(int info, String key, int maxLength) {
        MpiRank rank = MpiRank.enter("MPI_Info_get");
        try {
            return InfoHandle.entriesOf(rank, info).get(key, maxLength);
        } catch (MpiError e) {
            throw rank.raise(Communicator.WORLD, e);
        }
    }

    @Override
    public int valueLength(int info, String key) {
        return LocalCall.get("MPI_Info_get_valuelen", rank -> {
            String value = InfoHandle.entriesOf(rank, info).get(key);
            return value == null ? -1 : value.length();
        });
    }

    @Override
    public void delete(int info, String key) {
        change("MPI_Info_delete", info, entries -> entries.without(key));
    }

    @Override
    public int keyCount(int info) {
        return LocalCall.get(
                "MPI_Info_get_nkeys", rank -> InfoHandle.entriesOf(rank, info).size());
    }

    @Override
    public String key(int info, int index) {
        return LocalCall.get(
                "MPI_Info_get_nthkey", rank -> InfoHandle.entriesOf(rank, info).key(index));
    }

    @Override
    public int dup(int info) {
        return LocalCall.get("MPI_Info_dup", rank -> InfoHandle.add(rank, InfoHandle.entriesOf(rank, info)));
    }

    @Override
    public void free(int info) {
        LocalCall.run("MPI_Info_free", rank -> {
            InfoHandle.find(rank, info);
            rank.handles().remove(info);
        });
    }

    private static void change(String function, int info, UnaryOperator<InfoEntries> edit) {
        LocalCall.run(function, rank -> {
            InfoHandle object = InfoHandle.find(rank, info);
            object.setEntries(edit.apply(object.entries()));
        });
    }
}
