package org.meshc.runtime.lab.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.math.Vectors;

/**
 * Solves equations that give whole multiples of angles, summed, up to whole turns. Equations come one at a time, the
 * surest first, and each is met by a move that breaks none before it. Moves are of two kinds: slides, by any amount, and
 * jumps, which are what a slide leaves once an equation such as 2a = b has fixed it up to half a turn. Then
 * each move is tried again, against all the equations together.
 */
final class AngleSystem {
    private static final double TOLERANCE = 1e-6;
    private static final int LONGEST_CYCLE = 64;
    private static final int STOPS_A_TURN = 16;

    private final double[] angles;

    /** Directions with whole entries. */
    private final List<double[]> slides = new ArrayList<>();

    private final List<double[]> jumps = new ArrayList<>();

    /** For each equation that took a slide or a jump, the move that changes its sum and keeps the others. */
    private final List<double[]> takenSlides = new ArrayList<>();

    private final List<double[]> takenJumps = new ArrayList<>();

    private AngleSystem(int unknowns) {
        angles = new double[unknowns];
        for (int unknown = 0; unknown < unknowns; unknown++) {
            slides.add(new double[unknowns]);
            slides.get(unknown)[unknown] = 1;
        }
    }

    /** The angles that suit these fringes best. */
    static double[] solve(int unknowns, List<Fringe> fringes) {
        AngleSystem system = new AngleSystem(unknowns);
        fringes.stream()
                .filter(fringe -> fringe.significance() > 0)
                .sorted(Comparator.comparingDouble(Fringe::significance).reversed())
                .forEach(system::impose);
        List<double[]> changes = system.alternatives();
        double[] best = system.angles;
        double agreement = agreement(best, fringes);
        for (double before = Double.NEGATIVE_INFINITY; agreement > before + 1; ) {
            before = agreement;
            for (double[] change : changes) {
                double[] trial = best.clone();
                Vectors.addScaled(trial, 1, change);
                double other = agreement(trial, fringes);
                if (other > agreement + TOLERANCE) {
                    best = trial;
                    agreement = other;
                }
            }
        }
        return best;
    }

    /** About the logarithm of the likelihood of the angles. Here many faint fringes can outvote a clearer one. */
    private static double agreement(double[] angles, List<Fringe> fringes) {
        return fringes.stream()
                .mapToDouble(fringe ->
                        fringe.significance() * fringe.significance() * Math.cos(fringe.phase() - fringe.sum(angles)))
                .sum();
    }

    /** The changes that would make up for one wrong equation. */
    private List<double[]> alternatives() {
        return Stream.concat(
                        takenJumps.stream(),
                        takenSlides.stream()
                                .flatMap(slide -> IntStream.range(1, STOPS_A_TURN)
                                        .mapToObj(stop -> scaled(slide, Phases.FULL_TURN * stop / STOPS_A_TURN))))
                .toList();
    }

    /** Brings the fringe's sum as near to its phase as the earlier equations allow. */
    private void impose(Fringe fringe) {
        ToDoubleFunction<double[]> sum = fringe::sum;
        double miss = wrapped(fringe.phase() - sum.applyAsDouble(angles));
        Optional<double[]> slide = takeSlide(sum);
        if (slide.isEmpty()) {
            jump(sum, miss);
            return;
        }
        double rate = sum.applyAsDouble(slide.get());
        Vectors.addScaled(angles, miss / rate, slide.get());
        Stream.of(jumps, takenJumps, takenSlides)
                .flatMap(List::stream)
                .forEach(move -> Vectors.addScaled(move, -sum.applyAsDouble(move) / rate, slide.get()));
        takenSlides.add(slide.get());
        if (Math.abs(rate) > 1) {
            jumps.add(scaled(slide.get(), Phases.FULL_TURN / rate));
        }
    }

    /** Combines the slides by Euclid's algorithm until only one changes the sum, and removes that one. */
    private Optional<double[]> takeSlide(ToDoubleFunction<double[]> sum) {
        while (true) {
            List<double[]> moving = slides.stream()
                    .filter(slide -> sum.applyAsDouble(slide) != 0)
                    .sorted(Comparator.comparingDouble(slide -> Math.abs(sum.applyAsDouble(slide))))
                    .toList();
            if (moving.size() <= 1) {
                slides.removeAll(moving);
                return moving.stream().findFirst();
            }
            double[] least = moving.get(0);
            moving.stream()
                    .skip(1)
                    .forEach(slide -> Vectors.addScaled(
                            slide, -Math.rint(sum.applyAsDouble(slide) / sum.applyAsDouble(least)), least));
        }
    }

    private void jump(ToDoubleFunction<double[]> sum, double miss) {
        List<double[]> moving = jumps.stream()
                .filter(jump -> cycle(sum.applyAsDouble(jump)) > 1)
                .toList();
        if (moving.isEmpty()) {
            return;
        }
        double[] finest = Collections.max(moving, Comparator.comparingInt(jump -> cycle(sum.applyAsDouble(jump))));
        double[] stride = finest.clone();
        takenJumps.add(stride);
        double step = sum.applyAsDouble(stride);
        Vectors.addScaled(angles, nearest(step, miss), stride);
        moving.forEach(jump -> Vectors.addScaled(jump, nearest(step, -sum.applyAsDouble(jump)), stride));
    }

    /** After how many steps of this size an angle is back where it was. */
    private static int cycle(double step) {
        return IntStream.range(1, LONGEST_CYCLE)
                .filter(count -> Math.abs(wrapped(count * step)) < TOLERANCE)
                .findFirst()
                .orElse(LONGEST_CYCLE);
    }

    /** How many steps of this size come nearest to the target. */
    private static int nearest(double step, double target) {
        return IntStream.range(0, cycle(step))
                .boxed()
                .min(Comparator.comparingDouble(count -> Math.abs(wrapped(count * step - target))))
                .orElseThrow();
    }

    private static double[] scaled(double[] move, double amount) {
        return Arrays.stream(move).map(entry -> entry * amount).toArray();
    }

    private static double wrapped(double angle) {
        return Math.IEEEremainder(angle, Phases.FULL_TURN);
    }
}
