# A Java program on eight nodes of Frontier. Its arguments are the cells of a rank, and the steps.
java: {main: Heat.java, args: [1000, 20]}
machine: frontier
ranks: 64
