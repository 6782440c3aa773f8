package org.rankwarp.internal.kernel.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BatchCodecTest {
    @Property(seed = "12", tries = 40)
    void givesBackItsEventsAndHashesEachAsAWhole(@ForAll long seed) {
        Random random = new Random(seed);
        int fieldCount = random.nextBoolean() ? 3 : 9;
        BatchCodec codec = new BatchCodec();
        for (int batch = 0; batch < 2; batch++) {
            List<long[]> written = new ArrayList<>();
            long[] fields = new long[fieldCount];
            for (int event = 0; event < 300; event++) {
                fields[random.nextInt(fieldCount)] = random.nextLong() >> random.nextInt(Long.SIZE);
                fields[Narrator.TIME] &= Long.MAX_VALUE;
                fields[Narrator.ACTOR] &= Integer.MAX_VALUE;
                assertThat(codec.add(fields)).isEqualTo(EventHash.of(fields));
                written.add(fields.clone());
            }
            List<long[]> read = new ArrayList<>();
            BatchCodec.decode(codec.bytes(), codec.describe(), fieldCount, shown -> read.add(shown.clone()));
            assertThat(read).containsExactlyElementsOf(written);
            codec.clear();
        }
    }

    @Test
    void writesTheBytesThatTheFormatDescribes() {
        BatchCodec codec = new BatchCodec();
        codec.add(new long[] {64, 0, 3, 0, 0, 0, 0, 0, -1});
        codec.add(new long[] {64, 1, 3, 0, 0, 0, 0, 0, -1});

        // Reference 3 with the mask 1_0000_0101, then 64, 3 and -1; reference 3 with the mask 10, then 1.
        assertThat(HexFormat.of().formatHex(codec.bytes(), 0, codec.sizeBytes()))
                .isEqualTo("a34180010601" + "c30002");
    }
}
