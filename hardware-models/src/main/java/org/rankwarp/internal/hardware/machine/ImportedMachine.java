package org.rankwarp.internal.hardware.machine;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.rankwarp.internal.hardware.node.ByteCost;
import org.rankwarp.internal.hardware.node.MessageCosts;
import org.rankwarp.internal.hardware.node.NodeNames;
import org.rankwarp.internal.hardware.node.NodeSpec;
import org.rankwarp.internal.hardware.node.PostingRules;
import org.rankwarp.internal.hardware.node.Processors;
import org.rankwarp.internal.hardware.node.SizeTable;
import org.rankwarp.internal.hardware.routing.Router;
import org.rankwarp.internal.hardware.simgrid.Platform;
import org.rankwarp.internal.hardware.simgrid.PlatformRouter;
import org.rankwarp.internal.hardware.simgrid.SmpiRules;
import org.rankwarp.internal.hardware.simgrid.config.Configuration;
import org.rankwarp.internal.hardware.simgrid.config.Overheads;
import org.rankwarp.internal.hardware.simgrid.xml.PlatformFile;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;

/** A SimGrid platform as a machine: each host is a node with one NIC. */
final class ImportedMachine implements Machine {
    private final String name;
    private final Platform platform;
    private final Configuration configuration;
    private final PlatformRouter router;

    private ImportedMachine(String name, Platform platform) {
        this.name = name;
        this.platform = platform;
        this.configuration = platform.configuration();
        this.router = new PlatformRouter(platform);
    }

    static LoadedMachine load(Path file, Setting cfg) {
        Platform platform = PlatformFile.read(file, cfg);
        List<MachineValue> values = new ArrayList<>();
        for (Map.Entry<String, String> option : platform.options().entrySet()) {
            values.add(new MachineValue(option.getKey(), option.getValue(), null));
        }
        String name = String.valueOf(file.getFileName());
        int ending = name.transform(LetterCase.LOWER).lastIndexOf(".xml");
        Machine machine = new ImportedMachine(ending > 0 ? name.substring(0, ending) : name, platform);
        return new LoadedMachine(
                machine, List.of(file), Setting.empty(), "", false, "", List.copyOf(values), platform.notes());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int nodeCount() {
        return platform.hosts().count();
    }

    /** SimGrid charges nothing for a reduction. Inside a node, messages take the route from a host to itself. */
    @Override
    public NodeSpec node() {
        long selfPs = router.leastSelfLatencyPs();
        return new NodeSpec(
                platform.hosts().mostCores(),
                1,
                platform.hosts().flopsPerS(0),
                0,
                ByteCost.FREE,
                1,
                selfPs == Long.MAX_VALUE ? 0 : selfPs,
                ByteCost.ofBandwidth(router.selfBandwidthBytesPerS()));
    }

    @Override
    public MessageCosts messageCosts() {
        Overheads overheads = platform.hosts().overheads(0);
        return new MessageCosts(
                overheads.send().steps(),
                overheads.receive().steps(),
                SizeTable.constant(0),
                Math.max(0, configuration.detachedBelowBytes() - 1));
    }

    @Override
    public Processors processors() {
        return platform.hosts();
    }

    @Override
    public PostingRules postingRules() {
        return new SmpiRules(
                platform.hosts(), configuration.detachedBelowBytes(), configuration.earlyStartBelowBytes());
    }

    @Override
    public NodeNames nodeNames() {
        return platform.hosts();
    }

    @Override
    public long testDelayPs() {
        return configuration.testDelayPs();
    }

    @Override
    public long probeDelayPs() {
        return configuration.probeDelayPs();
    }

    @Override
    public boolean pollsBackOff() {
        return configuration.pollsBackOff();
    }

    @Override
    public Router router(long seed) {
        return router;
    }

    @Override
    public double endpointBandwidthBytesPerS() {
        return router.typicalBandwidthBytesPerS();
    }

    @Override
    public String describeTopology() {
        return platform.describe();
    }

    @Override
    public String describeRouting() {
        return platform.describeRouting();
    }
}
