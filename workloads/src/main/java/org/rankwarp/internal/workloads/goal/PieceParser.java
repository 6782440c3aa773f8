package org.rankwarp.internal.workloads.goal;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.hardware.placement.RankSlice;

/** Reads the header and the blocks of GOAL text, one piece after another. Each thread has its own. */
final class PieceParser {
    static final int MAX_RANKS = 1 << 30;

    private static final Keyword NUM_RANKS = Keyword.of("num_ranks");
    private static final Keyword RANK = Keyword.of("rank");

    private enum Place {
        BEFORE_HEADER,
        BETWEEN_BLOCKS,
        BEFORE_BRACE,
        IN_BLOCK
    }

    private final ProfilePool pool;
    private final @Nullable RankSlice slice;
    private final TokenScanner scanner = new TokenScanner();
    private final Block block = new Block();
    private final StatementParser statements = new StatementParser(scanner, block);
    private final PlainStatements plain = new PlainStatements(scanner, block);
    private final RecentBlocks recent = new RecentBlocks(scanner, block);
    private final boolean takesShortWays;
    private Piece piece = new Piece();
    private Place place = Place.BEFORE_HEADER;

    /**
     * @param slice the ranks whose blocks are kept, or null for all
     * @param takesShortWays if false, everything goes through the scanner, which tests hold the short ways against
     */
    PieceParser(ProfilePool pool, @Nullable RankSlice slice, boolean takesShortWays) {
        this.takesShortWays = takesShortWays;
        this.slice = slice;
        this.pool = pool;
    }

    /** The rank count that the text begins with, or 0 if it begins wrongly. */
    int peekRankCount(InputStream text) throws IOException {
        begin(text, 0, 0);
        try {
            while (place == Place.BEFORE_HEADER && scanner.hasText()) {
                parseNext();
            }
        } catch (LineProblem _) {
            return 0;
        }
        return piece.rankCount;
    }

    /**
     * Reads from one start to the first later one that is outside all blocks and comments, or to the end.
     *
     * @param text stands at {@code starts[index]}
     * @param rankCount from the header, which only the first piece sees
     */
    Piece parse(InputStream text, long[] starts, int index, int rankCount) throws IOException {
        begin(text, starts[index], index == 0 ? 0 : rankCount);
        try {
            piece.successor = parseUpToCleanStart(starts, index + 1);
        } catch (LineProblem problem) {
            piece.problem = place == Place.IN_BLOCK ? earliestInBlock(problem) : problem;
        }
        piece.lineCount = scanner.line() - 1;
        return piece;
    }

    private void begin(InputStream text, long offset, int rankCount) {
        scanner.open(text, offset);
        piece = new Piece();
        piece.rankCount = rankCount;
        place = rankCount == 0 ? Place.BEFORE_HEADER : Place.BETWEEN_BLOCKS;
    }

    private int parseUpToCleanStart(long[] starts, int firstCandidate) throws IOException {
        for (int next = firstCandidate; ; next++) {
            scanner.window().pauseAt(next < starts.length ? starts[next] : Long.MAX_VALUE);
            while (scanner.hasText()) {
                parseNext();
            }
            if (scanner.window().isExhausted()) {
                requireComplete();
                return starts.length;
            }
            if (place == Place.BETWEEN_BLOCKS && scanner.openCommentLine() == 0) {
                return next;
            }
        }
    }

    private void parseNext() throws IOException {
        int next = scanner.peek();
        if (next == '\n') {
            scanner.skipLineEnd();
        } else if (place == Place.IN_BLOCK && next != '}') {
            if (!takesShortWays || !plain.take(piece.rankCount)) {
                statements.parse(piece.rankCount);
            }
            if (block.isOverLimit()) {
                throw scanner.problem("the block is too large; expected at most " + Block.MAX_STATEMENTS
                        + " operations, as many dependencies, and 1 GiB of labels");
            }
        } else {
            parseFrame(next);
        }
    }

    private void parseFrame(int next) throws IOException {
        switch (place) {
            case BEFORE_HEADER -> parseHeader();
            case BETWEEN_BLOCKS -> parseRank();
            case BEFORE_BRACE -> openBlock(next);
            case IN_BLOCK -> closeBlock();
        }
    }

