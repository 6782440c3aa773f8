package mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.SortedSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BindingMembersTest {
    @Test
    void everyMemberOfOpenMpiExistsOrIsListedAsMissing() throws IOException {
        SortedSet<String> missing = ListResource.read("binding-members.txt");
        missing.removeIf(BindingMembersTest::exists);
        ListResource.assertHoldsExactly("missing-members.txt", missing);
    }

    @Test
    void aWrongKindOrParameterIsNoticed() {
        assertThat(exists("Datatype static createContiguous(int,Datatype)")).isTrue();
        assertThat(List.of(
                        "Datatype method createContiguous(int,Datatype)",
                        "Datatype static createContiguous(long,Datatype)",
                        "Datatype is Struct",
                        "Datatype field handle",
                        "Op new (int)",
                        "Binding class"))
                .noneMatch(BindingMembersTest::exists);
    }

    private static boolean exists(String line) {
        String[] words = line.split(" ", 3);
        try {
            Class<?> type = Class.forName("mpi." + words[0].replace('.', '$'));
            return Modifier.isPublic(type.getModifiers()) && (words.length == 2 || has(type, words[1], words[2]));
        } catch (ClassNotFoundException _) {
            return false;
        }
    }

    private static boolean has(Class<?> type, String kind, String member) {
        return switch (kind) {
            case "is" -> inherits(type, member);
            case "field" ->
                Stream.of(type.getFields())
                        .anyMatch(field -> field.getName().equals(member) && Modifier.isStatic(field.getModifiers()));
            case "new" ->
                Stream.of(type.getConstructors())
                        .anyMatch(maker -> parameters(maker).equals(member));
            case "static", "method" ->
                Stream.of(type.getMethods())
                        .filter(method -> Modifier.isStatic(method.getModifiers()) == kind.equals("static"))
                        .anyMatch(method -> member.equals(method.getName() + parameters(method)));
            default -> throw new IllegalArgumentException("unknown kind of member: " + kind);
        };
    }

    private static boolean inherits(Class<?> type, String name) {
        return type != null
                && (type.getName().replace('$', '.').endsWith("." + name)
                        || inherits(type.getSuperclass(), name)
                        || Stream.of(type.getInterfaces()).anyMatch(face -> inherits(face, name)));
    }

    private static String parameters(Executable executable) {
        return Stream.of(executable.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(",", "(", ")"));
    }
}
