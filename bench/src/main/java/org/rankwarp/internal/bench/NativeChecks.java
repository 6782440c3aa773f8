package org.rankwarp.internal.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rankwarp.internal.bench.harness.Finished;
import org.rankwarp.internal.bench.harness.Scoreboard;
import org.rankwarp.internal.bench.harness.Workshop;

/** What a native rank costs in memory, and one of its calls in time. */
record NativeChecks(Workshop shop, Scoreboard board) {
    private static final int RANKS = 1024;
    private static final int FEW_ROUNDS = 50_000;
    private static final int MANY_ROUNDS = 250_000;
    /** Two ranks each send and receive. */
    private static final int CALLS_PER_ROUND = 4;

    private static final int MESSAGE_BYTES = 64;
    private static final double US_PER_S = 1e6;
    private static final double GIB = 1L << 30;

    void run() {
        shop.require("mpicc.mpich");
        shop.peer(".", "mpicc.mpich -O2 -o native " + shop.relative(Path.of("bench/src/main/c/native.c")));
        Finished large = shop.rankwarpOnce("run -n " + RANKS + " --set native.command=[./native,memory]");
        double gib = (1024 * large.numberAfter("KiB of ranks:") + large.field("peak_resident_bytes")) / GIB;
        board.atMost("1,024 native ranks, GiB with the simulator", Scoreboard.rounded(large.wallS()) + " s", gib, 24);
        double callUs = (pingPongS(MANY_ROUNDS) - pingPongS(FEW_ROUNDS))
                * US_PER_S
                / (CALLS_PER_ROUND * (MANY_ROUNDS - FEW_ROUNDS));
        double bareUs = (bareS(MANY_ROUNDS) - bareS(FEW_ROUNDS)) * US_PER_S / (MANY_ROUNDS - FEW_ROUNDS);
        board.atMost(
                "A native send or receive, in bare round trips",
                Scoreboard.against(callUs, bareUs, "us"),
                callUs / bareUs,
                2);
    }

    /** With the default settings, so compute time is measured. */
    private double pingPongS(int rounds) {
        String arguments = "run -n 2 --threads 1 --set native.command=[./native,calls," + rounds + "]";
        return shop.rankwarp(run -> run.field("loop_s"), arguments).field("loop_s");
    }

    private double bareS(int rounds) {
        return shop.median(Finished::wallS, () -> echoing(rounds)).wallS();
    }

    /** A C process sends over a Unix socket, and a Java thread does nothing but answer. */
    private Finished echoing(int rounds) {
        try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            Path folder = Files.createTempDirectory("rankwarp-bench");
            Path socket = folder.resolve("echo");
            try {
                listener.bind(UnixDomainSocketAddress.of(socket));
                Thread.ofPlatform().daemon().start(() -> echo(listener));
                return shop.peer(".", "./native bare " + rounds + " " + socket);
            } finally {
                Files.deleteIfExists(socket);
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void echo(ServerSocketChannel listener) {
        try (SocketChannel channel = listener.accept()) {
            ByteBuffer message = ByteBuffer.allocateDirect(MESSAGE_BYTES);
            while (channel.read(message.clear()) > 0) {
                channel.write(message.flip());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
