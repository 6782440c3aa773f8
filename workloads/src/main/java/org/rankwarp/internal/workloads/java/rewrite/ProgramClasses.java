package org.rankwarp.internal.workloads.java.rewrite;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rankwarp.internal.input.InputException;

/** The classes that are the program's own, by internal name ({@code a/B$C}). Thread-safe. */
final class ProgramClasses {
    /** The simulator's copy of these wins, even if the class path holds another, such as a real MPI's binding. */
    private static final List<String> SHARED_PREFIXES =
            List.of("mpi/", "org/rankwarp/", "java/", "javax/", "jdk/", "org/w3c/", "org/xml/");

    private final ProgramFiles files;
    private final ClassLoader shared;
    private final Map<String, Optional<byte[]>> classFiles = new ConcurrentHashMap<>();

    ProgramClasses(ProgramFiles files, ClassLoader shared) {
        this.files = files;
        this.shared = shared;
    }

    static String internalName(String binaryName) {
        return binaryName.replace('.', '/');
    }

    static String binaryName(String internalName) {
        return internalName.replace('/', '.');
    }

    byte @Nullable [] bytes(String name) {
        return classFiles.computeIfAbsent(name, this::read).orElse(null);
    }

    /** Parses anew each time, since a model fills itself in lazily and so cannot be shared between threads. */
    @Nullable
    ClassModel model(String name) {
        byte[] bytes = bytes(name);
        if (bytes == null) {
            return null;
        }
        ClassModel model;
        try {
            model = ClassFile.of().parse(bytes);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new InputException(
                    "class " + binaryName(name) + " is damaged, or compiled for a Java newer than "
                            + Runtime.version().feature() + ": " + e.getMessage(),
                    e);
        }
        return model;
    }

    /** The class and all its supertypes, nearest first. The list stops at those that are not the program's. */
    List<String> lineage(String name) {
        List<String> lineage = new ArrayList<>(List.of(name));
        for (int i = 0; i < lineage.size(); i++) {
            ClassModel model = model(lineage.get(i));
            if (model != null) {
                List<ClassEntry> parents = new ArrayList<>(model.interfaces());
                model.superclass().ifPresent(parents::addFirst);
                parents.stream()
                        .map(ClassEntry::asInternalName)
                        .filter(parent -> !lineage.contains(parent))
                        .forEach(lineage::add);
            }
        }
        return lineage;
    }

    /** The program's class from which {@code owner} has a member, or null if it has it from none. */
    @Nullable
    String declarer(String owner, Predicate<ClassModel> declaresIt) {
        for (String name : lineage(owner)) {
            ClassModel model = model(name);
            if (model != null && declaresIt.test(model)) {
                return name;
            }
        }
        return null;
    }

    @Nullable
    String methodDeclarer(String owner, String name, String descriptor) {
        return declarer(
                owner,
                model -> model.methods().stream()
                        .anyMatch(method -> method.methodName().equalsString(name)
                                && method.methodType().equalsString(descriptor)));
    }

    @Nullable
    String fieldDeclarer(String owner, String name) {
        return declarer(
                owner,
                model -> model.fields().stream()
                        .anyMatch(field -> field.fieldName().equalsString(name)));
    }

    private Optional<byte[]> read(String name) {
        byte[] bytes = name.startsWith("[") || name.startsWith("java/") ? null : files.classFile(binaryName(name));
        boolean isShared = bytes != null
                && SHARED_PREFIXES.stream().anyMatch(name::startsWith)
                && shared.getResource(name + ".class") != null;
        return isShared ? Optional.empty() : Optional.ofNullable(bytes);
    }
}
