# A GOAL schedule under LogGOPS parameters of your own. The path is relative to this file.
goal: relay.goal
loggops: {L: 1000, o: 200, g: 100, G: 1}
