package org.rankwarp.internal.cli.completion;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rankwarp.internal.cli.completion.Offer.More;
import org.rankwarp.internal.cli.completion.Offer.Word;
import org.rankwarp.internal.cli.syntax.Option;
import org.rankwarp.internal.cli.syntax.Syntax;
import org.rankwarp.internal.hardware.machine.MachineFiles;
import org.rankwarp.internal.kernels.Backend;
import org.rankwarp.internal.simulator.calibrate.Calibration;
import org.rankwarp.internal.simulator.reference.Reference;
import org.rankwarp.internal.simulator.reference.Section;
import org.rankwarp.internal.simulator.reference.SettingInfo;

/**
 * The offer for each place on a command line. The scripts look places up by these names: {@code commands}, {@code
 * COMMAND options}, {@code COMMAND first} and {@code COMMAND later} for operands, {@code COMMAND --option} for each
 * option with a value, and {@code setting KEY}.
 */
final class Offers {
    private static final String CFG = "cfg.";

    private final Map<String, Offer> byPlace = new LinkedHashMap<>();
    private final Map<String, SettingInfo> settings = new LinkedHashMap<>();
    private final List<String> sweepKeys = new ArrayList<>();
    private final List<String> runKeys = Reference.runKeys();

    private Offers() {
        for (Section section : Reference.sections()) {
            for (SettingInfo setting : section.settings()) {
                settings.putIfAbsent(setting.key(), setting);
                if (section.scope() == Section.Scope.SWEEP && !setting.key().endsWith("*")) {
                    sweepKeys.add(setting.key());
                }
            }
        }
    }

    static Map<String, Offer> byPlace(List<Syntax> commands) {
        Offers offers = new Offers();
        Offer words = new Offer(
                More.NOTHING,
                commands.stream()
                        .map(each -> new Word(each.command(), each.purpose()))
                        .toList());
        offers.byPlace.put("commands", words);
        offers.byPlace.put("help first", words);
        offers.byPlace.put(
                "rankwarp options",
                new Offer(
                        More.NOTHING,
                        List.of(new Word("--help", "List the commands."), new Word("--version", "Show the version."))));
        commands.forEach(offers::add);
        for (String key : offers.settings.keySet()) {
            Offer offer = offers.ofSetting(key);
            if (!offer.equals(Offer.NOTHING)) {
                offers.byPlace.put("setting " + key, offer);
            }
        }
        return offers.byPlace;
    }

    private void add(Syntax syntax) {
        String command = syntax.command();
        List<Word> names = new ArrayList<>();
        for (Option option : syntax.options()) {
            names.add(new Word(option.name(), option.help()));
            if (option.takesValue()) {
                option.names().forEach(name -> byPlace.put(command + " " + name, ofOption(command, option)));
            }
        }
        byPlace.put(command + " options", new Offer(More.NOTHING, names));
        if (syntax.operands().most() > 0) {
            byPlace.put(command + " first", ofFirstOperand(command));
        }
        if (syntax.operands().most() > 1) {
            byPlace.put(command + " later", command.equals("log") ? Offer.FOLDERS : Offer.FILES);
        }
    }

    private Offer ofFirstOperand(String command) {
        return switch (command) {
            case "machines" -> ofSetting("machine");
            case "workloads" -> ofSetting("workload.name");
            case "settings" ->
                Offer.of(
                        More.NOTHING,
                        List.copyOf(settings.keySet().stream()
                                .filter(key -> !key.endsWith("*"))
                                .toList()));
            case "completion" -> Offer.of(More.NOTHING, Shell.names());
            case "log" -> Offer.of(More.NOTHING, List.of("show", "verify", "diff"));
            case "resume", "skeleton", "compare" -> Offer.FOLDERS;
            default -> Offer.FILES;
        };
    }

    private Offer ofOption(String command, Option option) {
        if (command.equals("devices")) {
            return Offer.of(
                    More.NOTHING,
                    Arrays.stream(Backend.values())
                            .filter(each -> each != Backend.SCALAR)
                            .map(Backend::label)
                            .toList());
        }
        return switch (option.name()) {
            case "--set" -> keys(settable(command), 0, "=");
            case "--cfg" ->
                keys(runKeys.stream().filter(key -> key.startsWith(CFG)).toList(), CFG.length(), ":");
            case "--hold" -> Offer.of(More.NOTHING, List.copyOf(Calibration.holdable()));
            case "--workload" -> ofSetting("workload.name");
            case "--engine" -> ofSetting("engine.name");
            default -> settings.containsKey(option.key()) ? ofSetting(option.key()) : ofLabel(option.label());
        };
    }

    private List<String> settable(String command) {
        List<String> keys = new ArrayList<>(runKeys);
        switch (command) {
            case "sweep" -> keys.addAll(sweepKeys);
            case "phold" -> keys.removeIf(key -> !key.startsWith("engine"));
            case "log", "resume" -> keys.removeIf(key -> !key.startsWith("engine") && !key.startsWith("device"));
            default -> {}
        }
        return keys.stream().distinct().toList();
    }

    private static Offer keys(List<String> keys, int skipped, String separator) {
        return Offer.of(
                More.VALUES,
                keys.stream().map(key -> key.substring(skipped) + separator).toList());
    }

    private static Offer ofLabel(String label) {
        if (label.equals("DIR")) {
            return Offer.FOLDERS;
        }
        return label.contains("FILE") || label.equals("PATH") ? Offer.FILES : Offer.NOTHING;
    }

    private Offer ofSetting(String key) {
        if (key.equals("machine")) {
            return Offer.of(More.FILES, MachineFiles.presetNames());
        }
        SettingInfo setting = settings.get(key);
        if (setting == null) {
            throw new IllegalArgumentException("the reference lacks " + key);
        }
        return switch (setting.kind()) {
            case "flag" -> Offer.of(More.NOTHING, List.of("true", "false"));
            case "folder" -> Offer.FOLDERS;
            case "file", "file or class", "name or file", "paths" -> Offer.FILES;
            default -> Offer.of(More.NOTHING, setting.choices());
        };
    }
}
