package org.rankwarp.internal.mpi.call.communicators;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.mpi.collective.Schedule;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.process.Envelope;
import org.rankwarp.internal.mpi.process.RankProcess;
import org.rankwarp.internal.mpi.process.Receive;
import org.rankwarp.internal.mpi.process.Send;

/**
 * One group's side of MPI_Intercomm_create. The group agrees on a context, the two leaders swap their lists of members,
 * and each broadcasts first the length of the other's list and then the list.
 */
final class Bridging {
    private static final long BYTES_PER_MEMBER = 8;

    private final Site site;
    private final Schedule agreement;
    private final int[] leaders;
    private @Nullable Schedule announcement;

    // The leader writes these before its first broadcast.
    private @Nullable SharedCommunicator made;
    private @Nullable Schedule listing;
    private @Nullable MpiError failure;

    // Of the two sides, the one whose first member has the lower number holds the result for both.
    private @Nullable SharedCommunicator link;

    private Bridging(Site site) {
        this.site = site;
        this.agreement = site.agreement();
        this.leaders = new int[site.memberCount()];
    }

    /** The last three arguments matter at the leader only, whose errors all members raise. */
    static int connect(MpiRank caller, Communicator local, int leader, int peer, int remoteLeader, int tag) {
        checkRank(leader, local.requireIntra().size(), "local");
        Bridging side = Construction.join(caller, local, Bridging.class, Bridging::new);
        side.leaders[local.rank()] = leader;
        side.run(caller, local, side.agreement);
        Schedule announcement = side.announcement();
        if (local.rank() == leader) {
            side.lead(caller, peer, remoteLeader, tag);
        }
        side.run(caller, local, announcement);
        if (side.failure != null) {
            throw Construction.copyOf(side.failure);
        }
        side.run(caller, local, Objects.requireNonNull(side.listing));
        return local.derive(caller, Objects.requireNonNull(side.made));
    }

    static void checkTag(int tag) {
        if (tag < 0) {
            throw new MpiError(ErrorClass.TAG, "the tag " + tag + " is negative");
        }
    }

    private static void checkRank(int leader, int size, String side) {
        if (leader < 0 || leader >= size) {
            throw new MpiError(
                    ErrorClass.RANK, "the " + side + " leader " + leader + " is not among " + size + " ranks");
        }
    }

    private void run(MpiRank caller, Communicator local, Schedule schedule) {
        caller.process().await(local.start(caller.process(), schedule, site.instance()));
    }

    private synchronized Schedule announcement() {
        if (announcement == null) {
            Construction.requireSame(leaders, 0, leaders.length, ErrorClass.NOT_SAME, "the local leader");
            announcement = site.plan(Operation.BCAST, leaders[0], Site.CONTEXT_BYTES);
        }
        return announcement;
    }

    private void lead(MpiRank caller, int peer, int remoteLeader, int tag) {
        try {
            Communicator between = caller.communicator(peer);
            checkRank(remoteLeader, between.peers().size(), "remote");
            checkTag(tag);
            if (group().contains(between.peers().member(remoteLeader))) {
                throw new MpiError(ErrorClass.RANK, "the remote leader " + remoteLeader + " is in the local group");
            }
            Bridging other = swap(caller.process(), between, remoteLeader, tag);
            if (!group().intersection(other.group()).isEmpty()) {
                throw new MpiError(ErrorClass.COMM, "the two groups of an intercommunicator overlap");
            }
            made = group().member(0) < other.group().member(0) ? linkTo(other) : other.linkTo(this);
            listing = site.plan(
                    Operation.BCAST,
                    leaders[0],
                    BYTES_PER_MEMBER * other.group().size());
        } catch (MpiError e) {
            failure = e;
        }
    }

    private Bridging swap(RankProcess process, Communicator between, int remoteLeader, int tag) {
        // No receive of the program, not even a wild one, can match in a negative context.
        int context = -between.shared().context();
        Answer answer = new Answer(remoteLeader, tag);
        Envelope offer = new Envelope(
                context, between.rank(), tag, Site.CONTEXT_BYTES + BYTES_PER_MEMBER * group().size(), this);
        Send send = new Send(offer, between.peers().member(remoteLeader));
        process.settle();
        answer.post(process, context, remoteLeader, tag);
        send.start(process, false, false);
        process.await(answer);
        process.await(send);
        return Objects.requireNonNull(answer.side);
    }

    private synchronized SharedCommunicator linkTo(Bridging other) {
        if (link == null) {
            link = site.library().newCommunicator(group(), other.group());
        }
        return link;
    }

    private Group group() {
        return site.parent().group();
    }

    private static final class Answer extends Receive {
        private final int remoteLeader;
        private final int tag;
        private @Nullable Bridging side;

        Answer(int remoteLeader, int tag) {
            this.remoteLeader = remoteLeader;
            this.tag = tag;
        }

        @Override
        protected void take(Envelope envelope) {
            side = (Bridging) envelope.contents();
        }

        @Override
        public String describe() {
            return "remote leader " + remoteLeader + ", tag " + tag;
        }
    }
}
