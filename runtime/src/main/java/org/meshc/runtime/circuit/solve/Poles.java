package org.meshc.runtime.circuit.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;

/**
 * The poles of a group of coupled loops: the zeros of {@code det(I − A)} at complex frequencies. The argument principle
 * counts those in a rectangle, rectangles are halved until each holds one, and the secant method then finds it.
 *
 * <p>Points are {@code (ω − ω₀) T}, with T the sum of the group's delays. The determinant's phase then turns by at most
 * one radian for each unit, away from its zeros, and there is at most one zero for each 2π. One thread uses a search.
 */
public final class Poles {
    /** Beyond this many waves, a single determinant is too slow for a search. */
    private static final int MAX_WAVES = 2000;

    /** In products of complex numbers. It bounds a search to a fraction of a second. */
    private static final double MAX_WORK = 6e6;

    /** The strip that is under way is abandoned at this much. Far from the real axis, rounding can make the determinant rough. */
    private static final double MAX_WORK_TO_FINISH = 4 * MAX_WORK;

    /** Isolating one growing pole may take so many times the work of counting them. */
    private static final double ISOLATION_FACTOR = 16;

    private static final double WORK_OF_A_CALL = 40;
    private static final double STRIP = 4 * Math.PI;

    /** Keeps the edges of strips off a pole that is tuned to the centre. */
    private static final double OFFSET = 0.4142;

    /** Deeper than this, the determinant's pivots could overflow. */
    private static final double MAX_DEPTH = 150;

    /** How far a search reaches into the side where light grows, so that its edge keeps clear of narrow lines. */
    private static final double HEIGHT = 2;

    private static final double MAX_HORIZONTAL_STEP = 2;
    private static final double MAX_VERTICAL_STEP = 8;

    /** Zeros that are closer than this count as one. */
    private static final double RESOLUTION = 1e-7;

    private static final int SECANT_STEPS = 16;

    /**
     * One pole.
     *
     * @param frequency its real part, in radians a second
     * @param decay the rate at which its field dies away, which is half its line's width; negative if it grows
     */
    public record Pole(double frequency, double decay) {
        public double wavelength() {
            return Guide.angularFrequency(frequency);
        }

        /** What its light loses in so many seconds. */
        public double lossDb(double seconds) {
            return Decibels.PER_NEPER * decay * seconds;
        }
    }

    /** The poles within a distance of the centre, by frequency. That reach may fall short of the one asked for. */
    public record Found(List<Pole> poles, double reach) {}

    private record PlanePoint(double x, double y) {
        PlanePoint towards(PlanePoint other) {
            return new PlanePoint((x + other.x) / 2, (y + other.y) / 2);
        }

        Complex_F64 complex() {
            return new Complex_F64(x, y);
        }
    }

    private final Solver solver;
    private final Scattering scattering;
    private final double centre;
    private final double delay;
    private final double workOfACall;
    private final boolean passive;
    private final boolean dispersive;
    private final Map<PlanePoint, Complex_F64> logarithms = new HashMap<>();
    private double work;
    private double maxWork = MAX_WORK_TO_FINISH;

    /** What {@link #maxWork} becomes once a zero has been found. */
    private double maxWorkAfterOne = MAX_WORK_TO_FINISH;

    private Poles(SignalFlow flow, int[] group, Scattering scattering, double wavelength) {
        Plan plan = new Plan(flow, List.of(group), group);
        Wiring wiring = flow.wiring();
        this.solver = new Solver(plan, 1);
        this.scattering = scattering.isDispersive() ? scattering.restrictedTo(group, wavelength) : scattering;
        this.centre = Guide.angularFrequency(wavelength);
        IntToDoubleFunction longest = wave ->
                flow.feeding(wave).mapToDouble(this.scattering::delay).max().orElse(0);
        this.delay = Arrays.stream(group).mapToDouble(longest).sum();
        this.dispersive =
                Arrays.stream(group).anyMatch(wave -> wiring.modelAt(wave).isDispersive());
        this.passive =
                Arrays.stream(group).allMatch(wave -> wiring.modelAt(wave).isPassive());
        double rescattering =
                scattering.isDispersive() ? 4.0 * wiring.passages().count() : 0;
        this.workOfACall = WORK_OF_A_CALL + plan.work() + rescattering;
    }

