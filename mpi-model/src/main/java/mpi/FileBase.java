package mpi;

/** How files deal with errors. */
abstract class FileBase {}
