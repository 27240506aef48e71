package org.meshc.runtime.circuit.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.ejml.data.Complex_F64;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Wiring;

/**
 * Runs a {@link Plan} on a block of wavelengths at once, one in each lane. One thread uses a solver, again and again.
 * The plan gives only the structure: every number, lengths and losses included, comes from the circuit that is factorised.
 *
 * <p>Elimination needs no pivoting: a passive circuit makes {@code A} a contraction, and it stays one as waves are
 * eliminated.
 */
public final class Solver implements Solution {

    final Plan plan;
    private final Lanes dark;

    /** The factors, laid out like the plan's columns. A diagonal holds the sum over its row's round trips. */
    final Lanes[][] entries;

    private final Lanes[] fields;
    private final boolean[] lit;
    private final Lanes[] entriesByColumn;
    /** Rows whose guides are equal in every lane share their propagation. */
    private Map<List<Guide>, Lanes> propagations = Map.of();

    private List<Wiring> wirings = List.of();
    final Lanes[] propagationByRow;

    /** The parts with a wave here whose matrix depends on wavelength. */
    private final BitSet dispersive = new BitSet();

    private @Nullable Tuning tuning;

    public Solver(Plan plan, int lanes) {
        int rows = plan.waves.length;
        this.plan = plan;
        dark = new Lanes(lanes);
        entries = new Lanes[rows][];
        fields = Lanes.array(rows, lanes);
        lit = new boolean[rows];
        entriesByColumn = new Lanes[rows];
        propagationByRow = new Lanes[rows];
        Arrays.setAll(entries, row -> Lanes.array(plan.columns[row].length, lanes));
    }

    /** How many of these wavelengths to solve at once, when the caller keeps further complex numbers for each. */
    public static int lanesFor(Plan plan, int wavelengths, long furtherNumbers) {
        return Lanes.perBlock(wavelengths, plan.size() + furtherNumbers);
    }

    @Override
    public void factor(Scattering scattering, double[] wavelengths, int first) {
        Tuning swept = tune(new Tuning(List.of(scattering), Lanes.block(wavelengths, first, lanes())));
        Map<Integer, Lanes[]> matrices = new HashMap<>();
        Wiring wiring = plan.flow.wiring();
        factor((target, row, passage) -> {
            int part = wiring.partOf(plan.waves[row]);
            if (dispersive.get(part)) {
                Lanes[] matrix = matrices.computeIfAbsent(part, unused -> swept.matrix(part, null));
                target.setProduct(
                        propagationByRow[row],
                        matrix[passage - wiring.passages().first(part)]);
            } else {
                target.setScaled(propagationByRow[row], scattering.real(passage), scattering.imaginary(passage));
            }
        });
    }

    /** Factorises for one wavelength, with another state of the parts in each lane. Further lanes repeat the last. */
    public void factor(List<Scattering> states, double wavelength) {
        List<Scattering> tuned =
                states.stream().map(state -> state.at(wavelength)).toList();
        Tuning varied = tune(new Tuning(tuned, Lanes.block(new double[] {wavelength}, 0, lanes())));
        factor((target, row, passage) -> {
            for (int lane = 0; lane < target.real.length; lane++) {
                Scattering state = varied.state(lane);
                target.set(lane, state.real(passage), state.imaginary(passage));
            }
            target.setProduct(target, propagationByRow[row]);
        });
    }

    /**
     * The logarithm of {@code det(I − A)} for light that decays at this rate, in radians a second: at a complex
     * frequency. Each passage then gains {@code exp(decay × delay)}, which is exact for guides and right to first order
     * for dispersive models. The solver must have one lane, and the plan one group with loops.
     */
    Complex_F64 logDeterminant(Scattering scattering, double wavelength, double decay) {
        Scattering state = scattering.at(wavelength);
        tune(new Tuning(List.of(state), new double[] {wavelength}));
        factor((target, row, passage) -> {
            double gain = Math.exp(decay * state.delay(passage));
            target.setScaled(propagationByRow[row], gain * state.real(passage), gain * state.imaginary(passage));
        });
        return logDeterminant(0);
    }

