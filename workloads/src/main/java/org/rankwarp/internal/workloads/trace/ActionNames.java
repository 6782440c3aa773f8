package org.rankwarp.internal.workloads.trace;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Suggestions;

/** Finds an action by its name in any letter case, and explains the names that are none. */
final class ActionNames {
    private static final int SLOTS = 256;
    private static final int LOWER_CASE_BIT = 0x20;

    private final @Nullable Action[] actions = new Action[SLOTS];
    private final byte[][] names = new byte[SLOTS][];

    ActionNames() {
        for (Action action : Action.values()) {
            byte[] name = action.label().transform(LetterCase.LOWER).getBytes(StandardCharsets.US_ASCII);
            if (name.length > 0) {
                int slot = firstSlot(name, 0, name.length);
                while (actions[slot] != null) {
                    slot = (slot + 1) % SLOTS;
                }
                actions[slot] = action;
                names[slot] = name;
            }
        }
    }

    @Nullable
    Action find(byte[] text, int start, int end) {
        int slot = firstSlot(text, start, end);
        while (actions[slot] != null && !spells(names[slot], text, start, end)) {
            slot = (slot + 1) % SLOTS;
        }
        return actions[slot];
    }

    /** Why a word is no action. Many are names that SimGrid's recorder writes and its replay refuses too. */
    static String problemOf(String word) {
        String name = word.transform(LetterCase.LOWER);
        List<String> labels = new ArrayList<>();
        boolean isNonblockingCollective = false;
        for (Action action : Action.values()) {
            labels.add(action.label());
            isNonblockingCollective |= action.isCollective() && name.equals("i" + action.label());
        }
        String cause = isNonblockingCollective ? "nonblocking collectives are not supported" : causeOf(name);
        return cause.isEmpty()
                ? "unknown action '" + word + "'" + Suggestions.didYouMean(word, labels)
                : "'" + word + "' cannot be replayed: " + cause;
    }

    private static String causeOf(String name) {
        return switch (name) {
            case "waitany", "waitsome", "testany", "testall", "testsome" ->
                "the trace does not say which requests it was given or which of them completed";
            case "start", "startall" -> "the trace does not say which persistent requests it starts";
            case "bsend", "ibsend" -> "buffered sends are not supported";
            case "io" -> "file access is not supported";
            case "put", "get", "rput", "rget", "accumulate", "raccumulate", "get_accumulate", "compare_and_swap" ->
                "one-sided communication is not supported";
            default -> name.startsWith("win_") ? "one-sided communication is not supported" : "";
        };
    }

    private static int firstSlot(byte[] text, int start, int end) {
        return ((text[start] | LOWER_CASE_BIT) * 31 + (text[end - 1] | LOWER_CASE_BIT) * 7 + end - start) & (SLOTS - 1);
    }

    private static boolean spells(byte[] name, byte[] text, int start, int end) {
        if (name.length != end - start) {
            return false;
        }
        for (int i = 0; i < name.length; i++) {
            int letter = text[start + i];
            if (letter != name[i] && (letter < 'A' || (letter | LOWER_CASE_BIT) != name[i])) {
                return false;
            }
        }
        return true;
    }
}
