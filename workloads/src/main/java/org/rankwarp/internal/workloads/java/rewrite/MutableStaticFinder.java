package org.rankwarp.internal.workloads.java.rewrite;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.rankwarp.internal.workloads.java.rewrite.MutableStatic.Reason;

/** Judges each static field by who assigns it, by its type, and by what its initialiser puts in it. */
final class MutableStaticFinder {
    private static final Set<String> UNMODIFIABLE_COLLECTIONS =
            Set.of("java/util/List", "java/util/Set", "java/util/Map");
    private static final Set<String> COLLECTION_FACTORIES = Set.of("of", "copyOf", "ofEntries");

    /** Their constants are the predefined handles and the standard streams. */
    private static final Set<String> HOLDERS_OF_CONSTANTS = Set.of("mpi/MPI", "java/lang/System");

    private final ProgramClasses classes;
    private final ImmutableTypes immutable;
    private final Set<FieldName> assignedLater = new HashSet<>();

    /** The instruction that made each initial value; empty where branches meet, so that it could be several. */
    private final Map<FieldName, List<Optional<Instruction>>> initialValues = new HashMap<>();

    private MutableStaticFinder(ProgramClasses classes, Map<String, ClassModel> reachable) {
        this.classes = classes;
        this.immutable = new ImmutableTypes(classes, reachable);
    }

    static List<MutableStatic> find(ProgramClasses classes, Map<String, ClassModel> reachable) {
        MutableStaticFinder finder = new MutableStaticFinder(classes, reachable);
        reachable.forEach((name, model) -> model.methods().forEach(method -> finder.noteAssignments(name, method)));
        List<MutableStatic> found = new ArrayList<>();
        reachable.forEach((name, model) -> {
            for (FieldModel field : model.fields()) {
                if (field.flags().has(AccessFlag.STATIC) && !field.flags().has(AccessFlag.SYNTHETIC)) {
                    finder.judge(name, field).ifPresent(found::add);
                }
            }
        });
        return List.copyOf(found);
    }

    private void noteAssignments(String className, MethodModel method) {
        boolean isInitialiser = method.methodName().equalsString(ReachableCode.INITIALISER);
        Optional<Instruction> previous = Optional.empty();
        for (CodeElement element : ReachableCode.codeOf(method)) {
            if (element instanceof FieldInstruction store && store.opcode() == Opcode.PUTSTATIC) {
                String name = store.name().stringValue();
                String owner = classes.fieldDeclarer(store.owner().asInternalName(), name);
                if (isInitialiser && className.equals(owner)) {
                    initialValues
                            .computeIfAbsent(new FieldName(className, name), _ -> new ArrayList<>())
                            .add(previous);
                } else if (owner != null) {
                    assignedLater.add(new FieldName(owner, name));
                }
            }
            if (element instanceof Instruction instruction) {
                previous = Optional.of(instruction);
            } else if (element instanceof LabelTarget) {
                previous = Optional.empty();
            }
        }
    }

    private Optional<MutableStatic> judge(String className, FieldModel field) {
        FieldName name = new FieldName(className, field.fieldName().stringValue());
        if (assignedLater.contains(name)) {
            return name.reported(Reason.ASSIGNED_AFTER_INITIALISATION);
        }
        boolean startsImmutable = initialValues.getOrDefault(name, List.of()).stream()
                .allMatch(maker -> maker.isPresent() && makesImmutable(maker.get(), field));
        return startsImmutable || immutable.covers(field.fieldTypeSymbol())
                ? Optional.empty()
                : name.reported(Reason.HOLDS_MUTABLE_OBJECT);
    }

    private boolean makesImmutable(Instruction maker, FieldModel field) {
        return switch (maker) {
            case ConstantInstruction _ -> true;
            case FieldInstruction load ->
                HOLDERS_OF_CONSTANTS.contains(load.owner().asInternalName()) || immutable.covers(load.typeSymbol());
            // A lambda holds only what it captures.
            case InvokeDynamicInstruction site ->
                site.typeSymbol().parameterList().stream().allMatch(immutable::covers);
            case InvokeInstruction call
            when call.name().equalsString("<init>") ->
                immutable.coversExactly(call.owner().asInternalName());
            case InvokeInstruction call ->
                immutable.covers(call.typeSymbol().returnType())
                        || (UNMODIFIABLE_COLLECTIONS.contains(call.owner().asInternalName())
                                && COLLECTION_FACTORIES.contains(call.name().stringValue())
                                && immutable.coversTypeArgumentsOf(field));
            default -> false;
        };
    }

    private record FieldName(String owner, String name) {
        Optional<MutableStatic> reported(Reason reason) {
            return Optional.of(new MutableStatic(ProgramClasses.binaryName(owner), name, reason));
        }
    }
}
