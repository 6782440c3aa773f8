package org.rankwarp.internal.cli.syntax;

/** The words of a command that stand without an option, of which there may be up to {@code most}. */
public record Operands(String label, String help, int most) {
    public static final Operands NONE = new Operands("", "", 0);
}
