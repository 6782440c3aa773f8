package org.rankwarp.internal.workloads.goal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Suggestions;

/** The words, numbers and signs of GOAL text, without blanks and comments. Allocates only to describe a mistake. */
final class TokenScanner {
    static final int DIGITS_THAT_ALWAYS_FIT = 18;

    private static final int LOWER_CASE_BIT = 0x20;
    private static final int MAX_QUOTED_BYTES = 40;

    private final LineWindow window = new LineWindow();
    private final byte[] text = window.bytes();
    private int position;
    private int limit;
    private long line;
    private long openCommentLine;
    private int wordStart;
    private int wordEnd;
    private long wordKey;

    static boolean isLetter(int character) {
        return (char) ((character | LOWER_CASE_BIT) - 'a') < 26;
    }

    static boolean isDigit(int character) {
        return (char) (character - '0') < 10;
    }

    void open(InputStream source, long offset) {
        window.open(source, offset);
        position = 0;
        limit = 0;
        line = 1;
        openCommentLine = 0;
    }

    LineWindow window() {
        return window;
    }

    long line() {
        return line;
    }

    int position() {
        return position;
    }

    /** The end of the lines that the window shows. */
    int limit() {
        return limit;
    }

    /** The position in the whole text. */
    long offset() {
        return window.startOffset() + position;
    }

    /** Tries to have so many bytes in the window after the position, which may change. */
    void showAhead(long byteCount) throws IOException {
        if (limit - position < byteCount && window.gainsByDropping(position)) {
            slide();
        }
    }

    /** Passes text that was read by other means, and that leaves no comment open. */
    void skipTo(int newPosition, int lineEnds) {
        position = newPosition;
        line += lineEnds;
    }

    /** The line on which a comment began that is still open, or 0. */
    long openCommentLine() {
        return openCommentLine;
    }

    /** Whether there is more to scan. After a line end, this comes before any other call. */
    boolean hasText() throws IOException {
        if (position == limit) {
            slide();
            if (limit == 0) {
                return false;
            }
        }
        if (openCommentLine != 0) {
            skipInsideComment();
        }
        return true;
    }

    /** The first byte of the next token, which may be the line's end. */
    int peek() {
        int next = text[position];
        if (next == ' ') {
            next = text[++position];
        }
        return next > '/' || next == '\n' ? next : peekPastBlanks();
    }

    /** Passes the byte that {@link #peek} gave, unless that is a line's end. */
    void skipByte() {
        position++;
    }

    void skipLineEnd() {
        position++;
        line++;
    }

    /** Takes a keyword in any letter case, unless it only begins a longer run of letters. */
    boolean take(Keyword keyword) {
        peek();
        int end = position + keyword.length();
        if (!keyword.standsAt(text, position) || isLetter(text[end])) {
            return false;
        }
        position = end;
        return true;
    }

    boolean takeLetter(char lowerCase) {
        if ((peek() | LOWER_CASE_BIT) != lowerCase) {
            return false;
        }
        position++;
        return true;
    }

    boolean takeMinusOne() {
        if (peek() != '-' || text[position + 1] != '1' || isDigit(text[position + 2])) {
            return false;
        }
        position += 2;
        return true;
    }

    /** Takes a number from 0 to {@code max} and returns it, or returns -1 and stays in place. */
    long takeNumber(long max) {
        peek();
        int end = position;
        long value = 0;
        for (int next = text[end]; isDigit(next); next = text[++end]) {
            value = value * 10 + (next - '0');
        }
        if (end - position > DIGITS_THAT_ALWAYS_FIT) {
            value = longNumber(end);
        }
        if (end == position || value < 0 || value > max || text[end] == '.') {
            return -1;
        }
        position = end;
        return value;
    }

    /** Takes the word whose first letter {@link #peek} gave. */
    void takeWord() {
        int end = position;
        long key = 0;
        long bytes = EightBytes.at(text, end);
        int length = EightBytes.wordLength(bytes);
        while (length == Long.BYTES) {
            key = LabelTable.hashedKey(key, bytes);
            end += length;
            bytes = EightBytes.at(text, end);
            length = EightBytes.wordLength(bytes);
        }
        bytes = EightBytes.first(bytes, length);
        key = end == position ? bytes : LabelTable.hashedKey(key, bytes);
        end += length;
        wordStart = position;
        wordEnd = end;
        wordKey = key;
        position = end;
    }

    /** The number of the last word taken, as a label. */
    int wordIn(LabelTable labels) {
        return labels.numberOf(wordKey, text, wordStart, wordEnd - wordStart);
    }

    /** Goes back to before the last word. A comment that was opened since will be met again. */
    void untakeWord() {
        position = wordStart;
        openCommentLine = 0;
    }

    LineProblem problem(String message) {
        return new LineProblem(line, message);
    }

    /** Says what should stand here and what does, and suggests the nearest of the keywords. */
    LineProblem expected(String wanted, String... keywords) {
        if (peek() == '\n') {
            return problem("expected " + wanted + ", found the end of the line");
        }
        int end = position;
        while (end - position < MAX_QUOTED_BYTES && text[end] > ' ' && text[end] <= '~') {
            end++;
        }
        if (end == position) {
            return problem(String.format("expected %s, found the byte 0x%02X", wanted, text[position]));
        }
        String found = new String(text, position, end - position, StandardCharsets.US_ASCII);
        String hint = isLetter(text[position])
                ? Suggestions.didYouMean(found.transform(LetterCase.LOWER), List.of(keywords))
                : "";
        return problem("expected " + wanted + ", found '" + found + "'" + hint);
    }

    private void slide() throws IOException {
        int dropped = position;
        position = 0;
        limit = 0;
        limit = window.slide(dropped, line);
    }

    private long longNumber(int end) {
        long value = 0;
        for (int i = position; i < end; i++) {
            int digit = text[i] - '0';
            if (value > (Long.MAX_VALUE - digit) / 10) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }

    private int peekPastBlanks() {
        while (true) {
            int next = text[position];
            if (next == '\r' && isAtLineEnd()) {
                return '\n';
            } else if (next == ' ' || next == '\t' || next == '\r' || next == '\f') {
                position++;
            } else if (next == '/' && text[position + 1] == '/') {
                while (!isAtLineEnd()) {
                    position++;
                }
            } else if (next == '/' && text[position + 1] == '*') {
                position += 2;
                openCommentLine = line;
                skipInsideComment();
            } else {
                return next;
            }
        }
    }

    /** Rewrites a bare carriage return as a line feed, so that no other code need know of it. */
    private boolean isAtLineEnd() {
        if (text[position] == '\r' && text[position + 1] != '\n') {
            text[position] = '\n';
        }
        return text[position] == '\n';
    }

    private void skipInsideComment() {
        for (; !isAtLineEnd(); position++) {
            if (text[position] == '*' && text[position + 1] == '/') {
                position += 2;
                openCommentLine = 0;
                return;
            }
        }
    }
}
