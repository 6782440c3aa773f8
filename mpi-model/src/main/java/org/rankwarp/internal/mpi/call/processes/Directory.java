package org.rankwarp.internal.mpi.call.processes;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.rankwarp.internal.mpi.call.Library;
import org.rankwarp.internal.mpi.call.SharedCommunicator;
import org.rankwarp.internal.mpi.error.ErrorClass;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.process.RankProcess;
import org.rankwarp.internal.mpi.process.Universe;

/** The names, ports and dormant ranks of a run. Only handlers on {@link #PROCESS} touch it, so all have one order. */
final class Directory {
    static final int PROCESS = 0;

    private final Map<String, String> services = new HashMap<>();
    private final Map<String, Port> ports = new HashMap<>();
    private final Map<Integer, Party> sockets = new HashMap<>();
    private final BitSet busy = new BitSet();
    private int portsOpened;

    /** A group whose root waits for another group. */
    record Party(Group group, Inquiry<SharedCommunicator> root) {}

    private record Port(Queue<Party> servers, Queue<Party> clients) {}

    String publish(String service, String port) {
        if (services.putIfAbsent(service, port) != null) {
            throw new MpiError(ErrorClass.SERVICE, "the service '" + service + "' is published already");
        }
        return port;
    }

    String lookUp(String service) {
        String port = services.get(service);
        if (port == null) {
            throw new MpiError(ErrorClass.NAME, "no service '" + service + "' is published");
        }
        return port;
    }

    String unpublish(String service, String port) {
        if (!services.remove(service, port)) {
            throw new MpiError(ErrorClass.SERVICE, "the service '" + service + "' is not published with this port");
        }
        return port;
    }

    String openPort() {
        String name = "rankwarp-port-" + ++portsOpened;
        ports.put(name, new Port(new ArrayDeque<>(), new ArrayDeque<>()));
        return name;
    }

    void closePort(RankProcess at, String name) {
        Port port = port(name);
        ports.remove(name);
        for (Queue<Party> waiting : List.of(port.servers, port.clients)) {
            for (Party party : waiting) {
                party.root.refuse(at, new MpiError(ErrorClass.PORT, "the port '" + name + "' was closed"));
            }
        }
    }

    void meet(RankProcess at, Library library, String name, Party party, boolean serves) {
        Port port = port(name);
        (serves ? port.servers : port.clients).add(party);
        if (!port.servers.isEmpty() && !port.clients.isEmpty()) {
            link(at, library, port.servers.remove(), port.clients.remove());
        }
    }

    void join(RankProcess at, Library library, int socket, Party party) {
        Party earlier = sockets.remove(socket);
        if (earlier == null) {
            sockets.put(socket, party);
        } else {
            link(at, library, earlier, party);
        }
    }

    /** Takes the lowest dormant ranks. */
    Group reserve(Universe universe, long count) {
        int free = universe.size() - universe.initialSize() - busy.cardinality();
        if (count > free) {
            throw new MpiError(
                    ErrorClass.SPAWN,
                    count + " processes are asked for, but " + free + " ranks are dormant; raise spare_ranks");
        }
        int[] processes = new int[(int) count];
        int next = universe.initialSize();
        for (int i = 0; i < processes.length; i++) {
            next = busy.nextClearBit(next);
            busy.set(next);
            processes[i] = next;
        }
        return Group.of(processes);
    }

    void release(int process) {
        busy.clear(process);
    }

    private Port port(String name) {
        Port port = ports.get(name);
        if (port == null) {
            throw new MpiError(ErrorClass.PORT, "no port '" + name + "' is open");
        }
        return port;
    }

    private static void link(RankProcess at, Library library, Party first, Party second) {
        SharedCommunicator made = library.newCommunicator(first.group, second.group);
        first.root.answer(at, made);
        second.root.answer(at, made);
    }
}
