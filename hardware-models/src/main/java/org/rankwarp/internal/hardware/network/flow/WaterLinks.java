package org.rankwarp.internal.hardware.network.flow;

import java.util.Arrays;
import org.rankwarp.internal.hardware.network.TimeHeap;
import org.rankwarp.internal.hardware.network.sharing.LinkTable;

/** The links of {@link WaterLevels}: their numbers, a cache line each, their members, and the queue of upset ones. */
final class WaterLinks {
    static final double NONE = Double.POSITIVE_INFINITY;

    /** Sums over a link are uncertain by about this share of its capacity. */
    static final double ROUNDING = 1e-13;

    /** A link is known by the offset of its fields. It is upset when its slack leaves the range from low to high. */
    static final int FIELD_BITS = 3;

    static final int SLACK = 0;
    static final int LOW = 1;
    static final int HIGH = 2;
    static final int LEVEL = 3;
    static final int CAPACITY = 4;
    static final int LOAD = 5;

    /** Bytes times hop weight, which {@link #report} passes on to the table. */
    static final int CARRIED = 6;

    /** No link is left to settle. */
    static final int CALM = 0;

    // A link's roster lies at half its offset, and says where its members are.
    private static final int COUNT = 0;
    private static final int START = 1;
    private static final int ROOM = 2;
    private static final int STATE = 3;
    private static final int FIRST_ROOM = 4;

    // The states of a link.
    private static final int IDLE = 0;
    private static final int QUEUED = 1;
    private static final int GUESSED = 2;

    double[] fields = {};

    /** Each link has a stretch of this, with the hops that cross it in no order. */
    int[] members = {};

    private final LinkTable table;
    private int[] rosters = {};
    private int usedMembers;
    private int linkLimit = 1;

    /** Links whose slack has left its range, some more than once. Many are back in it before they are looked at. */
    private int[] suspects = new int[1 << 10];

    private int suspectCount;

    /** Links by an estimate of their level, as its bits, which order positive doubles. Pipes are complemented. */
    private final TimeHeap upset = new TimeHeap();

    WaterLinks(LinkTable table) {
        this.table = table;
    }

    /** Takes over the links that the table has gained. */
    void learn() {
        while (linkLimit < table.linkLimit()) {
            add(linkLimit++);
        }
    }

    void report() {
        for (int number = 1; number < linkLimit; number++) {
            table.setCarried(number, fields[(number << FIELD_BITS) + CARRIED]);
        }
    }

    double load(int number) {
        return number < linkLimit ? fields[(number << FIELD_BITS) + LOAD] : 0;
    }

    int memberCount(int link) {
        return rosters[(link >> 1) + COUNT];
    }

    int firstMember(int link) {
        return rosters[(link >> 1) + START];
    }

    /** Fills in a hop, and puts it on its link. */
    void enter(int[] hops, int hop, int link, int weight, int bundle) {
        int roster = link >> 1;
        int position = rosters[roster + COUNT]++;
        if (position == rosters[roster + ROOM]) {
            relocate(roster, position, 2 * position);
        }
        members[rosters[roster + START] + position] = hop;
        hops[hop + Hops.LINK] = link;
        hops[hop + Hops.WEIGHT] = weight;
        hops[hop + Hops.POSITION] = position;
        hops[hop + Hops.BUNDLE] = bundle;
    }

    /** Takes a route off its links. The amounts are per unit of hop weight. */
    void leave(int[] hops, Flow flow, double load, double carried) {
        double[] numbers = fields;
        int[] noted = roomForSuspects(flow);
        int count = suspectCount;
        double gain = load * flow.level;
        for (int hop = flow.firstHop, link = hops[hop]; link != Hops.END; hop += Hops.WORDS, link = hops[hop]) {
            double weight = hops[hop + Hops.WEIGHT];
            numbers[link + CARRIED] += weight * carried;
            int remaining = --rosters[(link >> 1) + COUNT];
            double slack;
            if (remaining == 0) {
                // An empty link starts afresh, without the rounding errors of its sums.
                slack = numbers[link + CAPACITY];
                numbers[link + LOAD] = 0;
            } else {
                slack = numbers[link + SLACK] + weight * gain;
                numbers[link + LOAD] -= weight * load;
                int start = rosters[(link >> 1) + START];
                int last = members[start + remaining];
                int position = hops[hop + Hops.POSITION];
                members[start + position] = last;
                hops[last + Hops.POSITION] = position;
            }
            numbers[link + SLACK] = slack;
            noted[count] = link;
            count += signBit(numbers[link + HIGH] - slack);
        }
        suspectCount = count;
    }

