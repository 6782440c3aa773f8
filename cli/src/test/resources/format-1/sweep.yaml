format: 1
title: A sweep of format 1
workload: pingpong
loggops: {L: 1000, o: 100, g: 100, G: 2}
sweep:
  workload.size: [1B, 501B]
