package org.rankwarp.internal.kernels.device;

import java.lang.reflect.InvocationTargetException;

/** The way into the classes under {@code src/tornado}, which only a build with TornadoVM's SDK has. */
public final class TornadoSupport {
    private static final String PACKAGE = "org.rankwarp.internal.kernels.tornado.";

    private TornadoSupport() {}

    public static Driver driver() {
        if (ModuleLayer.boot().findModule("tornado.runtime").isEmpty()) {
            return new Driver.Absent(
                    "the JVM was started without TornadoVM; set TORNADOVM_HOME to a TornadoVM 5.2 SDK");
        }
        try {
            return (Driver)
                    Class.forName(PACKAGE + "TornadoDriver").getMethod("find").invoke(null);
        } catch (ClassNotFoundException _) {
            return new Driver.Absent(
                    "rankwarp was built without TornadoVM; build it, or its release, with TORNADOVM_HOME set");
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            return new Driver.Absent("TornadoVM did not start: " + cause);
        }
    }

    /** Calls the public constructor of a class of that package, whose one parameter has the device's class. */
    public static <T> T create(Class<T> type, String simpleName, Device device) {
        try {
            return Class.forName(PACKAGE + simpleName)
                    .asSubclass(type)
                    .getConstructor(device.getClass())
                    .newInstance(device);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot create " + simpleName, e);
        }
    }
}
