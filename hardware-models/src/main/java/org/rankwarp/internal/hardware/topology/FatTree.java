package org.rankwarp.internal.hardware.topology;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/**
 * A generalised fat tree with parallel links. A <em>subtree</em> of height 0 is a leaf switch. Stage {@code h} joins
 * subtrees of height {@code h} into one of height {@code h + 1}, under a new level of switches.
 */
public record FatTree(Attachment attachment, List<Stage> stages, LinkSpec endpointLink) implements Topology {
    /**
     * The links between two levels of switches.
     *
     * @param children the lower switches that each upper one is joined to
     * @param parents the upper switches that each lower one is joined to
     * @param parallelLinks the cables between a switch and each of its parents
     */
    public record Stage(int children, int parents, int parallelLinks, LinkSpec link) {}

    public FatTree {
        stages = List.copyOf(stages);
    }

    /** How many subtrees of that height there are. */
    public long subtreeCount(int height) {
        long count = 1;
        for (Stage stage : stages.subList(height, stages.size())) {
            count = Math.multiplyExact(count, stage.children());
        }
        return count;
    }

    /** How many switches the top level of one subtree of that height has. */
    public double topSwitchCount(int height) {
        double count = 1;
        for (Stage stage : stages.subList(0, height)) {
            count *= stage.parents();
        }
        return count;
    }

    /** The cables that leave one subtree of that height. */
    public double upLinkCount(int height) {
        return topSwitchCount(height + 1) * stages.get(height).parallelLinks();
    }

    /** The bandwidth of all endpoint ports over that of the thinnest stage. It is 1 or less without blocking. */
    public double taper() {
        double thinnest = Double.POSITIVE_INFINITY;
        for (int height = 0; height < stages.size(); height++) {
            double bandwidth = stages.get(height).link().bandwidthBytesPerS();
            thinnest = Math.min(thinnest, subtreeCount(height) * upLinkCount(height) * bandwidth);
        }
        return endpointLink.bandwidthBytesPerS() * subtreeCount(0) * attachment.endpointsPerSwitch() / thinnest;
    }

    @Override
    public long nodeCapacity() {
        return attachment.nodesOn(subtreeCount(0));
    }

    @Override
    public double switchLinkCount() {
        double count = 0;
        for (int height = 0; height < stages.size(); height++) {
            count += 2 * upLinkCount(height) * subtreeCount(height);
        }
        return count;
    }

    @Override
    public FatTree grownTo(int nodes) {
        Stage top = stages.getLast();
        long leavesPerPod = subtreeCount(0) / top.children();
        int pods = (int) Math.max(top.children(), Math.ceilDiv(attachment.switchesFor(nodes), leavesPerPod));
        List<Stage> grown = new ArrayList<>(stages);
        grown.set(stages.size() - 1, new Stage(pods, top.parents(), top.parallelLinks(), top.link()));
        return new FatTree(attachment, grown, endpointLink);
    }

    @Override
    public String describe() {
        BigDecimal taper = BigDecimal.valueOf(taper()).round(new MathContext(3)).stripTrailingZeros();
        return "fat tree, " + (stages.size() + 1) + " levels, " + subtreeCount(0) + " leaf switches x "
                + attachment.endpointsPerSwitch() + " endpoints, "
                + (taper.compareTo(BigDecimal.ONE) <= 0 ? "non-blocking" : "tapered " + taper.toPlainString() + ":1");
    }
}
