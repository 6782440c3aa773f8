package org.rankwarp.internal.workloads.java;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.mpi.call.Failures;

/** Finds a class's main method by the JDK's rules, and calls it through one plain frame, which keeps stacks small. */
final class MainMethod {
    private static final MethodTypeDesc ACCEPT = MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_Object);
    private static final ClassDesc STRINGS = ConstantDescs.CD_String.arrayType();

    private MainMethod() {}

    static @Nullable Method find(Class<?> type) {
        Method withArguments = find(type, String[].class);
        return withArguments != null ? withArguments : find(type, new Class<?>[0]);
    }

    /** Call it once per loaded class. */
    @SuppressWarnings("unchecked")
    static Consumer<String[]> entry(Class<?> type, Method main) {
        ClassDesc owner = ClassDesc.of(type.getName());
        byte[] bytes = ClassFile.of()
                .build(
                        ClassDesc.of(type.getName() + Failures.ENTRY_SUFFIX),
                        builder -> builder.withFlags(ClassFile.ACC_PUBLIC)
                                .withInterfaceSymbols(ClassDesc.of(Consumer.class.getName()))
                                .withMethodBody(
                                        ConstantDescs.INIT_NAME,
                                        ConstantDescs.MTD_void,
                                        ClassFile.ACC_PUBLIC,
                                        code -> code.aload(0)
                                                .invokespecial(
                                                        ConstantDescs.CD_Object,
                                                        ConstantDescs.INIT_NAME,
                                                        ConstantDescs.MTD_void)
                                                .return_())
                                .withMethodBody(
                                        "accept",
                                        ACCEPT,
                                        ClassFile.ACC_PUBLIC,
                                        code -> call(code, owner, type.isInterface(), main)));
        try {
            return (Consumer<String[]>) MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                    .defineClass(bytes)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void call(CodeBuilder code, ClassDesc owner, boolean ofInterface, Method main) {
        boolean isStatic = Modifier.isStatic(main.getModifiers());
        if (!isStatic) {
            code.new_(owner).dup().invokespecial(owner, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void);
        }
        MethodTypeDesc signature = ConstantDescs.MTD_void;
        if (main.getParameterCount() == 1) {
            code.aload(1).checkcast(STRINGS);
            signature = MethodTypeDesc.of(ConstantDescs.CD_void, STRINGS);
        }
        if (isStatic) {
            code.invokestatic(owner, "main", signature, ofInterface);
        } else {
            code.invokevirtual(owner, "main", signature);
        }
        code.return_();
    }

    private static @Nullable Method find(Class<?> type, Class<?>... parameters) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getName().equals("main")
                        && Arrays.equals(method.getParameterTypes(), parameters)
                        && method.getReturnType() == void.class
                        && !Modifier.isPrivate(method.getModifiers())) {
                    return method;
                }
            }
        }
        return null;
    }
}
