package org.rankwarp.internal.mpi.datatype;

import java.util.Arrays;

/** Where a type's bytes are, with element types forgotten and neighbouring blocks merged. */
sealed interface CopyPlan {
    /** Moves this plan's bytes, or as many as the mover has left. */
    void run(Mover mover, long originBytes);

    default CopyPlan repeated(long count, long strideBytes) {
        if (count == 1) {
            return this;
        }
        if (this instanceof Block block && block.lengthBytes == strideBytes) {
            return new Block(block.offsetBytes, Checked.multiply(count, strideBytes));
        }
        if (this instanceof Loop loop
                && strideBytes % loop.count == 0
                && strideBytes / loop.count == loop.strideBytes) {
            return new Loop(loop.body, Checked.multiply(count, loop.count), loop.strideBytes);
        }
        return new Loop(this, count, strideBytes);
    }

    static CopyPlan sequence(long[] displacementsBytes, Shape[] parts) {
        long[] offsetsBytes = new long[parts.length];
        CopyPlan[] steps = new CopyPlan[parts.length];
        int used = 0;
        for (int i = 0; i < parts.length; i++) {
            if (parts[i].span.isEmpty()) {
                continue;
            }
            if (parts[i].plan instanceof Block block) {
                long startBytes = displacementsBytes[i] + block.offsetBytes;
                if (used > 0
                        && steps[used - 1] instanceof Block last
                        && last.offsetBytes + last.lengthBytes == startBytes) {
                    steps[used - 1] = new Block(last.offsetBytes, last.lengthBytes + block.lengthBytes);
                } else {
                    steps[used++] = new Block(startBytes, block.lengthBytes);
                }
            } else {
                offsetsBytes[used] = displacementsBytes[i];
                steps[used++] = parts[i].plan;
            }
        }
        if (used == 1 && offsetsBytes[0] == 0) {
            return steps[0];
        }
        return new Steps(Arrays.copyOf(offsetsBytes, used), Arrays.copyOf(steps, used));
    }

    record Block(long offsetBytes, long lengthBytes) implements CopyPlan {
        @Override
        public void run(Mover mover, long originBytes) {
            mover.block(originBytes + offsetBytes, lengthBytes);
        }
    }

    record Loop(CopyPlan body, long count, long strideBytes) implements CopyPlan {
        @Override
        public void run(Mover mover, long originBytes) {
            if (body instanceof Block block) {
                mover.blocks(originBytes + block.offsetBytes, block.lengthBytes, count, strideBytes);
                return;
            }
            for (long i = 0; i < count && !mover.isDone(); i++) {
                body.run(mover, originBytes + i * strideBytes);
            }
        }
    }

    final class Steps implements CopyPlan {
        private final long[] offsetsBytes;
        private final CopyPlan[] steps;

        Steps(long[] offsetsBytes, CopyPlan[] steps) {
            this.offsetsBytes = offsetsBytes;
            this.steps = steps;
        }

        @Override
        public void run(Mover mover, long originBytes) {
            for (int i = 0; i < steps.length && !mover.isDone(); i++) {
                steps[i].run(mover, originBytes + offsetsBytes[i]);
            }
        }
    }
}
