package org.rankwarp.internal.kernel.model;

/** A model scheduled an event into the past or inside its lookahead. That is a defect in the model. */
public final class CausalityException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    public CausalityException(int fromLp, long nowPs, int toLp, long timePs, long leastDelayPs) {
        super("LP " + fromLp + " at " + nowPs + " ps scheduled an event for LP " + toLp + " at " + timePs
                + " ps, but it must take at least " + leastDelayPs + " ps");
    }
}
