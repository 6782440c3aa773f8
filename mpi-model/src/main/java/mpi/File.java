package mpi;

import java.nio.Buffer;
import org.rankwarp.internal.mpi.call.Files;
import org.rankwarp.internal.mpi.error.MpiError;

/** File I/O is not simulated: every call fails with {@code MPI.ERR_UNSUPPORTED_OPERATION}. */
@SuppressWarnings("DoNotCallSuggester") // Programs written for Open MPI must compile.
public final class File extends FileBase {
    /** MPI_FILE_NULL, whose error handler is that of all file calls. */
    public static final File FILE_NULL = new File();

    private File() {}

    public File(Comm comm, String name, int mode) throws MPIException {
        this(comm, name, mode, MPI.INFO_NULL);
    }

    public File(Comm comm, String name, int mode, Info info) throws MPIException {
        try {
            Binding.chapter(Files.class).open(comm.handle, name, mode, info.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public static void delete(String name) throws MPIException {
        delete(name, MPI.INFO_NULL);
    }

    public static void delete(String name, Info info) throws MPIException {
        try {
            Binding.chapter(Files.class).delete(name, info.handle);
        } catch (MpiError e) {
            throw new MPIException(e);
        }
    }

    public void close() throws MPIException {
        throw unsupported("MPI_File_close");
    }

    public void setSize(long sizeBytes) throws MPIException {
        throw unsupported("MPI_File_set_size");
    }

    public void preallocate(long sizeBytes) throws MPIException {
        throw unsupported("MPI_File_preallocate");
    }

    public long getSize() throws MPIException {
        throw unsupported("MPI_File_get_size");
    }

    public Group getGroup() throws MPIException {
        throw unsupported("MPI_File_get_group");
    }

    public int getAMode() throws MPIException {
        throw unsupported("MPI_File_get_amode");
    }

    public void setInfo(Info info) throws MPIException {
        throw unsupported("MPI_File_set_info");
    }

    public Info getInfo() throws MPIException {
        throw unsupported("MPI_File_get_info");
    }

    public void setView(long displacement, Datatype elementType, Datatype fileType, String representation)
            throws MPIException {
        throw unsupported("MPI_File_set_view");
    }

    public void setView(long displacement, Datatype elementType, Datatype fileType, String representation, Info info)
            throws MPIException {
        throw unsupported("MPI_File_set_view");
    }

    public FileView getView() throws MPIException {
        throw unsupported("MPI_File_get_view");
    }

    public Status readAt(long offset, Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_read_at");
    }

    public Status readAtAll(long offset, Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_read_at_all");
    }

    public Status writeAt(long offset, Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_write_at");
    }

    public Status writeAtAll(long offset, Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_write_at_all");
    }

    public Request iReadAt(long offset, Buffer buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_iread_at");
    }

    public Request iReadAtAll(long offset, Buffer buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_iread_at_all");
    }

    public Request iWriteAt(long offset, Buffer buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_iwrite_at");
    }

    public Request iWriteAtAll(long offset, Buffer buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_iwrite_at_all");
    }

    public Status read(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_read");
    }

    public Status readAll(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_read_all");
    }

    public Status write(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_write");
    }

    public Status writeAll(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_write_all");
    }

    public Request iRead(Buffer buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_iread");
    }

    public Request iReadAll(Buffer buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_iread_all");
    }

    public Request iWrite(Buffer buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_iwrite");
    }

    public Request iWriteAll(Buffer buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_iwrite_all");
    }

    public void seek(long offset, int whence) throws MPIException {
        throw unsupported("MPI_File_seek");
    }

    public long getPosition() throws MPIException {
        throw unsupported("MPI_File_get_position");
    }

    public long getByteOffset(long offset) throws MPIException {
        throw unsupported("MPI_File_get_byte_offset");
    }

    public Status readShared(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_read_shared");
    }

    public Status writeShared(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_write_shared");
    }

    public Request iReadShared(Buffer buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_iread_shared");
    }

    public Request iWriteShared(Buffer buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_iwrite_shared");
    }

    public Status readOrdered(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_read_ordered");
    }

    public Status writeOrdered(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_write_ordered");
    }

    public void seekShared(long offset, int whence) throws MPIException {
        throw unsupported("MPI_File_seek_shared");
    }

    public long getPositionShared() throws MPIException {
        throw unsupported("MPI_File_get_position_shared");
    }

    public void readAtAllBegin(long offset, Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_read_at_all_begin");
    }

    public Status readAtAllEnd(Object buffer) throws MPIException {
        throw unsupported("MPI_File_read_at_all_end");
    }

    public void writeAtAllBegin(long offset, Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_write_at_all_begin");
    }

    public Status writeAtAllEnd(Object buffer) throws MPIException {
        throw unsupported("MPI_File_write_at_all_end");
    }

    public void readAllBegin(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_read_all_begin");
    }

    public Status readAllEnd(Object buffer) throws MPIException {
        throw unsupported("MPI_File_read_all_end");
    }

    public void writeAllBegin(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_write_all_begin");
    }

    public Status writeAllEnd(Object buffer) throws MPIException {
        throw unsupported("MPI_File_write_all_end");
    }

    public void readOrderedBegin(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_read_ordered_begin");
    }

    public Status readOrderedEnd(Object buffer) throws MPIException {
        throw unsupported("MPI_File_read_ordered_end");
    }

    public void writeOrderedBegin(Object buffer, int count, Datatype type) throws MPIException {
        throw unsupported("MPI_File_write_ordered_begin");
    }

    public Status writeOrderedEnd(Object buffer) throws MPIException {
        throw unsupported("MPI_File_write_ordered_end");
    }

    public int getTypeExtent(Datatype type) throws MPIException {
        throw unsupported("MPI_File_get_type_extent");
    }

    public void setAtomicity(boolean atomic) throws MPIException {
        throw unsupported("MPI_File_set_atomicity");
    }

    public boolean getAtomicity() throws MPIException {
        throw unsupported("MPI_File_get_atomicity");
    }

    public void sync() throws MPIException {
        throw unsupported("MPI_File_sync");
    }

    private static MPIException unsupported(String function) {
        return new MPIException(Binding.chapter(Files.class).use(function));
    }
}
