package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.Complex_F64;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Reduction.ArmPassage;

/**
 * A cut circuit at one laser line: the field that the laser, and each passage, sends to each detector and into each
 * passage. Complex arrays hold real, imaginary pairs.
 */
final class ReducedLine {
    /** A value this near to magnitude 1 is a pure phase, whose rounding must not open the bar path. */
    private static final double FULL = 1 - 1e-15;

    final Laser laser;
    private final Wiring wiring;
    private final List<ArmPassage> passages;
    final int detectors;
    private final int features;
    final boolean returning;

    /** For each passage and lastly the laser: the field at the detectors, then at the passages' entrances. */
    final double[][] responses;

    /** The loss and propagation of each passage's cell. */
    private final Complex_F64[] throughput;

    /** What each passage's cell multiplies by as the circuit stands, at full scale and with any flaws. */
    private final Complex_F64[] standing;

    ReducedLine(Reduction reduction, int line, Scattering scattering) {
        laser = reduction.layout.lasers().get(line);
        wiring = reduction.layout.wiring();
        passages = reduction.passages;
        detectors = reduction.layout.detectors().size();
        features = reduction.layout.encoders().size();
        returning = reduction.lightReturns();
        responses = new double[passages.size() + 1][2 * (detectors + passages.size())];
        throughput = reduction.throughputs[line];
        standing = new Complex_F64[passages.size()];
        Scattering state = scattering.at(laser.wavelength());
        for (int index = 0; index < passages.size(); index++) {
            int number = passages.get(index).number();
            standing[index] = new Complex_F64(state.real(number), state.imaginary(number)).times(throughput[index]);
        }
    }

    /** Keeps what has just been found for one source. */
    void record(int source, Solution solution, int[] sinks, int lane) {
        for (int sink = 0; sink < sinks.length; sink++) {
            Lanes field = solution.field(sinks[sink]);
            responses[source][2 * sink] = field.real[lane];
            responses[source][2 * sink + 1] = field.imaginary[lane];
        }
    }

    /** How many of these rows {@link #solve} should take at once. */
    int lanesFor(int rows) {
        return Lanes.perBlock(Math.max(1, rows), (long) passages.size() * passages.size());
    }

    /** Solves for so many rows of the inputs {@code [encoder][row]}, from the first on. */
    ReducedRows solve(double[][] real, double @Nullable [][] imaginary, int first, int rows) {
        Lanes[] factors = standing(rows);
        for (int index = 0; index < factors.length; index++) {
            int arm = passages.get(index).arm();
            if (arm < features) {
                encode(index, real[arm], imaginary == null ? null : imaginary[arm], first, factors[index]);
            }
        }
        return new ReducedRows(this, factors, rows);
    }

    private Lanes[] standing(int rows) {
        Lanes[] factors = Lanes.array(passages.size(), rows);
        for (int index = 0; index < factors.length; index++) {
            Arrays.fill(factors[index].real, standing[index].real);
            Arrays.fill(factors[index].imaginary, standing[index].imaginary);
        }
        return factors;
    }

    /**
     * Overwrites the factors with a passage's while its cell encodes each value z. A cell is linear in its arms, so that is
     * z times its factor in cross, plus {@code sqrt(1 − |z|²) z / |z|} times its factor in bar.
     */
    private void encode(int index, double[] real, double @Nullable [] imaginary, int first, Lanes factors) {
        Complex_F64 cross = factor(index, Phases.CROSS);
        Complex_F64 bar = factor(index, Phases.BAR);
        for (int lane = 0; lane < factors.real.length; lane++) {
            double x = real[first + lane];
            double y = imaginary == null ? 0 : imaginary[first + lane];
            double size = Math.sqrt(x * x + y * y);
            double crossing = size > FULL ? 1 : size;
            double staying = Math.sqrt(1 - crossing * crossing);
            double ownReal = crossing * cross.real + staying * bar.real;
            double ownImaginary = crossing * cross.imaginary + staying * bar.imaginary;
            double cosine = size == 0 ? 1 : x / size;
            double sine = size == 0 ? 0 : y / size;
            factors.real[lane] = ownReal * cosine - ownImaginary * sine;
            factors.imaginary[lane] = ownReal * sine + ownImaginary * cosine;
        }
    }

