package org.rankwarp.internal.hardware.placement;

import java.nio.file.Path;
import java.util.List;

/**
 * A placement with the story of where it came from.
 *
 * @param description one line for people
 * @param files the hostfile, if there is one
 */
public record PlacedJob(Placement placement, String description, List<Path> files) {}