    /** The sum over the pivots. */
    @Override
    public Complex_F64 logDeterminant(int lane) {
        Complex_F64 sum = new Complex_F64();
        for (int row = 0; row < entries.length; row++) {
            if (plan.diagonals[row] < entries[row].length) {
                double real = entries[row][plan.diagonals[row]].real[lane];
                double imaginary = entries[row][plan.diagonals[row]].imaginary[lane];
                if (real != 1 || imaginary != 0) {
                    sum.real -= Math.log(real * real + imaginary * imaginary) / 2;
                    sum.imaginary -= Math.atan2(imaginary, real);
                }
            }
        }
        return sum;
    }

    /** Overwrites the target with one of a part's coefficients times its propagation. */
    @FunctionalInterface
    private interface Coefficients {
        void load(Lanes target, int row, int passage);
    }

    private Tuning tune(Tuning next) {
        if (tuning == null || !Arrays.equals(tuning.wavelengths(), next.wavelengths())) {
            propagations.forEach((guide, propagation) -> propagation.setPropagation(guide, next.wavelengths()));
        }
        tuning = next;
        if (!next.wirings().equals(wirings)) {
            wirings = next.wirings();
            loadParts(next.wavelengths());
        }
        return next;
    }

    /** Finds each row's propagation, which is computed only for guides that are new. */
    private void loadParts(double[] wavelengths) {
        Map<List<Guide>, Lanes> known = propagations;
        Function<List<Guide>, Lanes> propagation = guides ->
                known.containsKey(guides) ? known.get(guides) : new Lanes(lanes()).setPropagation(guides, wavelengths);
        propagations = new HashMap<>();
        for (int row = 0; row < fields.length; row++) {
            List<Guide> guides = new ArrayList<>(wirings.size());
            for (Wiring wiring : wirings) {
                guides.add(part(wiring, row).guide());
            }
            propagationByRow[row] = propagations.computeIfAbsent(guides, propagation);
            int part = plan.flow.wiring().partOf(plan.waves[row]);
            dispersive.set(part, part(wirings.get(0), row).model().isDispersive());
        }
    }

    /** Ports are the plan's own, so that a plan for a cut circuit can solve the states of the whole one. */
    private Part part(Wiring state, int row) {
        Wiring planned = plan.flow.wiring();
        return (planned.portAt(plan.waves[row]) >= 0 ? planned : state).part(planned.partOf(plan.waves[row]));
    }

    int lanes() {
        return dark.real.length;
    }

    /** What the factors are for. */
    Tuning tuning() {
        return Objects.requireNonNull(tuning, "nothing has been factorised");
    }

    private void factor(Coefficients coefficients) {
        for (int group = 0; group + 1 < plan.groupStarts.length; group++) {
            for (int row = plan.groupStarts[group]; row < plan.groupStarts[group + 1]; row++) {
                load(row, coefficients);
                eliminate(row, plan.groupStarts[group]);
            }
        }
    }

    private void load(int row, Coefficients coefficients) {
        for (int entry = 0; entry < entries[row].length; entry++) {
            entries[row][entry].fill(0);
            entriesByColumn[plan.columns[row][entry]] = entries[row][entry];
        }
        for (int passage : plan.flow.before(plan.waves[row])) {
            int column = plan.rowOf(plan.flow.feeder(passage));
            if (column != SignalFlow.NONE) {
                coefficients.load(entriesByColumn[column], row, passage);
            }
        }
    }

