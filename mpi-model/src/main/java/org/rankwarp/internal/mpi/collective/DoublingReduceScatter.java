package org.rankwarp.internal.mpi.collective;

/**
 * In round k, groups of 2^k members swap all blocks but their own. Where the other group is incomplete, those who had a
 * partner relay what they got to those who had none. Round k has a step for the swap and k for the relay.
 */
final class DoublingReduceScatter extends Stage {
    private final BlockSizes blocks;
    private final int rounds;

    DoublingReduceScatter(BlockSizes blocks) {
        super(blocks.count());
        this.blocks = blocks;
        this.rounds = Members.rounds(count);
    }

    @Override
    public int stepCount(int member) {
        return rounds * (rounds + 1) / 2;
    }

    @Override
    void describe(int member, int index, Group group, int base, ScheduleStep step) {
        int round = 0;
        int relay = index;
        while (relay > round) {
            relay -= ++round;
        }
        int width = 1 << round;
        int partner = member ^ width;
        int mine = member & -width;
        int theirs = partner & -width;
        if (relay == 0 && partner < count) {
            step.exchange(
                    group.member(base, partner),
                    bytesOutside(mine, width),
                    group.member(base, partner),
                    bytesOutside(theirs, width));
        } else if (relay > 0 && theirs > count - width) {
            int distance = width >> relay;
            int peer = member ^ distance;
            int edge = (member & (-2 * distance)) + (count - mine - width);
            if (member < edge && edge <= peer) {
                step.sendBlocking(group.member(base, peer), bytesOutside(theirs, width));
            } else if (peer < edge && edge <= member) {
                step.receive(group.member(base, peer), bytesOutside(theirs, width));
            }
        }
    }

    private long bytesOutside(int first, int width) {
        return blocks.totalBytes() - blocks.runBytes(first, Math.min(width, count - first));
    }

    @Override
    public long messageCount() {
        long messages = 0;
        for (int round = 0; round < rounds; round++) {
            int width = 1 << round;
            int rest = (int) (count % (2L * width));
            messages += count - rest;
            if (rest > width) {
                int partnered = rest - width;
                messages += 2L * partnered + relays(width, partnered);
            }
        }
        return messages;
    }

    private static long relays(int width, int partnered) {
        long relays = 0;
        for (int distance = width / 2; distance > 0; distance /= 2) {
            int senders = Math.max(0, Math.min(distance, partnered) - Math.max(0, partnered - distance));
            relays += (long) senders * (width / (2 * distance));
        }
        return relays;
    }

    @Override
    long largestBytes() {
        return blocks.totalBytes();
    }
}
