package org.rankwarp.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.rankwarp.internal.fuzz.targets.Disk;
import org.rankwarp.internal.fuzz.targets.Targets;

/** The steps of {@code scripts/fuzz} that need no coverage. */
public final class Fuzz {
    private static final int MOST_CORPUS_INPUTS = 40;
    private static final int LONGEST_CORPUS_BYTES = 8192;

    private Fuzz() {}

    /** Takes nothing, to list the targets; or a target, its folder, and either seconds or the file of one input. */
    public static void main(String[] args) {
        if (args.length == 0) {
            System.out.println(String.join(
                    " ", Stream.of(Targets.values()).map(Targets::word).toList()));
            return;
        }
        Path folder = Path.of(args[1]);
        boolean isReplay = !args[2].matches("\\d+");
        Campaign campaign = new Campaign(Targets.named(args[0]), isReplay ? args[2] : "mutated", folder);
        if (isReplay) {
            campaign.tryInput(Disk.read(Path.of(args[2])));
        } else {
            mutate(campaign, folder, Long.parseLong(args[2]));
        }
        System.exit(campaign.report() ? 0 : 1);
    }

    /** Also leaves a corpus and a dictionary for the guided step. */
    private static void mutate(Campaign campaign, Path folder, long seconds) {
        Mutator mutator = new Mutator(campaign.target, System.nanoTime());
        StringBuilder dictionary = new StringBuilder();
        Stream.concat(mutator.words().stream(), Mutator.NUMBERS.stream())
                .filter(word -> word.matches("[-.,^\\w]{2,30}"))
                .forEach(word -> dictionary.append('"').append(word).append("\"\n"));
        Disk.write(folder.resolve("dictionary"), dictionary.toString().getBytes(UTF_8));
        int kept = 0;
        for (byte[] seed : campaign.target.seeds()) {
            Disk.write(folder.resolve("corpus/seed-" + kept++), seed);
        }
        long endNs = System.nanoTime() + seconds * 1_000_000_000;
        while (System.nanoTime() < endNs) {
            byte[] input = mutator.next();
            if (campaign.tryInput(input) && kept < MOST_CORPUS_INPUTS && input.length <= LONGEST_CORPUS_BYTES) {
                Disk.write(folder.resolve("corpus/seed-" + kept++), input);
            }
        }
    }
}
