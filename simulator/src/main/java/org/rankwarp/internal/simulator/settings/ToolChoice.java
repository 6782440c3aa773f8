package org.rankwarp.internal.simulator.settings;

import java.util.List;
import org.rankwarp.internal.input.Setting;

/** The tools that a run asks for. The classes are a user's own, in the order of the chain. */
public record ToolChoice(boolean profiles, boolean checks, List<Setting> classes) {
    public static final String TOOLS = "tools";

    public static ToolChoice read(Setting run) {
        Setting tools = run.get(TOOLS);
        tools.requireKnownKeys("profile", "check_buffers", "classes");
        Setting classes = tools.get("classes");
        return new ToolChoice(
                isOn(tools.get("profile")),
                isOn(tools.get("check_buffers")),
                classes.isPresent() && !classes.isList() ? List.of(classes) : classes.items());
    }

    private static boolean isOn(Setting flag) {
        return flag.isPresent() && flag.flag();
    }
}
