package org.rankwarp.internal.hardware.machine;

import org.jspecify.annotations.Nullable;

/**
 * One setting of a machine. A list or a table by size counts as one.
 *
 * @param path such as {@code topology.links.global.latency}
 * @param text the value as it was written
 * @param provenance null for a value that the user gave without a mark
 */
public record MachineValue(
        String path, String text, @Nullable Provenance provenance) {}
