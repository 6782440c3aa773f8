package org.rankwarp.internal.cli.completion;

import java.util.List;

/**
 * What may be typed in one place.
 *
 * @param more what the shell adds by itself
 */
record Offer(More more, List<Word> words) {
    static final Offer NOTHING = new Offer(More.NOTHING, List.of());
    static final Offer FILES = new Offer(More.FILES, List.of());
    static final Offer FOLDERS = new Offer(More.FOLDERS, List.of());

    enum More {
        NOTHING,
        FILES,
        FOLDERS,
        /** The words are keys that end in a separator, and the offer for that setting follows it. */
        VALUES
    }

    record Word(String text, String help) {}

    static Offer of(More more, List<String> texts) {
        return new Offer(more, texts.stream().map(text -> new Word(text, "")).toList());
    }
}
