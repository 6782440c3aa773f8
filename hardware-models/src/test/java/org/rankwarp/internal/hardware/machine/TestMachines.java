package org.rankwarp.internal.hardware.machine;

import org.rankwarp.internal.input.Setting;

/** Machines for tests, from a few words of YAML. */
public final class TestMachines {
    private TestMachines() {}

    /** A preset or a file, with overrides in YAML. */
    public static LoadedMachine load(String nameOrPath, String overrides) {
        return MachineFiles.load(
                Setting.ofText("machine", nameOrPath, "--machine").get("machine"),
                Setting.parseYaml(overrides, "run.yaml"));
    }

    /** A machine of the default node with that many NICs, on the topology given as the inside of a YAML map. */
    public static Machine of(int nics, String topology, String more) {
        MachineLayers layers = MachineLayers.ofDefaults();
        String text = "node: {nics: " + nics + "}\ntopology: {" + topology + "}\n" + more;
        layers.override(Setting.parseYaml(text, "test.yaml"));
        return MachineReader.read("test", layers.settings());
    }

    /** Endpoint links of 10 GB/s and 500 ns, and router links of 5 GB/s and 70 ns. */
    public static Machine torus(String dimensions, String wrap, String routing) {
        return of(
                2,
                "kind: torus, dimensions: " + dimensions + ", wrap: " + wrap + ", links: {"
                        + "endpoint: {bandwidth: 10GB/s, latency: 500ns}, router: {bandwidth: 5GB/s, latency: 70ns}}",
                "routing: " + routing);
    }
}
