package mpi;

import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.error.MpiError;
import org.rankwarp.internal.mpi.process.Receipt;

/** What is known of a message or a completed request. */
public final class Status {
    private final int index;
    private Receipt receipt;

    Status(Receipt receipt) {
        this(receipt, 0);
    }

    Status(Receipt receipt, int index) {
        this.receipt = receipt;
        this.index = index;
    }

    static @Nullable Status orNull(@Nullable Receipt receipt) {
        return receipt == null ? null : new Status(receipt);
    }

    Receipt receipt() {
        return receipt;
    }

    public int getSource() {
        return receipt.source();
    }

    public int getTag() {
        return receipt.tag();
    }

    public int getError() {
        return receipt.error();
    }

    /** The request's place in its array, after a wait or test for any or some. */
    public int getIndex() {
        return index;
    }

    /** For the query of a {@link Grequest}. */
    public void setSource(int source) {
        receipt = new Receipt(source, receipt.tag(), receipt.sizeBytes(), receipt.error(), receipt.cancelled());
    }

    /** For the query of a {@link Grequest}. */
    public void setTag(int tag) {
        receipt = new Receipt(receipt.source(), tag, receipt.sizeBytes(), receipt.error(), receipt.cancelled());
    }

    public int getCount(Datatype type) throws MPIException {
        try {
            return Request.calls().getCount(receipt, type.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public int getElements(Datatype type) throws MPIException {
        try {
            return Request.calls().getElements(receipt, type.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Count getElementsX(Datatype type) throws MPIException {
        try {
            return new Count(Request.calls().getElementsX(receipt, type.handle));
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public int setElements(Datatype type, int count) throws MPIException {
        try {
            receipt = Request.calls().statusSetElements(receipt, type.handle, count);
            return count;
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public Count setElementsX(Datatype type, Count count) throws MPIException {
        try {
            receipt = Request.calls().statusSetElementsX(receipt, type.handle, count.getCount());
            return count;
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public boolean isCancelled() throws MPIException {
        return Request.calls().testCancelled(receipt);
    }

    public void setCancelled(boolean flag) throws MPIException {
        receipt = Request.calls().statusSetCancelled(receipt, flag);
    }
}
