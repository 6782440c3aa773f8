package org.rankwarp.internal.workloads.java.rewrite;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Signature;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Judges whether all values of a type are immutable. In doubt they are not. */
final class ImmutableTypes {
    private static final Set<String> OF_THE_JDK = Set.of(
            "java/lang/String",
            "java/lang/Boolean",
            "java/lang/Byte",
            "java/lang/Character",
            "java/lang/Short",
            "java/lang/Integer",
            "java/lang/Long",
            "java/lang/Float",
            "java/lang/Double",
            "java/lang/Class",
            "java/lang/System$Logger",
            "java/lang/invoke/MethodHandle",
            "java/lang/invoke/VarHandle",
            "java/math/BigDecimal",
            "java/math/BigInteger",
            "java/math/MathContext",
            "java/io/File",
            "java/net/URI",
            "java/nio/ByteOrder",
            "java/nio/charset/Charset",
            "java/nio/file/Path",
            "java/time/format/DateTimeFormatter",
            "java/util/HexFormat",
            "java/util/Locale",
            "java/util/UUID",
            "java/util/logging/Logger",
            "java/util/regex/Pattern");

    private static final Set<String> STATELESS_BASES = Set.of("java/lang/Object", "java/lang/Record", "java/lang/Enum");

    private final ProgramClasses classes;
    private final Map<String, ClassModel> reachable;

    /** A type that contains itself is as immutable as the rest of it. */
    private final Set<String> beingJudged = new HashSet<>();

    ImmutableTypes(ProgramClasses classes, Map<String, ClassModel> reachable) {
        this.classes = classes;
        this.reachable = reachable;
    }

    boolean covers(ClassDesc type) {
        if (!type.isClassOrInterface()) {
            return type.isPrimitive();
        }
        String descriptor = type.descriptorString();
        String name = descriptor.substring(1, descriptor.length() - 1);
        ClassModel model = classes.model(name);
        if (model == null) {
            return OF_THE_JDK.contains(name) || name.matches("java/time/\\w+") || isEnumOfTheJdk(name);
        }
        if (model.flags().has(AccessFlag.FINAL)) {
            return coversExactly(name);
        }
        // A lambda may stand behind an interface that is not sealed.
        if (model.flags().has(AccessFlag.INTERFACE)
                && model.findAttribute(Attributes.permittedSubclasses()).isEmpty()) {
            return false;
        }
        return reachable.keySet().stream()
                .filter(other -> classes.lineage(other).contains(name))
                .allMatch(this::coversExactly);
    }

    /** For instances of this very class. */
    boolean coversExactly(String name) {
        ClassModel model = classes.model(name);
        if (model == null) {
            return STATELESS_BASES.contains(name) || OF_THE_JDK.contains(name);
        }
        if (!beingJudged.add(name)) {
            return true;
        }
        boolean immutable = model.fields().stream().allMatch(this::addsNoMutableState)
                && model.superclass()
                        .map(ClassEntry::asInternalName)
                        .map(this::coversExactly)
                        .orElse(true);
        beingJudged.remove(name);
        return immutable;
    }

    /** For the elements of a collection that cannot itself be changed. */
    boolean coversTypeArgumentsOf(FieldModel field) {
        Signature signature = field.findAttribute(Attributes.signature())
                .map(attribute -> attribute.asTypeSignature())
                .orElse(null);
        return signature instanceof Signature.ClassTypeSig type
                && type.typeArgs().stream()
                        .allMatch(argument -> argument instanceof Signature.TypeArg.Bounded bounded
                                && bounded.boundType() instanceof Signature.ClassTypeSig element
                                && covers(element.classDesc()));
    }

    private boolean addsNoMutableState(FieldModel field) {
        return field.flags().has(AccessFlag.STATIC)
                || (field.flags().has(AccessFlag.FINAL) && covers(field.fieldTypeSymbol()));
    }

    private static boolean isEnumOfTheJdk(String name) {
        try {
            return Class.forName(ProgramClasses.binaryName(name), false, ClassLoader.getPlatformClassLoader())
                    .isEnum();
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
