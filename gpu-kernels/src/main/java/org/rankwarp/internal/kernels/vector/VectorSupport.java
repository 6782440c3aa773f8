package org.rankwarp.internal.kernels.vector;

import java.lang.module.FindException;
import java.util.Optional;
import org.rankwarp.internal.kernels.sharing.FlowLane;

/** The way into the Vector API. No class that names an incubator type is loaded until this one has found it usable. */
public final class VectorSupport {
    private static final String MODULE = "jdk.incubator.vector";

    /** Narrower vectors have no gather instruction, and the API would emulate it far more slowly than plain code. */
    private static final int LEAST_LANES = 8;

    private VectorSupport() {}

    public static Optional<String> whyUnavailable() {
        return Probe.PROBLEM;
    }

    public static String describe() {
        return "the Vector API on the CPU"
                + (Probe.PROBLEM.isEmpty() ? ", " + VectorFlowLane.laneCount() * Integer.SIZE + "-bit vectors" : "");
    }

    public static FlowLane newFlowLane() {
        if (Probe.PROBLEM.isPresent()) {
            throw new IllegalStateException(Probe.PROBLEM.get());
        }
        return new VectorFlowLane();
    }

    /** Holds the answer, so that the JVM looks once and only when asked. */
    private static final class Probe {
        static final Optional<String> PROBLEM = findProblem();

        private static Optional<String> findProblem() {
            if (System.getProperty("java.vm.info", "").contains("emulated-client")
                    || System.getProperty("java.vm.info", "").contains("interpreted")) {
                return Optional.of("the JVM's optimising compiler is off");
            }
            if (ModuleLayer.boot().findModule(MODULE).isEmpty() && !loadModule()) {
                return Optional.of("the JVM lacks the Vector API; start it with --add-modules " + MODULE);
            }
            return VectorFlowLane.laneCount() >= LEAST_LANES
                    ? Optional.empty()
                    : Optional.of("this processor's vectors are narrower than 256 bits");
        }

        /** Naming an incubator module on the command line prints a warning and slows every start; this does not. */
        private static boolean loadModule() {
            try {
                jdk.internal.module.Modules.loadModule(MODULE);
                return true;
            } catch (LinkageError | FindException _) {
                return false;
            }
        }
    }
}
