package org.rankwarp.internal.workloads.goal;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Templates of the last few kinds of block. Schedules are written by programs, so most blocks are like a recent one.
 * Where they are not, templates are seldom tried or made.
 */
final class RecentBlocks {
    private static final int CAPACITY = 4;

    /** After so many blocks that matched nothing, only the first few of each period are looked at. */
    private static final int PATIENCE = 8;

    private static final int PERIOD = 128;
    private static final int SPARE_BYTES = 1024;

    private final TokenScanner scanner;
    private final Block block;

    /** The one used last comes first. */
    private final BlockTemplate[] templates = new BlockTemplate[CAPACITY];

    private int count;
    private int misses;
    private long lastBlockBytes;
    private long blockOffset;
    private long blockLine;

    RecentBlocks(TokenScanner scanner, Block block) {
        this.scanner = scanner;
        this.block = block;
    }

    /** After an opening brace: takes the whole block and returns its profile, or takes nothing and returns null. */
    @Nullable
    RankProfile take(int rankCount, ProfilePool pool, boolean isKept) throws IOException {
        blockOffset = scanner.offset();
        blockLine = scanner.line();
        if (misses >= PATIENCE) {
            return null;
        }
        scanner.showAhead(lastBlockBytes + lastBlockBytes / 4 + SPARE_BYTES);
        int start = scanner.position();
        for (int i = 0; i < count; i++) {
            BlockTemplate template = templates[i];
            int end = isKept && !template.isKept()
                    ? BlockTemplate.NO_MATCH
                    : template.match(scanner.window().bytes(), start, scanner.limit(), block, rankCount);
            if (end != BlockTemplate.NO_MATCH) {
                putFirst(template, i);
                misses = 0;
                lastBlockBytes = (long) end - start;
                scanner.skipTo(end, template.lineEnds());
                return template.profileOf(block, pool, isKept);
            }
        }
        return null;
    }

    /** After the closing brace of a correct block that {@link #take} has left to the scanner. */
    void learn(RankProfile profile, boolean isKept) {
        lastBlockBytes = scanner.offset() - blockOffset;
        int end = scanner.position();
        if (misses < PATIENCE && lastBlockBytes <= end) {
            int start = end - (int) lastBlockBytes;
            int lineEnds = (int) (scanner.line() - blockLine);
            count = Math.min(count + 1, templates.length);
            putFirst(
                    new BlockTemplate(scanner.window().bytes(), start, end, lineEnds, block, profile, isKept),
                    count - 1);
        }
        misses = (misses + 1) % PERIOD;
    }

    private void putFirst(BlockTemplate template, int vacated) {
        System.arraycopy(templates, 0, templates, 1, vacated);
        templates[0] = template;
    }
}
