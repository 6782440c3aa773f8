package org.rankwarp.internal.workloads.java.rewrite;

import java.lang.constant.MethodTypeDesc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method of the JDK, and the static method of the same name that takes its place. A receiver comes first there. */
record Redirect(String owner, String name, String descriptor, boolean isStatic) {
    private static final String THREAD = "java/lang/Thread";

    static final List<Redirect> ALL = List.of(
            new Redirect("java/lang/System", "exit", "(I)V", true),
            new Redirect("java/lang/System", "nanoTime", "()J", true),
            new Redirect("java/lang/System", "currentTimeMillis", "()J", true),
            new Redirect("java/lang/Runtime", "exit", "(I)V", false),
            new Redirect("java/lang/Runtime", "halt", "(I)V", false),
            new Redirect(THREAD, "sleep", "(J)V", true),
            new Redirect(THREAD, "sleep", "(JI)V", true),
            new Redirect(THREAD, "sleep", "(Ljava/time/Duration;)V", true),
            new Redirect("java/util/concurrent/TimeUnit", "sleep", "(J)V", false),
            new Redirect("java/util/concurrent/locks/LockSupport", "parkNanos", "(J)V", true),
            new Redirect("java/util/concurrent/locks/LockSupport", "parkNanos", "(Ljava/lang/Object;J)V", true));

    static @Nullable Redirect find(String owner, String name, String descriptor, ProgramClasses classes) {
        for (Redirect redirect : ALL) {
            if (redirect.name.equals(name)
                    && redirect.descriptor.equals(descriptor)
                    && (redirect.owner.equals(owner) || redirect.isInheritedBy(owner, classes))) {
                return redirect;
            }
        }
        return null;
    }

    MethodTypeDesc hookType() {
        return MethodTypeDesc.ofDescriptor(isStatic ? descriptor : "(L" + owner + ";" + descriptor.substring(1));
    }

    /** In a subclass of Thread, a plain {@code sleep(1)} is compiled as a call of the subclass. */
    private boolean isInheritedBy(String subclass, ProgramClasses classes) {
        return owner.equals(THREAD)
                && classes.lineage(subclass).contains(THREAD)
                && classes.methodDeclarer(subclass, name, descriptor) == null;
    }
}