    /** A search around a wavelength, or nothing if the group is too large for one. */
    public static Optional<Poles> of(SignalFlow flow, int[] group, Scattering scattering, double wavelength) {
        boolean small = group.length <= MAX_WAVES;
        return small ? Optional.of(new Poles(flow, group, scattering, wavelength)) : Optional.empty();
    }

    /** Whether a model in the group depends on wavelength, so that poles far from the real axis are only rough. */
    public boolean isDispersive() {
        return dispersive;
    }

    /** The magnitude of {@code 1 − det(I − A)} at the centre: for one loop, what a round trip leaves of the field. */
    public double loopGain() {
        return loopGain(centre);
    }

    /** Whether the fields that come round cancel at every wavelength, so that there is no pole at all. */
    public boolean cancel() {
        double step = delay > 0 ? Math.min(1 / delay, centre / 100) : 0;
        return DoubleStream.of(0, 1, -2.7, 7.3).allMatch(steps -> loopGain(centre + steps * step) < 1e-12);
    }

    /** The same at a frequency, in radians a second. */
    public double loopGain(double frequency) {
        Complex_F64 logarithm = solver.logDeterminant(scattering, Guide.angularFrequency(frequency), 0);
        Complex_F64 determinant = exp(logarithm);
        return Double.isFinite(logarithm.real) ? Math.hypot(1 - determinant.real, determinant.imaginary) : 1;
    }

    /** Works outwards from the centre, as far as the reach or the bound on work. Both arguments are in radians a second. */
    public Found within(double reach, double maxDecay) {
        double depth = Math.min(MAX_DEPTH, maxDecay * delay);

        double wanted = reach * delay;
        List<Complex_F64> zeros = new ArrayList<>();
        double low = -OFFSET * STRIP;
        double high = low;
        while (Math.min(-low, high) < wanted && (work < MAX_WORK || high < 0)) {
            double from = high <= -low ? high : low - STRIP;
            double to = high <= -low ? high + STRIP : low;
            // A loop far shorter than the wavelength has strips that would pass zero frequency.
            isolate(new PlanePoint(Math.max(from, -0.9 * centre * delay), -depth), new PlanePoint(to, HEIGHT), zeros);
            if (work > maxWork) {
                break;
            }
            low = Math.min(low, from);
            high = Math.max(high, to);
        }
        double covered = Math.max(0, Math.min(wanted, Math.min(-low, high)));
        List<Pole> poles = zeros.stream()
                .filter(zero -> Math.abs(zero.real) <= covered)
                .map(this::pole)
                .sorted(Comparator.comparingDouble(Pole::frequency))
                .toList();
        return new Found(poles, covered < wanted ? covered / delay : reach);
    }

    /** Rounding must not make light grow in a passive loop. */
    private Pole pole(Complex_F64 zero) {
        return new Pole(centre + zero.real / delay, (passive ? Math.max(0, -zero.imaginary) : -zero.imaginary) / delay);
    }

    /** About how many products of complex numbers it takes to count the {@linkplain #growing growing} poles. */
    public double workToCount(double reach, double maxGrowth) {
        return 6 * workOfACall * delay * (2 * reach / MAX_HORIZONTAL_STEP + maxGrowth / MAX_VERTICAL_STEP);
    }

    /**
     * Poles within reach of the centre whose light grows, at up to this rate. A large group gives only the first few. The
     * reach that is returned is 0 if the search could neither find one nor rule them out.
     */
    public Found growing(double reach, double maxGrowth) {
        List<Complex_F64> zeros = new ArrayList<>();
        maxWork += ISOLATION_FACTOR * workToCount(reach, maxGrowth);
        maxWorkAfterOne = MAX_WORK;
        isolate(
                new PlanePoint(-reach * delay, 10 * RESOLUTION),
                new PlanePoint(reach * delay, maxGrowth * delay),
                zeros);
        return new Found(zeros.stream().map(this::pole).toList(), zeros.isEmpty() && work > maxWork ? 0 : reach);
    }

