package org.rankwarp.internal.hardware.network.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.rankwarp.internal.hardware.network.TransferNetwork;
import org.rankwarp.internal.hardware.network.flow.NaiveSharing.Transfer;
import org.rankwarp.internal.kernel.time.Time;

class FlowNetworkTest {
    /** Ends are rounded to the picosecond, and a change of rate can magnify that a thousandfold. */
    private static final double PERCENT = 1e-3;

    @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.OFF)
    void agreesWithProgressiveFilling(@ForAll long seed) {
        assertAgreement(new Random(seed), false);
    }

    @Property(seed = "2", tries = 300, shrinking = ShrinkingMode.OFF)
    void agreesWithProgressiveFillingOverPipes(@ForAll long seed) {
        assertAgreement(new Random(seed), true);
    }

    @Property(seed = "3", tries = 300, shrinking = ShrinkingMode.OFF)
    void endsEveryTransferOnceWhenRoutesAreChosenByLoad(@ForAll long seed) {
        Random random = new Random(seed);
        RandomNetwork router = new RandomNetwork(random, 3, false);
        List<Transfer> transfers = transfers(random, router);
        long[] endsPs = endsPs(router, transfers);
        for (int i = 0; i < endsPs.length; i++) {
            assertThat(endsPs[i]).isGreaterThan(transfers.get(i).startPs());
        }
    }

    private static void assertAgreement(Random random, boolean hasPipes) {
        RandomNetwork router = new RandomNetwork(random, 1, hasPipes);
        List<Transfer> transfers = transfers(random, router);
        double[] expectedPs = new NaiveSharing(router, transfers).endsPs();
        long[] endsPs = endsPs(router, transfers);
        for (int i = 0; i < endsPs.length; i++) {
            assertThat((double) endsPs[i]).as("transfer %d", i).isCloseTo(expectedPs[i], withinPercentage(PERCENT));
        }
    }

    /** On whole milliseconds and megabytes, so that some start in the instant in which others end. */
    private static List<Transfer> transfers(Random random, RandomNetwork router) {
        List<Transfer> transfers = new ArrayList<>();
        long startPs = 0;
        for (int left = 1 + random.nextInt(50); left > 0; left--) {
            startPs += random.nextInt(3) == 0 ? 1_000_000_000L * random.nextInt(5) : 0;
            long sizeBytes = 1_000_000L * (1 + random.nextInt(4));
            transfers.add(new Transfer(startPs, random.nextInt(router.sourceCount()), sizeBytes));
        }
        return transfers;
    }

    private static long[] endsPs(RandomNetwork router, List<Transfer> transfers) {
        long[] endsPs = new long[transfers.size()];
        TransferNetwork.Deliveries record = (timePs, _, index, _, _) -> {
            assertThat(endsPs[(int) index]).as("an earlier end").isZero();
            endsPs[(int) index] = timePs;
        };
        FlowNetwork network = new FlowNetwork(router);
        for (int i = 0; i < endsPs.length; i++) {
            Transfer transfer = transfers.get(i);
            network.runBefore(transfer.startPs(), record);
            network.start(transfer.startPs(), transfer.source(), 0, transfer.sizeBytes(), i, 0, 0);
        }
        network.runBefore(Time.NEVER, record);
        return endsPs;
    }
}
