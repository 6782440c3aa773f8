package org.rankwarp.internal.simulator.settings;

import java.nio.file.Path;
import java.util.List;
import org.rankwarp.internal.input.InputException;
import org.rankwarp.internal.input.LetterCase;
import org.rankwarp.internal.input.Setting;

/**
 * A run's settings as they are gathered from a file and from options. Short forms are spelt out in each layer before
 * it is merged, so that {@code engine: sequential} and {@code engine.parallel_threshold} can come from two places.
 *
 * @param inputs the run file, if there was one
 */
public record RunSettings(Setting tree, InputFiles inputs) {
    private static final String GOAL = "goal";
    private static final String TRACE = "trace";
    private static final String SKELETON = "skeleton";
    private static final String JAVA = "java";
    private static final String NATIVE = "native";
    private static final String COMPUTE = "compute";
    private static final String WORKLOAD = "workload";
    private static final String LOGGOPS = "loggops";

    public static RunSettings empty() {
        return new RunSettings(Setting.empty(), InputFiles.none());
    }

    public static RunSettings fromFile(Path runFile) {
        String name = runFile.toString().transform(LetterCase.LOWER);
        if (name.endsWith(".goal") || name.endsWith(".goal.gz")) {
            throw new InputException(runFile + ": expected a run file in YAML; give a GOAL schedule with --goal");
        }
        Setting tree = Setting.readYaml(runFile);
        if (!tree.isMap()) {
            throw tree.error("expected a run file, with lines such as 'workload: halo3d'");
        }
        if (tree.get("program").isList()) {
            throw new InputException(
                    runFile + ": expected a run file, but this is a skeleton; give it with --skeleton");
        }
        return new RunSettings(speltOut(tree), InputFiles.none().with(runFile));
    }

    /** Adds a value that is written as in a run file. */
    public RunSettings with(String dottedKey, String yamlValue, String origin) {
        return merged(Setting.of(dottedKey, yamlValue, origin));
    }

    /** Adds a value that is taken literally. */
    public RunSettings withText(String dottedKey, String text, String origin) {
        return merged(Setting.ofText(dottedKey, text, origin));
    }

    /** Adds a list whose items are taken literally. */
    public RunSettings withTexts(String dottedKey, List<String> texts, String origin) {
        return merged(Setting.ofTexts(dottedKey, texts, origin));
    }

    /** A run has one workload, so a layer that names one kind puts away the other kinds in the layers below. */
    public RunSettings overriddenBy(RunSettings upper) {
        Setting lower = tree;
        if (upper.tree.get(JAVA).get("main").isPresent()) {
            lower = lower.without(WORKLOAD, GOAL, TRACE, NATIVE);
        } else if (upper.tree.get(NATIVE).get("command").isPresent()) {
            lower = lower.without(WORKLOAD, GOAL, TRACE, JAVA);
        } else if (upper.tree.get(GOAL).isPresent()
                || upper.tree.get(TRACE).isPresent()
                || upper.tree.get(WORKLOAD).get("name").isPresent()) {
            lower = lower.without(JAVA, NATIVE, "spare_ranks");
        }
        if (upper.tree.get(GOAL).isPresent()) {
            lower = lower.without(WORKLOAD, "collectives", TRACE, COMPUTE);
        }
        if (upper.tree.get(TRACE).isPresent()) {
            lower = lower.without(WORKLOAD, GOAL);
        }
        if (upper.tree.get(WORKLOAD).get("name").isPresent()) {
            lower = lower.without(GOAL, TRACE, COMPUTE);
        }
        if (upper.tree.get(SKELETON).isPresent()) {
            lower = lower.without(WORKLOAD, GOAL, TRACE, JAVA, NATIVE, "spare_ranks");
        } else if (upper.tree.get(WORKLOAD).get("name").isPresent()
                || upper.tree.get(JAVA).get("main").isPresent()
                || !upper.tree.only(GOAL, TRACE, NATIVE).keys().isEmpty()) {
            lower = lower.without(SKELETON, "parameters");
        }
        return new RunSettings(lower.overriddenBy(upper.tree), inputs);
    }

    /** Adds a tree of settings, which keep their places in a file. */
    public RunSettings merged(Setting layer) {
        return new RunSettings(tree.overriddenBy(speltOut(layer)), inputs);
    }

    private static Setting speltOut(Setting layer) {
        Setting full = speltOut(layer, "engine", "name");
        full = speltOut(full, WORKLOAD, "name");
        full = speltOut(full, JAVA, "main");
        full = speltOut(full, "log", "folder");
        full = speltOut(full, "otf2", "folder");
        full = speltOut(full, "placement", "policy");
        Setting loggops = full.get(LOGGOPS);
        return isScalar(loggops) ? full.overriddenBy(loggops.assignments().placedAt(LOGGOPS)) : full;
    }

    private static Setting speltOut(Setting layer, String key, String mainKey) {
        Setting value = layer.get(key);
        return isScalar(value) ? layer.overriddenBy(value.placedAt(key + "." + mainKey)) : layer;
    }

    private static boolean isScalar(Setting value) {
        return value.isPresent() && !value.isMap() && !value.isList() && !"".equals(value.toPlain());
    }
}