    /** Adds the zeros within the rectangle between two corners. The upper half comes first. */
    private void isolate(PlanePoint low, PlanePoint high, List<Complex_F64> zeros) {
        if (work > maxWork) {
            return;
        }
        PlanePoint[] corners = {low, new PlanePoint(high.x, low.y), high, new PlanePoint(low.x, high.y)};
        Complex_F64 moment = new Complex_F64();
        double turned = 0;
        for (int side = 0; side < corners.length; side++) {
            turned += follow(corners[side], corners[(side + 1) % corners.length], moment);
        }
        long count = Math.round(turned / Phases.FULL_TURN);
        if (count < 1 || work > maxWork) {
            return;
        }
        Complex_F64 mean = moment.divide(new Complex_F64(0, Phases.FULL_TURN * count));
        Optional<Complex_F64> zero = count == 1 ? polish(mean, low, high) : Optional.empty();
        PlanePoint middle = low.towards(high);
        if (zero.isPresent() || Math.max(high.x - low.x, high.y - low.y) < 10 * RESOLUTION) {
            zeros.add(zero.orElse(middle.complex()));
            maxWork = maxWorkAfterOne;
        } else if (high.x - low.x > high.y - low.y) {
            isolate(low, new PlanePoint(middle.x, high.y), zeros);
            isolate(new PlanePoint(middle.x, low.y), high, zeros);
        } else {
            isolate(new PlanePoint(low.x, middle.y), high, zeros);
            isolate(low, new PlanePoint(high.x, middle.y), zeros);
        }
    }

    /** How far the phase turns along a line, in steps over which the logarithm is nearly straight. Adds ∫ z d(log det). */
    private double follow(PlanePoint from, PlanePoint to, Complex_F64 moment) {
        PlanePoint middle = from.towards(to);
        double length = Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
        if (length <= (from.x == to.x ? MAX_VERTICAL_STEP : MAX_HORIZONTAL_STEP)) {
            Complex_F64 first = change(from, middle);
            Complex_F64 second = change(middle, to);
            boolean bends = first.minus(second).getMagnitude() > 0.4
                    || Math.max(Math.abs(first.imaginary), Math.abs(second.imaginary)) > 1.2;
            if (!bends || length < RESOLUTION || work > maxWork) {
                moment.setTo(moment.plus(from.towards(middle).complex().times(first))
                        .plus(middle.towards(to).complex().times(second)));
                return first.imaginary + second.imaginary;
            }
        }
        return follow(from, middle, moment) + follow(middle, to, moment);
    }

    /** The secant method. Empty if it leaves the rectangle or does not settle. */
    private Optional<Complex_F64> polish(Complex_F64 guess, PlanePoint low, PlanePoint high) {
        double x = Math.max(low.x, Math.min(high.x, guess.real));
        PlanePoint at = new PlanePoint(x, Math.max(low.y, Math.min(high.y, guess.imaginary)));
        PlanePoint before = new PlanePoint(at.x + (high.x - low.x) / 1000, at.y);
        for (int step = 0; step < SECANT_STEPS; step++) {
            if (!Double.isFinite(logarithm(at).real)) {
                return Optional.of(at.complex());
            }
            Complex_F64 fall = new Complex_F64(1, 0).minus(exp(change(at, before)));
            Complex_F64 move = before.complex().minus(at.complex()).divide(fall);
            boolean near = Math.hypot(before.x - at.x, before.y - at.y) < 1e-2;
            before = at;
            at = new PlanePoint(at.x + move.real, at.y + move.imaginary);
            if (!(at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y)) {
                break;
            }
            if (near && move.getMagnitude() < RESOLUTION) {
                return Optional.of(at.complex());
            }
        }
        return Optional.empty();
    }

    /** Of the logarithm, with the least turn of the phase. */
    private Complex_F64 change(PlanePoint from, PlanePoint to) {
        Complex_F64 change = logarithm(to).minus(logarithm(from));
        return new Complex_F64(change.real, Math.IEEEremainder(change.imaginary, Phases.FULL_TURN));
    }

    private Complex_F64 logarithm(PlanePoint point) {
        return logarithms.computeIfAbsent(point, unused -> {
            work += workOfACall;
            return solver.logDeterminant(
                    scattering, Guide.angularFrequency(centre + point.x / delay), -point.y / delay);
        });
    }

    private static Complex_F64 exp(Complex_F64 value) {
        double magnitude = Math.exp(value.real);
        return new Complex_F64(magnitude * Math.cos(value.imaginary), magnitude * Math.sin(value.imaginary));
    }
}
