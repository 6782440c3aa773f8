/**
 * Rankwarp as a library: {@link org.rankwarp.Settings} go into a {@link org.rankwarp.Simulation}, and a {@link
 * org.rankwarp.Result} comes out. Everything under {@code org.rankwarp.internal} may change in any release.
 */
package org.rankwarp;
