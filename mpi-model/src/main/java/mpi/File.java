package mpi;

/** A file. */
public final class File extends FileBase {
    /** Holds the error handler of all file calls. */
    public static final File FILE_NULL = new File();

    private File() {}
}
