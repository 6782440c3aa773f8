package org.rankwarp.internal.mpi.call.groups;

import org.rankwarp.internal.mpi.call.Groups;

public final class GroupsCalls implements Groups {}
