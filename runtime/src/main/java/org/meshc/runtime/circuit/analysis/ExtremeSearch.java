package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.circuit.solve.SweptResponse;
import org.meshc.runtime.math.Decibels;

/**
 * Finds the greatest or least loss or delay of one path over a band, by adaptive subdivision of a grid.
 *
 * <p>A transfer is {@code N / det(I − A)}, and both parts vary no faster than the circuit's delays allow. A resonance,
 * however narrow and however faint its tails, is a zero of the determinant, and so shows on a grid that is fine beside
 * those delays. Intervals are split until the logarithms of the determinant and of the transfer change little across
 * each, and then while their curvature could hide a better extreme. One thread uses a search, once.
 */
final class ExtremeSearch {

    /** Rounding spoils the group delay of light that is this far below the path's brightest. */
    private static final double DELAY_RANGE_DB = 120;

    /** The largest change of a logarithm across a resolved interval. A zero within it or beside it gives at least ln 2. */
    private static final double MAX_CHANGE = 0.6;

    /** The grid is searched in windows of this many points, which bounds the memory. */
    private static final int WINDOW = 2048;

    private static final int MAX_WINDOW_POINTS = 1_000_000;
    private static final int PIECES = 4;
    private static final int MAX_ZOOMS = 8;

    /** One sample, and what is known of the interval that follows it. */
    private static final class GridPoint {
        final double frequency;
        final Spectrum.Sample sample;
        final Complex_F64 logDeterminant;

        /** What is maximised; NaN where it is undefined. */
        double height;

        /** How fast the logarithms change across the interval; NaN until it is worked out. */
        double rate = Double.NaN;

        /** How often the interval has been split since it was resolved. */
        int zooms;

        GridPoint(double frequency, Spectrum.Block block, int lane) {
            this.frequency = frequency;
            this.sample = block.samples()[lane][0];
            this.logDeterminant = block.logDeterminants().apply(lane);
        }
    }

    private final SweptResponse spectrum;
    /** Below this power the details are not followed. */
    private final double roundingDb;

    private final boolean delay;
    private final int sign;
    private final double slope;
    private final DoubleConsumer observer;

    private double brightestDb = Double.NEGATIVE_INFINITY;
    private BandScan.Extreme best = new BandScan.Extreme(Double.NaN, Double.NEGATIVE_INFINITY);

    /** Hands each frequency that it solves at to the observer. */
    ExtremeSearch(SweptResponse spectrum, BandScan.Criterion criterion, DoubleConsumer observer) {
        roundingDb = spectrum.floorDb();
        this.spectrum = spectrum;
        this.observer = observer;
        delay = criterion.isDelay();
        sign = criterion.isMax() ? 1 : -1;
        slope = criterion.slope();
    }

    /** Takes strictly rising frequencies. The delay of a path with no light is 0. */
    BandScan.Extreme over(double[] grid) {
        // Windows overlap, so that the last has enough points for a curvature.
        for (int from = 0; from == 0 || from + 3 < grid.length; from += WINDOW) {
            refine(solve(Arrays.copyOfRange(grid, from, Math.min(grid.length, from + WINDOW + 3))));
        }
        return Double.isNaN(best.frequency())
                ? new BandScan.Extreme(grid[0], 0)
                : new BandScan.Extreme(best.frequency(), sign * best.value());
    }

    private List<GridPoint> solve(double[] frequencies) {
        List<GridPoint> points = new ArrayList<>(frequencies.length);
        Function<Spectrum.Block, List<GridPoint>> convert = block -> IntStream.range(0, block.samples().length)
                .mapToObj(lane -> new GridPoint(frequencies[block.first() + lane], block, lane))
                .toList();
        spectrum.sweep(Arrays.stream(frequencies).map(Guide::angularFrequency).toArray(), convert, points::addAll);
        points.forEach(point -> brightestDb = Math.max(brightestDb, point.sample.powerDb()));
        for (GridPoint point : points) {
            double value = !delay ? point.sample.lossDb() : isLit(point) ? point.sample.groupDelay() : Double.NaN;
            point.height = sign * (value - slope * Guide.angularFrequency(point.frequency));
            observer.accept(point.frequency);
            if (point.height > best.value()) {
                best = new BandScan.Extreme(point.frequency, point.height);
            }
        }
        return points;
    }

    private double floorDb() {
        return delay ? Math.max(roundingDb, brightestDb - DELAY_RANGE_DB) : roundingDb;
    }

    private boolean isLit(GridPoint point) {
        return point.sample.powerDb() > floorDb();
    }

    private void refine(List<GridPoint> window) {
        List<GridPoint> points = window;
        for (BitSet coarse = toSplit(points); !coarse.isEmpty(); coarse = toSplit(points)) {
            if (points.size() > MAX_WINDOW_POINTS) {
                throw unresolved("the spectrum is lost in rounding error", points.get(coarse.nextSetBit(0)));
            }
            points = split(points, coarse);
        }
    }

