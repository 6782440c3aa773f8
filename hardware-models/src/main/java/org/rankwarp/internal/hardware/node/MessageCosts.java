package org.rankwarp.internal.hardware.node;

/**
 * What the machine's messaging software and NICs charge for a message.
 *
 * @param gap the least time between the starts of two messages on one NIC
 * @param eagerLimitBytes the largest message that is sent without waiting for its receive
 */
public record MessageCosts(SizeTable sendOverhead, SizeTable receiveOverhead, SizeTable gap, long eagerLimitBytes) {}
