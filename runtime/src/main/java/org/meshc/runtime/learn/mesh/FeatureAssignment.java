package org.meshc.runtime.learn.mesh;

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
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.text.Wording;

/**
 * Which feature each encoder shows in each frame. Every encoder has a place, and encoders with one place show one
 * feature. In the first frame a place is a feature's own index. Later frames fill the places from a shuffled deck, so
 * that all features are shown about equally often.
 */
final class FeatureAssignment {
    static final int DARK = -1;

    private final Layout layout;
    private final int width;
    private final int[] places;
    private final int[] distinct;

    /** Amplitude encoders take the features once, and phase encoders go on from there, round and round. */
    FeatureAssignment(Layout layout, int width) {
        this.layout = layout;
        this.width = width;
        places = new int[layout.encoders().size()];
        int amplitudes = 0;
        int phases = (int) modulations(layout).filter(Modulation.PLAIN::equals).count();
        for (int encoder = 0; encoder < places.length; encoder++) {
            Modulation modulation = layout.modulation(encoder);
            int place = modulation.isNamed()
                    ? modulation.feature()
                    : modulation.isPhase() ? phases++ % width : amplitudes++;
            places[encoder] = place < width ? place : DARK;
        }
        distinct = Arrays.stream(places)
                .filter(place -> place != DARK)
                .distinct()
                .sorted()
                .toArray();
    }

    static Stream<Modulation> modulations(Layout layout) {
        return IntStream.range(0, layout.encoders().size()).mapToObj(layout::modulation);
    }

    /** The width of a row that leaves no encoder dark, and has a feature for each that names none. */
    static int fullWidth(Layout layout) {
        return (int) Math.max(
                modulations(layout).filter(each -> !each.isNamed()).count(),
                modulations(layout).mapToInt(each -> each.feature() + 1).max().orElse(0));
    }

    /** {@code [frame][encoder]}: a feature, or {@link #DARK}. */
    int[][] features(int frames, Seed seed) {
        int[][] features = new int[frames][];
        features[0] = places;
        Deque<Integer> deck = new ArrayDeque<>();
        if (frames > 1) {
            Arrays.stream(seed.split(0).permutation(width, width))
                    .filter(feature -> Arrays.binarySearch(distinct, feature) < 0)
                    .forEach(deck::add);
        }
        for (int frame = 1; frame < frames; frame++) {
            Set<Integer> hand = new LinkedHashSet<>();
            while (hand.size() < distinct.length) {
                if (deck.isEmpty()) {
                    // What is already in this hand waits at the bottom of the new deck.
                    Arrays.stream(seed.split(frame).permutation(width, width))
                            .boxed()
                            .sorted(Comparator.comparing(hand::contains))
                            .forEach(deck::add);
                }
                hand.add(deck.remove());
            }
            List<Integer> cards = List.copyOf(hand);
            features[frame] = Arrays.stream(places)
                    .map(place -> place == DARK ? DARK : cards.get(Arrays.binarySearch(distinct, place)))
                    .toArray();
        }
        return features;
    }

    /** As {@link org.meshc.runtime.learn.Optics#accept}. */
    List<String> accept(int frames) {
        int named = modulations(layout).mapToInt(Modulation::feature).max().orElse(Modulation.DEALT);
        if (named >= width) {
            throw refusal("an encoder shows feature " + named + ", but the data have only "
                    + Wording.count(width, "feature") + ", counted from 0");
        }
        if ((long) frames * distinct.length >= width) {
            long dark = Arrays.stream(places).filter(place -> place == DARK).count();
            return dark == 0
                    ? List.of()
                    : List.of("the data fill " + (places.length - dark) + " of the " + places.length
                            + " encoders: the rest stay dark");
        }
        String enough = "`frames = " + (width + distinct.length - 1) / Math.max(1, distinct.length) + "`";
        if (frames > 1) {
            throw refusal("the data have " + width + " features, but " + frames + " frames of " + distinct.length
                    + " show only " + frames * distinct.length + "; use at least " + enough
                    + ", or reduce them with `encode = pca(" + frames * distinct.length + ")`");
        }
        if (modulations(layout).allMatch(Modulation::isNamed)) {
            return List.of("no encoder shows "
                    + Wording.numbered(
                            "feature",
                            IntStream.range(0, width)
                                    .filter(feature -> Arrays.binarySearch(distinct, feature) < 0)
                                    .boxed()
                                    .toList())
                    + ", counted from 0");
        }
        throw refusal("the data have " + width + " features, but the circuit has only "
                + Wording.count(distinct.length, "encoder")
                + "; show them a few at a time with " + enough + ", reduce them with `encode = pca(" + distinct.length
                + ")`, choose columns with `table(…, features = […])`, or widen the circuit to `encoder(" + width
                + ")` (a column of more than two categories takes an encoder for each)");
    }

    private static InputException refusal(String message) {
        return new InputException(InputException.Kind.CANNOT_TRAIN, message);
    }
}