    private BitSet toSplit(List<GridPoint> points) {
        int intervals = points.size() - 1;
        for (int at = 0; at < intervals; at++) {
            if (Double.isNaN(points.get(at).rate)) {
                points.get(at).rate = change(points.get(at), points.get(at + 1)) / width(points, at);
            }
        }
        BitSet coarse = new BitSet();
        for (int at = 0; at < intervals; at++) {
            GridPoint point = points.get(at);
            GridPoint next = points.get(at + 1);
            // Two zeros in the middle of an interval leave its ends alike, but not those of its neighbours.
            double before = points.get(Math.max(0, at - 1)).rate;
            double rate = Math.max(point.rate, Math.max(before, at + 1 < intervals ? next.rate : 0));
            if (width(points, at) < 4 * PIECES * Math.ulp(point.frequency)) {
                settle(point, next);
            } else if (rate * width(points, at) > MAX_CHANGE) {
                coarse.set(at);
            } else if (point.zooms < MAX_ZOOMS && (isLit(point) || isLit(next)) && mayBeatBest(points, at)) {
                point.zooms++;
                coarse.set(at);
            }
        }
        return coarse;
    }

    /** For an interval that cannot be split. A dip whose depth is unknown counts as a null, so it meets no upper bound. */
    private void settle(GridPoint from, GridPoint to) {
        if (poleChange(from, to) > MAX_CHANGE) {
            if (Math.abs(to.height - from.height) > 1e4 * tolerance()) {
                throw unresolved("a resonance is narrower than the floating-point resolution of its frequency", from);
            }
        } else if (!delay && sign > 0 && change(from, to) > MAX_CHANGE) {
            best = new BandScan.Extreme(from.frequency, Spectrum.DARK_DB);
        }
    }

    private List<GridPoint> split(List<GridPoint> points, BitSet coarse) {
        double[] frequencies = new double[(PIECES - 1) * coarse.cardinality()];
        int count = 0;
        for (int at = coarse.nextSetBit(0); at >= 0; at = coarse.nextSetBit(at + 1)) {
            for (int piece = 1; piece < PIECES; piece++) {
                frequencies[count++] = points.get(at).frequency + width(points, at) * piece / PIECES;
            }
        }
        Iterator<GridPoint> added = solve(frequencies).iterator();
        List<GridPoint> merged = new ArrayList<>(points.size() + count);
        for (int at = 0; at < points.size(); at++) {
            merged.add(points.get(at));
            for (int piece = 1; piece < PIECES && coarse.get(at); piece++) {
                GridPoint inner = added.next();
                inner.zooms = points.get(at).zooms;
                points.get(at).rate = Double.NaN;
                merged.add(inner);
            }
        }
        return merged;
    }

    /** Of the two logarithms, the one that changes more. The transfer's phase counts without its delay. */
    private double change(GridPoint from, GridPoint to) {
        if (!delay && sign < 0) {
            // The least loss lies at no zero of the transfer.
            return poleChange(from, to);
        }
        double fallDb = Math.max(floorDb(), from.sample.powerDb()) - Math.max(floorDb(), to.sample.powerDb());
        double expected = (to.frequency - from.frequency) * (from.sample.groupDelay() + to.sample.groupDelay()) / 2;
        double turn = isLit(from) && isLit(to) ? to.sample.phase() - from.sample.phase() - expected : 0;
        return Math.max(poleChange(from, to), size(fallDb / Decibels.PER_NEPER, turn));
    }

    /** 0 where the solver gives no determinant, which it omits only if all echoes die away. */
    private static double poleChange(GridPoint from, GridPoint to) {
        Complex_F64 step = to.logDeterminant.minus(from.logDeterminant);
        double change = size(step.real, step.imaginary);
        return Double.isNaN(change) ? 0 : change;
    }

    private static double size(double nepers, double radians) {
        double turn = radians - Phases.FULL_TURN * Math.rint(radians / Phases.FULL_TURN);
        return Math.sqrt(nepers * nepers + turn * turn);
    }

    /** Allows for twice the rise of a parabola with the curvature at either end. */
    private boolean mayBeatBest(List<GridPoint> points, int at) {
        double rise = Math.max(curvature(points, at), curvature(points, at + 1)) * Math.pow(width(points, at), 2) / 2;
        return Math.max(points.get(at).height, points.get(at + 1).height) + rise > best.value() + tolerance();
    }

    /** The size of the second divided difference around a point; 0 at the ends. */
    private static double curvature(List<GridPoint> points, int at) {
        if (at == 0 || at == points.size() - 1) {
            return 0;
        }
        double before = (points.get(at).height - points.get(at - 1).height) / width(points, at - 1);
        double after = (points.get(at + 1).height - points.get(at).height) / width(points, at);
        return Math.abs(after - before) / (width(points, at - 1) + width(points, at));
    }

    private double tolerance() {
        return delay ? 1e-18 + 1e-13 * Math.abs(best.value()) : 1e-6;
    }

    private static double width(List<GridPoint> points, int at) {
        return points.get(at + 1).frequency - points.get(at).frequency;
    }

    private static UnresolvedBandException unresolved(String reason, GridPoint near) {
        return new UnresolvedBandException(
                reason + " near " + WavelengthRange.describe(Guide.angularFrequency(near.frequency)),
                "give the circuit its real loss, or leave that wavelength out of the band");
    }
}
