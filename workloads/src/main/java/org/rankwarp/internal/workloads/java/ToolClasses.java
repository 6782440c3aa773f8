package org.rankwarp.internal.workloads.java;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import mpi.Tool;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.Setting;
import org.rankwarp.internal.input.Suggestions;
import org.rankwarp.internal.workloads.java.rewrite.ProgramFiles;

/** Finds a user's tools among a program's classes, and makes their instances. */
final class ToolClasses {
    private ToolClasses() {}

    /** The binary name. A class of the source file may be named without its package or outer class. */
    static String resolve(Setting given, ProgramFiles files, Collection<String> compiled, ClassLoader loader) {
        String name = find(given, files, compiled);
        try {
            Class<?> type = Class.forName(name, false, loader);
            if (!Tool.class.isAssignableFrom(type) || Modifier.isAbstract(type.getModifiers())) {
                throw given.error("expected a class that implements mpi.Tool, which " + name + " is not");
            }
            return type.getDeclaredConstructor().getName();
        } catch (NoSuchMethodException e) {
            throw given.error(name + " needs a constructor without parameters, and must be static if it is nested");
        } catch (ClassNotFoundException | LinkageError e) {
            throw new InputException("class " + name + " cannot be loaded: " + e, e);
        }
    }

    private static String find(Setting given, ProgramFiles files, Collection<String> compiled) {
        String name = given.text();
        for (String candidate : List.of(name, name.replaceFirst("\\.(?=[^.]*$)", "\\$"))) {
            if (candidate.matches("[\\p{javaJavaIdentifierPart}.]+") && files.classFile(candidate) != null) {
                return candidate;
            }
        }
        List<String> found = compiled.stream()
                .filter(candidate -> candidate.replace('$', '.').endsWith("." + name))
                .toList();
        if (found.size() > 1) {
            throw given.error("'" + name + "' could be any of " + String.join(", ", found));
        }
        if (found.isEmpty()) {
            throw given.error("there is no class '" + name + "' in the program's source file or on its class path"
                    + Suggestions.didYouMean(name, List.copyOf(compiled)));
        }
        return found.getFirst();
    }

    /** In a rank's program, which fails if the constructor does. */
    static Tool instantiate(String name, ClassLoader loader) {
        try {
            Constructor<? extends Tool> constructor =
                    Class.forName(name, true, loader).asSubclass(Tool.class).getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            if (cause instanceof Error failure) {
                throw failure;
            }
            throw new IllegalStateException("the tool " + name + " could not be made", cause);
        }
    }
}
