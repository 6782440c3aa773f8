package org.rankwarp.internal.hardware.network.flow;

import org.rankwarp.internal.hardware.network.Cargo;
import org.rankwarp.internal.hardware.network.sharing.Bundles;
import org.rankwarp.internal.hardware.network.sharing.LinkTable;
import org.rankwarp.internal.kernel.checkpoint.Saveable;
import org.rankwarp.internal.kernel.record.MalformedException;
import org.rankwarp.internal.kernel.record.NumberReader;
import org.rankwarp.internal.kernel.record.NumberWriter;

/**
 * The exact network in a checkpoint. Solving afresh would round differently from the run that was saved, so the levels
 * and the links' sums are stored, and so are the orders in which flows end and are summed.
 */
record SavedFlows(LinkTable table, Bundles bundles, WaterLevels water, FlowTransfers transfers, FlowEnds ends) {
    void save(Cargo cargo, Saveable.Sheets sheets) {
        water.report();
        table.save(sheets);
        int[] order = ends.bundlesInOrder();
        int[] indexes = new int[water.bundleLimit()];
        sheets.next().number(order.length);
        for (int index = 0; index < order.length; index++) {
            indexes[order[index]] = index;
            saveFlow(water.flow(order[index]), cargo, sheets.next());
        }
        WaterLinks links = water.settledLinks();
        for (int number = 1; number < table.linkLimit(); number++) {
            saveLink(links, number << WaterLinks.FIELD_BITS, indexes, sheets.next());
        }
    }

    void restore(Cargo cargo, Saveable.Sheets.Reader sheets) {
        table.restore(sheets);
        for (int left = sheets.next().integer(); left > 0; left--) {
            restoreFlow(cargo, sheets.next());
        }
        WaterLinks links = water.settledLinks();
        for (int number = 1; number < table.linkLimit(); number++) {
            restoreLink(links, number << WaterLinks.FIELD_BITS, sheets.next());
        }
    }

    private void saveFlow(Flow flow, Cargo cargo, NumberWriter out) {
        out.number(flow.weight);
        bundles.saveRoute(flow.bundle, out);
        out.real(flow.rateBytesPerPs);
        out.real(flow.level);
        out.real(flow.bound);
        out.real(flow.progressBytes);
        out.number(flow.asOfPs);
        out.number(flow.endPs - flow.asOfPs);
        out.number(flow.endPs - flow.queuedPs);
        flow.firstTransfer = transfers.save(flow.firstTransfer, cargo, out);
    }

    private void restoreFlow(Cargo cargo, NumberReader in) {
        int count = in.integer();
        Flow flow = water.flow(bundles.restoreRoute(count, in));
        flow.rateBytesPerPs = in.real();
        flow.level = in.real();
        flow.bound = in.real();
        flow.progressBytes = in.real();
        flow.asOfPs = in.number();
        long endPs = flow.asOfPs + in.number();
        ends.set(flow, endPs - in.number());
        ends.set(flow, endPs);
        flow.firstTransfer = transfers.restore(count, cargo, in);
    }

    private void saveLink(WaterLinks links, int link, int[] indexes, NumberWriter out) {
        int count = links.memberCount(link);
        out.number(count);
        for (int position = 0; position < count; position++) {
            int hop = links.members[links.firstMember(link) + position];
            Flow flow = water.flow(water.routes().words[hop + Hops.BUNDLE]);
            out.number(indexes[flow.bundle]);
            out.number((hop - flow.firstHop) / Hops.WORDS);
        }
        if (count > 0) {
            out.real(links.fields[link + WaterLinks.LEVEL]);
            out.real(links.fields[link + WaterLinks.LOAD]);
            out.real(links.fields[link + WaterLinks.SLACK]);
            out.real(links.fields[link + WaterLinks.LOW]);
            out.real(links.fields[link + WaterLinks.HIGH]);
        }
    }

    private void restoreLink(WaterLinks links, int link, NumberReader in) {
        int count = in.integer();
        requireSameRoutes(count == links.memberCount(link));
        int[] hops = water.routes().words;
        for (int position = 0; position < count; position++) {
            // A network that has not run numbers its bundles in the order of their coming.
            int bundle = in.integer();
            requireSameRoutes(bundle >= 0 && bundle < water.bundleLimit());
            Flow flow = water.flow(bundle);
            int place = in.integer();
            int hop = flow.firstHop + place * Hops.WORDS;
            requireSameRoutes(place >= 0 && place < flow.hopCount && hops[hop + Hops.LINK] == link);
            links.members[links.firstMember(link) + position] = hop;
            hops[hop + Hops.POSITION] = position;
        }
        if (count > 0) {
            links.fields[link + WaterLinks.LEVEL] = in.real();
            links.fields[link + WaterLinks.LOAD] = in.real();
            links.fields[link + WaterLinks.SLACK] = in.real();
            links.fields[link + WaterLinks.LOW] = in.real();
            links.fields[link + WaterLinks.HIGH] = in.real();
        }
    }

    private static void requireSameRoutes(boolean same) {
        if (!same) {
            throw new MalformedException("its flows take other routes on this machine");
        }
    }
}
