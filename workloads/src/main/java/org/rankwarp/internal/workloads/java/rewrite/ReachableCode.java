package org.rankwarp.internal.workloads.java.rewrite;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodHandleEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the program's classes that one class uses, directly or not. A name in a string is not a use. */
final class ReachableCode {
    static final String INITIALISER = "<clinit>";

    private ReachableCode() {}

    /** By internal name, nearest first. */
    static Map<String, ClassModel> from(String start, ProgramClasses classes) {
        Map<String, ClassModel> reached = new LinkedHashMap<>();
        Set<String> seen = new HashSet<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(start));
        while (!waiting.isEmpty()) {
            String name = waiting.removeFirst();
            ClassModel model = seen.add(name) ? classes.model(name) : null;
            if (model == null) {
                continue;
            }
            reached.put(name, model);
            waiting.addAll(classes.lineage(name));
            for (MethodModel method : model.methods()) {
                for (PoolEntry use : usesOf(method)) {
                    if (use instanceof MemberRefEntry member) {
                        waiting.add(member.owner().asInternalName());
                    } else if (use instanceof ClassEntry literal) {
                        waiting.add(literal.asInternalName());
                    }
                }
            }
        }
        return reached;
    }

    static List<CodeElement> codeOf(MethodModel method) {
        return method.code().map(code -> code.elementList()).orElse(List.of());
    }

    /** The fields, methods and constants that a method's code names, those behind its lambdas included. */
    static List<PoolEntry> usesOf(MethodModel method) {
        List<PoolEntry> uses = new ArrayList<>();
        for (CodeElement element : codeOf(method)) {
            switch (element) {
                case InvokeInstruction call -> uses.add(call.method());
                case FieldInstruction access -> uses.add(access.field());
                case InvokeDynamicInstruction site ->
                    uses.addAll(site.invokedynamic().bootstrap().arguments());
                case ConstantInstruction.LoadConstantInstruction constant -> uses.add(constant.constantEntry());
                default -> {}
            }
        }
        uses.replaceAll(use -> use instanceof MethodHandleEntry handle ? handle.reference() : use);
        return uses;
    }
}
