package org.rankwarp.internal.mpi.call.files;

import org.rankwarp.internal.mpi.call.Files;

public final class FilesCalls implements Files {}
