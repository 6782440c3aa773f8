package org.rankwarp.internal.mpi.attribute;

/** A key of one rank. Once freed, it lives on until no attribute uses it. */
public final class Keyval {
    final int handle;
    final ObjectKind kind;
    final CopyCallback onCopy;
    final DeleteCallback onDelete;

    boolean freed;
    int attributeCount;

    Keyval(int handle, ObjectKind kind, CopyCallback onCopy, DeleteCallback onDelete) {
        this.handle = handle;
        this.kind = kind;
        this.onCopy = onCopy;
        this.onDelete = onDelete;
    }

    boolean isAlive() {
        return !freed || attributeCount > 0;
    }
}
