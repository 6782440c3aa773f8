package org.rankwarp.internal.input;

import java.util.Collection;

/** Finds the name that a misspelt word was meant to be. */
public final class Suggestions {
    private static final int LONGEST_WORD = 200;
    private static final int SHORTEST_FRAGMENT = 3;

    private Suggestions() {}

    /** Text to append to a message, such as {@code " (did you mean 'ranks'?)"}; empty when no name is near. */
    public static String didYouMean(String word, Collection<String> names) {
        if (word.length() > LONGEST_WORD) {
            return "";
        }
        String typed = Keys.fold(word);
        int allowedEdits = Math.max(1, (typed.length() + 1) / 3);
        String best = "";
        int bestEdits = Integer.MAX_VALUE;
        for (String name : names) {
            String candidate = Keys.fold(name);
            int edits = editDistance(typed, candidate);
            boolean fragment = Math.min(typed.length(), candidate.length()) >= SHORTEST_FRAGMENT
                    && (candidate.contains(typed) || typed.contains(candidate));
            boolean near = edits <= allowedEdits && edits < Math.max(typed.length(), candidate.length());
            if ((near || fragment) && edits < bestEdits) {
                best = name;
                bestEdits = edits;
            }
        }
        return best.isEmpty() ? "" : " (did you mean '" + best + "'?)";
    }

    /** Insertions, deletions, replacements and swaps of neighbours count one each. */
    private static int editDistance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
