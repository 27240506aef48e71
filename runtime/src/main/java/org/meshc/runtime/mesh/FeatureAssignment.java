package org.meshc.runtime.mesh;

import static org.meshc.runtime.io.InputException.cannotTrain;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.text.Wording;

/**
 * Which feature each encoder shows in each frame. Every encoder has a slot, and encoders with one slot show one feature. In the
 * first frame a slot is a feature's own index. Later frames fill the slots from a queue of shuffled features, so that all are
 * shown about equally often.
 */
public final class FeatureAssignment {
    public static final int DARK = -1;

    private final Layout layout;
    private final int width;
    private final int[] slots;
    private final int[] distinct;

    /** Amplitude encoders take each feature once, and phase encoders continue from there in a cycle. */
    public FeatureAssignment(Layout layout, int width) {
        this.layout = layout;
        this.width = width;
        slots = new int[layout.encoders().size()];
        int amplitudes = 0;
        int phases = (int) modulations(layout).filter(Modulation.PLAIN::equals).count();
        for (int encoder = 0; encoder < slots.length; encoder++) {
            Modulation modulation = layout.modulation(encoder);
            int slot = modulation.isNamed()
                    ? modulation.feature()
                    : modulation.isPhase() ? phases++ % width : amplitudes++;
            slots[encoder] = slot < width ? slot : DARK;
        }
        distinct = Arrays.stream(slots)
                .filter(slot -> slot != DARK)
                .distinct()
                .sorted()
                .toArray();
    }

    public static Stream<Modulation> modulations(Layout layout) {
        return IntStream.range(0, layout.encoders().size()).mapToObj(layout::modulation);
    }

    /** The width of a row that leaves no encoder dark, and has a feature for each that names none. */
    public static int fullWidth(Layout layout) {
        return (int) Math.max(
                modulations(layout).filter(each -> !each.isNamed()).count(),
                modulations(layout).mapToInt(each -> each.feature() + 1).max().orElse(0));
    }

    /** Gives {@code [frame][encoder]}: a feature, or {@link #DARK}. */
    public int[][] features(int frames, Seed seed) {
        int[][] features = new int[frames][];
        features[0] = slots;
        Deque<Integer> queue = new ArrayDeque<>();
        if (frames > 1) {
            Arrays.stream(seed.split(0).permutation(width, width))
                    .filter(this::isUnshown)
                    .forEach(queue::add);
        }
        for (int frame = 1; frame < frames; frame++) {
            Set<Integer> chosen = new LinkedHashSet<>();
            while (chosen.size() < distinct.length) {
                if (queue.isEmpty()) {
                    // The features that this frame already has go to the end of the new queue.
                    Arrays.stream(seed.split(frame).permutation(width, width))
                            .boxed()
                            .sorted(Comparator.comparing(chosen::contains))
                            .forEach(queue::add);
                }
                chosen.add(queue.remove());
            }
            List<Integer> bySlot = List.copyOf(chosen);
            features[frame] = Arrays.stream(slots)
                    .map(slot -> slot == DARK ? DARK : bySlot.get(Arrays.binarySearch(distinct, slot)))
                    .toArray();
        }
        return features;
    }

    /** In the first frame. */
    private boolean isUnshown(int feature) {
        return Arrays.binarySearch(distinct, feature) < 0;
    }

    /** Refuses features that so many frames cannot show, and otherwise gives what the user should know, each as a phrase. */
    public List<String> accept(int frames) {
        int named = modulations(layout).mapToInt(Modulation::feature).max().orElse(Modulation.NEXT_FEATURE);
        if (named >= width) {
            throw cannotTrain("an encoder shows feature " + named + ", but the data have only "
                    + Wording.count(width, "feature") + ", counted from 0");
        }
        if ((long) frames * distinct.length >= width) {
            long dark = Arrays.stream(slots).filter(slot -> slot == DARK).count();
            return dark == 0
                    ? List.of()
                    : List.of("the data fill " + (slots.length - dark) + " of the " + slots.length
                            + " encoders: the rest pass no light");
        }
        String enough = "`frames = " + (width + distinct.length - 1) / Math.max(1, distinct.length) + "`";
        if (frames > 1) {
            throw cannotTrain("the data have " + width + " features, but " + frames + " frames of " + distinct.length
                    + " show only " + frames * distinct.length + "; use at least " + enough
                    + ", or reduce them with `encode = pca(" + frames * distinct.length + ")`");
        }
        if (modulations(layout).allMatch(Modulation::isNamed)) {
            List<Integer> unshown =
                    IntStream.range(0, width).filter(this::isUnshown).boxed().toList();
            return List.of("no encoder shows " + Wording.numbered("feature", unshown) + ", counted from 0");
        }
        throw cannotTrain("the data have " + width + " features, but the circuit has only "
                + Wording.count(distinct.length, "encoder") + "; show them a few at a time with " + enough
                + ", reduce them with `encode = pca(" + distinct.length
                + ")`, choose columns with `table(…, features = […])`, or widen the circuit to `encoder(" + width
                + ")` (a column of more than two categories takes an encoder for each)");
    }
}