    /**
     * The adjoint of {@link #encode}, whose factor is {@code z (cross + h bar)} with {@code h = sqrt(1 / |z|² − 1)}. The
     * bar path has no derivative where |z| is 0 or 1, and adds none there.
     *
     * @param byFactor for each passage, the weights with which the real part of its factor's change adds to a cost
     */
    void pullBack(
            double[][] real,
            double @Nullable [][] imaginary,
            int first,
            Lanes[] byFactor,
            ResponseAdjoint.ByInput into) {
        for (int index = 0; index < byFactor.length; index++) {
            int arm = passages.get(index).arm();
            Complex_F64 cross = factor(index, Phases.CROSS);
            Complex_F64 bar = factor(index, Phases.BAR);
            for (int lane = 0; arm < features && lane < byFactor[index].real.length; lane++) {
                Complex_F64 weight = new Complex_F64(byFactor[index].real[lane], byFactor[index].imaginary[lane]);
                Complex_F64 crossed = weight.times(cross);
                Complex_F64 stayed = weight.times(bar);
                double x = real[arm][first + lane];
                double y = imaginary == null ? 0 : imaginary[arm][first + lane];
                double power = x * x + y * y;
                double h = power > 0 && Math.sqrt(power) <= FULL ? Math.sqrt(1 / power - 1) : 0;
                double radial = h == 0 ? 0 : (stayed.real * x - stayed.imaginary * y) / (h * power * power);
                into.real()[arm][first + lane] += crossed.real + h * stayed.real - radial * x;
                into.imaginary()[arm][first + lane] -= crossed.imaginary + h * stayed.imaginary + radial * y;
            }
        }
    }

    /** At full scale, the field at each detector split by the arm that the light passed last: {@code [arm][detector]}. */
    double[][] fieldsByArm(int arms) {
        Lanes[] leaving = returning ? new ReducedRows(this, standing(1), 1).leaving : null;
        double[] direct = responses[passages.size()];
        double[][] fields = new double[arms][2 * detectors];
        for (int index = 0; index < passages.size(); index++) {
            int at = 2 * (detectors + index);
            Complex_F64 field = leaving != null
                    ? new Complex_F64(leaving[index].real[0], leaving[index].imaginary[0])
                    : standing[index].times(new Complex_F64(direct[at], direct[at + 1]));
            addScaled(fields[passages.get(index).arm()], responses[index], field.real, field.imaginary);
        }
        if (arms > 0) {
            // Where no light bypasses the arms there is no arm for it, and this adds zero.
            addScaled(fields[arms - 1], direct, 1, 0);
        }
        return fields;
    }

    /** What a passage multiplies by with its cell in this state. */
    private Complex_F64 factor(int index, Phases state) {
        ArmPassage passage = passages.get(index);
        int cell = wiring.partOf(passage.leaving());
        PartModel model = wiring.part(cell).model();
        double[] matrix = new double[2 * model.passages().size()];
        model.scatter(state, laser.wavelength(), matrix, 0);
        int at = 2 * (passage.number() - wiring.passages().first(cell));
        return new Complex_F64(matrix[at], matrix[at + 1]).times(throughput[index]);
    }

    /** Adds {@code source × (real + i imaginary)} to the whole of the target. */
    private static void addScaled(double[] target, double[] source, double real, double imaginary) {
        for (int index = 0; index < target.length; index += 2) {
            target[index] += source[index] * real - source[index + 1] * imaginary;
            target[index + 1] += source[index] * imaginary + source[index + 1] * real;
        }
    }
}