    /** Substitutes the group's earlier rows into this one. */
    private void eliminate(int row, int groupStart) {
        int diagonal = plan.diagonals[row];
        if (diagonal == entries[row].length) {
            return;
        }
        for (int entry = 0; entry < diagonal; entry++) {
            int pivot = plan.columns[row][entry];
            if (pivot >= groupStart) {
                Lanes multiplier = entries[row][entry];
                Lanes[] pivotEntries = entries[pivot];
                int[] pivotColumns = plan.columns[pivot];
                multiplier.setProduct(multiplier, pivotEntries[plan.diagonals[pivot]]);
                for (int right = plan.diagonals[pivot] + 1; right < pivotColumns.length; right++) {
                    entriesByColumn[pivotColumns[right]].addProduct(multiplier, pivotEntries[right]);
                }
            }
        }
        entries[row][diagonal].sumRoundTrips();
    }

    @Override
    public void launch(int wave) {
        Arrays.fill(lit, false);
        int row = plan.rowOf(wave);
        if (row != SignalFlow.NONE) {
            fields[row].fill(1);
            lit[row] = true;
            substitute();
        }
    }

    /**
     * Solves for a source of {@code i τ x} behind each guide of delay τ, and of {@code dS/dω} times the entering light behind
     * each dispersive model.
     */
    @Override
    public void differentiate() {
        Map<Integer, Lanes> sources = new HashMap<>();
        dispersive.stream()
                .forEach(part -> sources.putAll(sources(part, tuning().matrix(part, PartModel.Parameter.FREQUENCY))));
        for (int row = 0; row < fields.length; row++) {
            if (lit[row]) {
                fields[row].delay(part(wirings.get(0), row).guide(), tuning().wavelengths());
            }
        }
        sources.forEach((row, source) -> fields[row].add(source));
        substitute();
    }

    /** By row, the light that this change of a part's matrix adds to the waves that leave it, to first order. */
    Map<Integer, Lanes> sources(int part, Lanes[] change) {
        Map<Integer, Lanes> sources = new HashMap<>();
        int first = plan.flow.wiring().passages().first(part);
        for (int index = 0; index < change.length; index++) {
            int row = plan.rowOf(plan.flow.fed(first + index));
            Lanes entering = field(plan.flow.feeder(first + index));
            if (row != SignalFlow.NONE && entering != dark) {
                sources.computeIfAbsent(row, unused -> new Lanes(lanes())).addProduct(change[index], entering);
            }
        }
        sources.forEach((row, source) -> source.setProduct(source, propagationByRow[row]));
        return sources;
    }

    private void substitute() {
        for (int group = 0; group + 1 < plan.groupStarts.length; group++) {
            int start = plan.groupStarts[group];
            int end = plan.groupStarts[group + 1];
            for (int row = start; row < end; row++) {
                gather(row, 0, plan.diagonals[row]);
            }
            for (int row = end - 1; row >= start; row--) {
                int diagonal = plan.diagonals[row];
                if (diagonal < entries[row].length && plan.needed.get(row)) {
                    gather(row, diagonal + 1, entries[row].length);
                    if (lit[row]) {
                        fields[row].setProduct(fields[row], entries[row][diagonal]);
                    }
                }
            }
        }
    }

    /** Adds to a row's field the products with a run of its entries. The field of an unlit row is stale, not zero. */
    private void gather(int row, int fromEntry, int toEntry) {
        int[] columns = plan.columns[row];
        for (int entry = fromEntry; entry < toEntry; entry++) {
            if (!lit[columns[entry]]) {
                continue;
            }
            if (lit[row]) {
                fields[row].addProduct(entries[row][entry], fields[columns[entry]]);
            } else {
                fields[row].setProduct(entries[row][entry], fields[columns[entry]]);
                lit[row] = true;
            }
        }
    }

    /** The real part of a sink wave in each lane. The next solve overwrites it. */
    public double[] real(int wave) {
        return field(wave).real;
    }

    /** The imaginary part of a sink wave in each lane. The next solve overwrites it. */
    public double[] imaginary(int wave) {
        return field(wave).imaginary;
    }

    @Override
    public Lanes field(int wave) {
        int row = plan.rowOf(wave);
        return row != SignalFlow.NONE && lit[row] ? fields[row] : dark;
    }
}
