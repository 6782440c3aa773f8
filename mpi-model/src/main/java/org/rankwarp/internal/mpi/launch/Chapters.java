package org.rankwarp.internal.mpi.launch;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.rankwarp.internal.mpi.call.AllCollectives;
import org.rankwarp.internal.mpi.call.Collectives;
import org.rankwarp.internal.mpi.call.Communicators;
import org.rankwarp.internal.mpi.call.Environment;
import org.rankwarp.internal.mpi.call.Errors;
import org.rankwarp.internal.mpi.call.Files;
import org.rankwarp.internal.mpi.call.GlobalReductions;
import org.rankwarp.internal.mpi.call.Groups;
import org.rankwarp.internal.mpi.call.Handles;
import org.rankwarp.internal.mpi.call.Infos;
import org.rankwarp.internal.mpi.call.NeighborCollectives;
import org.rankwarp.internal.mpi.call.OneSided;
import org.rankwarp.internal.mpi.call.Operators;
import org.rankwarp.internal.mpi.call.PointToPoint;
import org.rankwarp.internal.mpi.call.Processes;
import org.rankwarp.internal.mpi.call.Requests;
import org.rankwarp.internal.mpi.call.Topologies;
import org.rankwarp.internal.mpi.call.Types;
import org.rankwarp.internal.mpi.call.collectives.AllCollectivesCalls;
import org.rankwarp.internal.mpi.call.collectives.CollectivesCalls;
import org.rankwarp.internal.mpi.call.collectives.GlobalReductionsCalls;
import org.rankwarp.internal.mpi.call.collectives.NeighborCollectivesCalls;
import org.rankwarp.internal.mpi.call.communicators.CommunicatorsCalls;
import org.rankwarp.internal.mpi.call.environment.EnvironmentCalls;
import org.rankwarp.internal.mpi.call.errors.ErrorsCalls;
import org.rankwarp.internal.mpi.call.files.FilesCalls;
import org.rankwarp.internal.mpi.call.groups.GroupsCalls;
import org.rankwarp.internal.mpi.call.handles.HandlesCalls;
import org.rankwarp.internal.mpi.call.infos.InfosCalls;
import org.rankwarp.internal.mpi.call.onesided.OneSidedCalls;
import org.rankwarp.internal.mpi.call.operators.OperatorsCalls;
import org.rankwarp.internal.mpi.call.pointtopoint.PointToPointCalls;
import org.rankwarp.internal.mpi.call.pointtopoint.RequestCalls;
import org.rankwarp.internal.mpi.call.processes.ProcessesCalls;
import org.rankwarp.internal.mpi.call.topologies.TopologiesCalls;
import org.rankwarp.internal.mpi.call.types.TypesCalls;

/** The chapters of the standard, each with the class that implements it. */
public final class Chapters {
    private static final Map<Class<?>, Class<?>> IMPLEMENTATIONS = Map.ofEntries(
            Map.entry(Environment.class, EnvironmentCalls.class),
            Map.entry(Errors.class, ErrorsCalls.class),
            Map.entry(PointToPoint.class, PointToPointCalls.class),
            Map.entry(Requests.class, RequestCalls.class),
            Map.entry(Collectives.class, CollectivesCalls.class),
            Map.entry(AllCollectives.class, AllCollectivesCalls.class),
            Map.entry(GlobalReductions.class, GlobalReductionsCalls.class),
            Map.entry(NeighborCollectives.class, NeighborCollectivesCalls.class),
            Map.entry(Communicators.class, CommunicatorsCalls.class),
            Map.entry(Groups.class, GroupsCalls.class),
            Map.entry(Topologies.class, TopologiesCalls.class),
            Map.entry(Infos.class, InfosCalls.class),
            Map.entry(Types.class, TypesCalls.class),
            Map.entry(Operators.class, OperatorsCalls.class),
            Map.entry(Handles.class, HandlesCalls.class),
            Map.entry(Files.class, FilesCalls.class),
            Map.entry(OneSided.class, OneSidedCalls.class),
            Map.entry(Processes.class, ProcessesCalls.class));

    private Chapters() {}

    /** The interfaces, in no particular order. */
    public static Set<Class<?>> all() {
        return IMPLEMENTATIONS.keySet();
    }

    /** A new instance, to serve one simulation. */
    public static Object implement(Class<?> chapter) {
        try {
            return Objects.requireNonNull(IMPLEMENTATIONS.get(chapter), chapter.getName())
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
