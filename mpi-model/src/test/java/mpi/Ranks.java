package mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.mpi.call.Host;
import org.rankwarp.internal.mpi.call.Library;
import org.rankwarp.internal.mpi.call.MpiRank;
import org.rankwarp.internal.mpi.call.Tool;
import org.rankwarp.internal.mpi.collective.CollectiveChoices;
import org.rankwarp.internal.mpi.group.Group;
import org.rankwarp.internal.mpi.launch.Chapters;
import org.rankwarp.internal.mpi.process.Programs;

/** Runs a lambda against the binding, on a flat LogGOPS machine with the default parameters. */
public record Ranks(int size, int dormant, int threads, List<Tool> tools, Host host, Setting collectives) {
    public interface Body {
        void run() throws Exception;
    }

    /** On the sequential engine, with no tools. */
    public static Ranks of(int size) {
        return new Ranks(size, 0, 0, List.of(), new Host() {}, Setting.empty().get("collectives"));
    }

    /** Between Init and Finalize, on both engines. All ranks must end, with the same times and output. */
    public static Programs.Run run(int size, Body body) {
        Programs.Run sequential = of(size).succeed(body);
        Programs.Run parallel = of(size).withThreads(2).succeed(body);
        assertThat(parallel.outcome().digest()).isEqualTo(sequential.outcome().digest());
        assertThat(parallel.lines()).isEqualTo(sequential.lines());
        return sequential;
    }

    /** Within a rank whose handler returns. */
    public static void assertFails(int errorClass, Body call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        MPIException.class,
                        e -> assertThat(e.getErrorClass()).as(e.getMessage()).isEqualTo(errorClass));
    }

    /** Wraps a body in Init and Finalize. */
    public static Runnable initialized(Body body) {
        return unchecked(() -> {
            MPI.Init(new String[0]);
            body.run();
            MPI.Finalize();
        });
    }

    public static Runnable unchecked(Body body) {
        return () -> {
            try {
                body.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        };
    }

    public Ranks withDormant(int count) {
        return new Ranks(size, count, threads, tools, host, collectives);
    }

    public Ranks withThreads(int count) {
        return new Ranks(size, dormant, count, tools, host, collectives);
    }

    public Ranks withTools(Tool... chain) {
        return new Ranks(size, dormant, threads, List.of(chain), host, collectives);
    }

    public Ranks withHost(Host chosen) {
        return new Ranks(size, dormant, threads, tools, chosen, collectives);
    }

    public Ranks withCollectives(Setting chosen) {
        return new Ranks(size, dormant, threads, tools, host, chosen);
    }

    /** Between Init and Finalize. All ranks must end. */
    public Programs.Run succeed(Body body) {
        Programs.Run run = attempt(body);
        assertThat(run.outcome().abort()).isNull();
        assertThat(run.outcome().blocked()).isEmpty();
        return run;
    }

    /** Between Init and Finalize. The run may abort or deadlock. */
    public Programs.Run attempt(Body body) {
        return launch(initialized(body));
    }

    /** Runs a whole main, which calls Init and Finalize itself. */
    public Programs.Run launch(Runnable main) {
        Library library = new Library(Chapters::implement, tools, CollectiveChoices.read(collectives), host);
        return Programs.run(
                size,
                dormant,
                threads,
                MpiRank.program(library, library.newCommunicator(Group.range(0, size), null), main));
    }
}
