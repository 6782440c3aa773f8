package org.rankwarp.internal.mpi.datatype;

/** Receives a type's basic elements in order, as runs of adjacent elements of one type. */
@FunctionalInterface
public interface ElementVisitor {
    /** Returns whether to go on. */
    boolean visit(Predefined element, long displacementBytes, long count);
}
