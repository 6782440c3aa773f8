package org.rankwarp.internal.hardware.node;

/**
 * The rules of a machine whose messaging matches a send and a receive at the instant of posting, with no message
 * between them. The transfer starts once both are posted, and crosses the network even between ranks of one node.
 */
public interface PostingRules {
    /** A smaller send is complete as soon as it is posted. Others complete when their transfer ends. */
    long detachedBelowBytes();

    /** The transfer of a smaller message starts when its send is posted, without waiting for the receive. */
    long earlyStartBelowBytes();

    /** What a rank on that node pays before it posts a send. */
    long sendOverheadPs(int node, long sizeBytes, boolean blocking);

    /** What a rank on that node pays when it waits for a receive of that size and finds it complete. */
    long receiveOverheadPs(int node, long sizeBytes);
}