    private void parseHeader() {
        if (!scanner.take(NUM_RANKS)) {
            throw scanner.expected("'num_ranks', with which GOAL text begins", "num_ranks");
        }
        long count = scanner.takeNumber(MAX_RANKS);
        if (count <= 0) {
            String wanted = "the number of ranks (a whole number from 1 to " + MAX_RANKS + ")";
            throw count < 0 ? scanner.expected(wanted) : scanner.problem("expected " + wanted + ", found '0'");
        }
        piece.rankCount = (int) count;
        place = Place.BETWEEN_BLOCKS;
    }

    private void parseRank() {
        if (!scanner.take(RANK)) {
            throw scanner.expected("'rank' to begin a block", "rank");
        }
        long rank = scanner.takeNumber(piece.rankCount - 1L);
        if (rank < 0) {
            throw scanner.expected("a rank (a whole number from 0 to " + (piece.rankCount - 1) + ")");
        }
        piece.beginBlock((int) rank, scanner.line());
        place = Place.BEFORE_BRACE;
    }

    private void openBlock(int next) throws IOException {
        if (next != '{') {
            throw scanner.expected("'{' after 'rank " + piece.lastRank() + "'");
        }
        scanner.skipByte();
        RankProfile profile = takesShortWays ? recent.take(piece.rankCount, pool, isKept()) : null;
        if (profile == null) {
            block.clear();
            place = Place.IN_BLOCK;
        } else {
            endBlock(profile);
        }
    }

    private void closeBlock() {
        scanner.skipByte();
        place = Place.BETWEEN_BLOCKS;
        RankProfile profile = pool.profileOf(block, isKept());
        if (profile == null) {
            throw Objects.requireNonNull(DependencyProblems.first(block, piece.lastRank(), true));
        }
        if (takesShortWays) {
            recent.learn(profile, isKept());
        }
        endBlock(profile);
    }

    private boolean isKept() {
        return slice == null || slice.holds(piece.lastRank());
    }

    private void endBlock(RankProfile profile) {
        place = Place.BETWEEN_BLOCKS;
        if (isKept()) {
            piece.endBlock(profile, block);
        } else {
            piece.passedOver.add(profile, 1);
        }
    }

    private void requireComplete() {
        if (scanner.openCommentLine() != 0) {
            throw new LineProblem(
                    scanner.openCommentLine(), "the comment that begins here is never closed; expected '*/'");
        }
        long lastLine = Math.max(1, scanner.line() - 1);
        if (place == Place.BEFORE_HEADER) {
            throw new LineProblem(lastLine, "the file holds no schedule; expected 'num_ranks'");
        }
        if (place != Place.BETWEEN_BLOCKS) {
            throw new LineProblem(
                    lastLine,
                    "the file ends inside the block of rank " + piece.lastRank() + "; expected '}' (is it cut short?)");
        }
    }

    /** A dependency above the mistake may be wrong too, which only the labels in the rest of the block can tell. */
    private LineProblem earliestInBlock(LineProblem problem) throws IOException {
        LineProblem earlier = DependencyProblems.first(block, piece.lastRank(), skimLabelsToBlockEnd());
        return earlier != null ? earlier : problem;
    }

    private boolean skimLabelsToBlockEnd() throws IOException {
        scanner.window().pauseAt(Long.MAX_VALUE);
        try {
            while (!block.isOverLimit() && block.labels.count() <= Block.MAX_STATEMENTS && scanner.hasText()) {
                int next = scanner.peek();
                if (next == '}') {
                    return true;
                } else if (next == '\n') {
                    scanner.skipLineEnd();
                } else if (!TokenScanner.isLetter(next)) {
                    scanner.skipByte();
                } else {
                    scanner.takeWord();
                    if (scanner.peek() == ':') {
                        block.labels.define(scanner.wordIn(block.labels), block.operationCount);
                    }
                }
            }
            return false;
        } catch (LineProblem _) {
            return false;
        }
    }
}
