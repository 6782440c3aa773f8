package org.rankwarp.internal.mpi.call.communicators;

import org.rankwarp.internal.mpi.call.Communicator;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.collective.Schedule;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.info.InfoEntries;
import org.rankwarp.internal.mpi.process.Request;

/** MPI_Comm_dup and its variants. The result depends on no argument, so it is ready before the members agree. */
record Duplication(SharedCommunicator made, Schedule agreement, int instance) {
    static Duplication join(MpiRank caller, Communicator parent) {
        return Construction.join(caller, parent, Duplication.class, site -> {
            SharedCommunicator original = site.parent();
            SharedCommunicator made = site.library().newCommunicator(original.group(), original.remoteGroup());
            return new Duplication(made.withTopology(original.topology()), site.agreement(), site.instance());
        });
    }

    Request start(MpiRank caller, Communicator parent) {
        return parent.start(caller.process(), agreement, instance);
    }

    /** The caller's handle of the duplicate. Runs the copy callbacks. */
    int adopt(MpiRank caller, int comm, InfoEntries hints) {
        Communicator parent = caller.communicator(comm);
        int handle = parent.derive(caller, made);
        Communicator copy = caller.communicator(handle);
        copy.setHints(hints);
        if (parent.hasAttributes()) {
            try {
                copy.setAttributes(parent.attributes().copy(comm, handle));
            } catch (MpiError e) {
                caller.handles().remove(handle);
                throw e;
            }
        }
        return handle;
    }
}
