package org.rankwarp.internal.mpi.call.infos;

import org.rankwarp.internal.mpi.call.Infos;

public final class InfosCalls implements Infos {}
