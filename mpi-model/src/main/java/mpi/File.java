package mpi;

/** A file. */
public final class File extends FileBase {}
