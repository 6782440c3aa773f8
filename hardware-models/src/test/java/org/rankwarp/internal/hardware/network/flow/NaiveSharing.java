package org.rankwarp.internal.hardware.network.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.rankwarp.internal.hardware.routing.Route;
import org.rankwarp.internal.hardware.routing.Router;

/** Max-min sharing by the textbook: progressive filling from nothing, after every start and every end. */
final class NaiveSharing {
    private static final double TIE = 1 + 1e-12;
    private static final double NEVER = Double.POSITIVE_INFINITY;

    record Transfer(long startPs, int source, long sizeBytes) {}

    private final Router router;
    private final List<Transfer> transfers;
    private final Route[] routes;

    NaiveSharing(Router router, List<Transfer> transfers) {
        this.router = router;
        this.transfers = transfers;
        this.routes = new Route[transfers.size()];
        for (int i = 0; i < routes.length; i++) {
            routes[i] = new Route();
            router.route(transfers.get(i).source(), 0, 0, routes[i]);
        }
    }

    double[] endsPs() {
        double[] endsPs = new double[routes.length];
        double[] leftBytes = transfers.stream().mapToDouble(Transfer::sizeBytes).toArray();
        List<Integer> active = new ArrayList<>();
        double nowPs = 0;
        int started = 0;
        while (started < routes.length || !active.isEmpty()) {
            double[] bytesPerS = fill(active);
            double startPs = started < routes.length ? transfers.get(started).startPs() : NEVER;
            double nextPs = startPs;
            for (int i : active) {
                endsPs[i] = nowPs + 1e12 * leftBytes[i] / bytesPerS[i];
                nextPs = Math.min(nextPs, endsPs[i]);
            }
            for (int i : active) {
                leftBytes[i] -= bytesPerS[i] * (nextPs - nowPs) / 1e12;
            }
            double untilPs = nextPs + 0.5;
            active.removeIf(i -> endsPs[i] <= untilPs);
            if (nextPs == startPs) {
                active.add(started++);
            }
            nowPs = nextPs;
        }
        return endsPs;
    }

    private double[] fill(List<Integer> active) {
        double[] bytesPerS = new double[routes.length];
        List<Integer> rising = new ArrayList<>(active);
        while (!rising.isEmpty()) {
            double[] linkLevels = linkLevels(active, bytesPerS);
            double level = rising.stream()
                    .mapToDouble(i -> limit(routes[i], linkLevels))
                    .min()
                    .orElseThrow();
            for (int i : rising) {
                bytesPerS[i] = limit(routes[i], linkLevels) <= level * TIE ? level * routes[i].share() : 0;
            }
            rising.removeIf(i -> bytesPerS[i] > 0);
        }
        return bytesPerS;
    }

    /** The level at which each link would stop the transfers that have no rate yet. */
    private double[] linkLevels(List<Integer> active, double[] bytesPerS) {
        double[] left = IntStream.range(0, router.linkCount())
                .mapToDouble(router::bandwidthBytesPerS)
                .toArray();
        double[] use = new double[left.length];
        double[] levels = new double[left.length];
        Arrays.fill(levels, NEVER);
        for (int i : active) {
            Route route = routes[i];
            for (int hop = 0; hop < route.hopCount(); hop++) {
                double weight = (double) route.weight(hop) / Route.FULL_WEIGHT;
                left[route.link(hop)] -= weight * bytesPerS[i];
                use[route.link(hop)] += bytesPerS[i] == 0 ? weight * route.share() : 0;
            }
            for (int pipe = 0; bytesPerS[i] == 0 && pipe < route.pipeCount(); pipe++) {
                int link = route.pipe(pipe);
                levels[link] = Math.min(levels[link], route.pipeTriggerBytesPerS(pipe) / route.share());
            }
        }
        for (int link = 0; link < left.length; link++) {
            levels[link] = use[link] > 0 ? left[link] / use[link] : levels[link];
        }
        return levels;
    }

    private static double limit(Route route, double[] linkLevels) {
        double limit = route.boundBytesPerS() / route.share();
        for (int hop = 0; hop < route.hopCount(); hop++) {
            limit = Math.min(limit, linkLevels[route.link(hop)]);
        }
        for (int pipe = 0; pipe < route.pipeCount(); pipe++) {
            limit = Math.min(limit, linkLevels[route.pipe(pipe)]);
        }
        return limit;
    }
}
