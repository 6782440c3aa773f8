package org.rankwarp.internal.bench.micro;

import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.rankwarp.internal.hardware.machine.Machine;
import org.rankwarp.internal.hardware.network.TransferNetwork;
import org.rankwarp.internal.hardware.network.flow.FlowNetwork;
import org.rankwarp.internal.kernel.random.CounterRandom;

/**
 * The incremental solver of {@code flow}. Each NIC has one transfer under way, of a random size to a random node. An
 * operation ends one, starts the next, and keeps all rates up.
 */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class FlowBenchmark extends Micro {
    private static final int TRANSFERS = 1 << 10;
    private static final int NODES = 512;
    private static final long LEAST_BYTES = 1 << 16;

    @Param({"summit", "frontier", "fugaku"})
    public String machine;

    private final TransferNetwork.Deliveries deliveries = this::ended;
    private TransferNetwork network;
    private int nics;
    private int[] idle;
    private int idleCount;
    private long started;
    private long owed;

    @Setup
    public void load() {
        Machine preset = machine(machine, routing("minimal"));
        network = new FlowNetwork(preset.router(1));
        nics = preset.node().nics();
        idle = IntStream.range(0, NODES * nics).toArray();
        idleCount = idle.length;
        startOnIdleNics(0);
    }

    @Benchmark
    @OperationsPerInvocation(TRANSFERS)
    public long transfer() {
        owed += scaled(TRANSFERS);
        while (owed > 0) {
            long endPs = network.nextTimePs() + 1;
            network.runBefore(endPs, deliveries);
            owed -= idleCount;
            startOnIdleNics(endPs);
        }
        return started;
    }

    @SuppressWarnings("UnusedVariable") // The network's interface has them.
    private void ended(long timePs, long sizeBytes, long source, long second, long third) {
        idle[idleCount++] = (int) source;
    }

    private void startOnIdleNics(long nowPs) {
        while (idleCount > 0) {
            int source = idle[--idleCount];
            long bits = CounterRandom.bits(1, started++);
            int nodesOn = 1 + (int) CounterRandom.below(bits, NODES - 1);
            long sizeBytes = LEAST_BYTES + (bits & (LEAST_BYTES - 1));
            network.start(nowPs, source, (source + nodesOn * nics) % idle.length, sizeBytes, source, 0, 0);
        }
    }
}