    /** Adds that much per unit of hop weight. Which links it upsets is hard to predict, so no branch asks. */
    void addSlack(int[] hops, Flow flow, double gain) {
        double[] numbers = fields;
        int[] noted = roomForSuspects(flow);
        int count = suspectCount;
        for (int hop = flow.firstHop, link = hops[hop]; link != Hops.END; hop += Hops.WORDS, link = hops[hop]) {
            double slack = numbers[link + SLACK] += hops[hop + Hops.WEIGHT] * gain;
            noted[count] = link;
            count += signBit(slack - numbers[link + LOW]) | signBit(numbers[link + HIGH] - slack);
        }
        suspectCount = count;
    }

    /** Gives a link that has no level one that holds until it is settled. */
    void guessLevel(int link, double level) {
        fields[link + LEVEL] = level;
        enqueue(link, link, level);
        rosters[(link >> 1) + STATE] = GUESSED;
    }

    void upsetPipe(int link) {
        if (rosters[(link >> 1) + STATE] == IDLE) {
            enqueue(link, ~link, fields[link + LEVEL]);
        }
    }

    /** The upset link with the lowest level, complemented if it is a pipe, or {@link #CALM}. */
    int nextUpset() {
        for (int index = 0; index < suspectCount; index++) {
            examine(suspects[index]);
        }
        suspectCount = 0;
        while (upset.size() > 0) {
            int item = upset.takeEarliest();
            if (item < 0) {
                return item;
            }
            int state = rosters[(item >> 1) + STATE];
            rosters[(item >> 1) + STATE] = IDLE;
            // Of several links that hold the same flows equally, only the first needs a level.
            if (state == GUESSED || isUpset(item)) {
                return item;
            }
        }
        return CALM;
    }

    /** A pipe counts as queued while it is settled, so that its own flows do not upset it. */
    void calmPipe(int link) {
        rosters[(link >> 1) + STATE] = IDLE;
    }

    void forgetSuspects() {
        suspectCount = 0;
    }

    private static int signBit(double value) {
        return (int) (Double.doubleToRawLongBits(value) >>> (Long.SIZE - 1));
    }

    private int[] roomForSuspects(Flow flow) {
        if (flow.hopCount > suspects.length - suspectCount) {
            suspects = Room.atLeast(suspects, (long) suspectCount + flow.hopCount);
        }
        return suspects;
    }

    private boolean isUpset(int link) {
        return fields[link + SLACK] < fields[link + LOW] || fields[link + SLACK] > fields[link + HIGH];
    }

    private void examine(int link) {
        if (rosters[(link >> 1) + STATE] != IDLE || !isUpset(link)) {
            return;
        }
        if (memberCount(link) == 0) {
            empty(link);
        } else {
            double level = fields[link + LEVEL];
            enqueue(link, link, level == NONE ? fields[link + CAPACITY] / fields[link + LOAD] : level);
        }
    }

    private void enqueue(int link, int item, double estimate) {
        rosters[(link >> 1) + STATE] = QUEUED;
        upset.add(Double.doubleToRawLongBits(estimate), item);
    }

    private void empty(int link) {
        fields[link + SLACK] = fields[link + CAPACITY];
        fields[link + LOW] = -ROUNDING * fields[link + CAPACITY];
        fields[link + HIGH] = NONE;
        fields[link + LEVEL] = NONE;
        fields[link + LOAD] = 0;
    }

    private void add(int number) {
        long end = (number + 1L) << FIELD_BITS;
        if (end > fields.length) {
            fields = Arrays.copyOf(fields, Room.ample(end));
            rosters = Arrays.copyOf(rosters, fields.length / 2);
        }
        int link = number << FIELD_BITS;
        fields[link + CAPACITY] = table.weightedBytesPerPs(number);
        fields[link + CARRIED] = table.carried(number);
        empty(link);
        relocate(link >> 1, 0, FIRST_ROOM);
    }

    /** The old stretch is not used again, which wastes less than the new one takes. */
    private void relocate(int roster, int count, int room) {
        members = Room.atLeast(members, (long) usedMembers + room);
        System.arraycopy(members, rosters[roster + START], members, usedMembers, count);
        rosters[roster + START] = usedMembers;
        rosters[roster + ROOM] = room;
        usedMembers += room;
    }
}
