package org.rankwarp.internal.cli.command;

import java.util.List;
import java.util.Optional;
import org.rankwarp.internal.cli.terminal.Terminal;
import org.rankwarp.internal.cli.text.Listings;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.mpi.collective.Operation;
import org.rankwarp.internal.workloads.builtin.BuiltinWorkloads;
import org.rankwarp.internal.workloads.builtin.WorkloadInfo;

/** {@code rankwarp workloads}. */
final class WorkloadsCommand implements Command {
    @Override
    public void declare(Arguments arguments) {
        arguments.operand("NAME", "Show only this workload.");
        arguments.examples("  rankwarp workloads", "  rankwarp workloads allreduce");
    }

    @Override
    public int execute(Arguments arguments, Terminal terminal) {
        List<WorkloadInfo> workloads = BuiltinWorkloads.all();
        List<Operation> operations = List.of(Operation.values());
        Optional<String> operand = arguments.operand();
        if (operand.isPresent()) {
            List<String> names = workloads.stream().map(WorkloadInfo::name).toList();
            String name = Setting.ofText("workload", operand.get(), "")
                    .get("workload")
                    .choice(names);
            workloads = List.of(workloads.get(names.indexOf(name)));
            operations = operations.stream()
                    .filter(operation -> operation.label().equals(name))
                    .toList();
        }
        terminal.out().print(Listings.workloads(workloads) + Listings.algorithms(operations));
        return ExitCode.FINISHED;
    }
}
