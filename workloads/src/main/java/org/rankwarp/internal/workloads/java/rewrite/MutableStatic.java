package org.rankwarp.internal.workloads.java.rewrite;

/** A static field through which ranks that share a class loader can affect each other. */
public record MutableStatic(String className, String fieldName, Reason reason) {
    /** Why the field counts as mutable. */
    public enum Reason {
        ASSIGNED_AFTER_INITIALISATION,
        HOLDS_MUTABLE_OBJECT
    }

    @Override
    public String toString() {
        return className + "." + fieldName;
    }
}
