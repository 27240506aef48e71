package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.math.Vectors;

/**
 * What the detectors of one circuit read for any inputs, without noise. A <em>channel</em> is one detector at one
 * wavelength, numbered {@code wavelength × detectors + detector}. Immutable.
 */
public final class Response {
    final Reduction reduction;
    final List<ReducedLine> lines;
    private final int arms;
    private final int detectors;
    /** {@code [line][arm]}: real, imaginary pairs by detector. */
    private final double[][][] mixing;

    Response(Reduction reduction, List<ReducedLine> lines) {
        this.reduction = reduction;
        this.lines = lines;
        arms = reduction.arms();
        detectors = reduction.layout.detectors().size();
        mixing = new double[lines.size()][][];
        Arrays.setAll(mixing, line -> lines.get(line).fieldsByArm(arms));
    }

    public int channels() {
        return reduction.channels;
    }

    /**
     * The watts in every channel for a block of rows, {@code [channel][row]}.
     *
     * @param real the inputs, {@code [feature][row]}, each of magnitude at most 1
     * @param imaginary their imaginary parts, or null for real inputs
     */
    public double[][] watts(double[][] real, double @Nullable [][] imaginary, int rows) {
        double[][] watts = new double[channels()][rows];
        for (int line = 0; line < lines.size() && detectors > 0; line++) {
            if (reduction.isLinear()) {
                addLinear(line, real, imaginary, watts);
            } else {
                addSolved(line, real, imaginary, watts);
            }
        }
        return watts;
    }

    private void addLinear(int line, double[][] real, double @Nullable [][] imaginary, double[][] watts) {
        Lanes field = new Lanes(watts[0].length);
        for (int detector = 0; detector < detectors; detector++) {
            Arrays.fill(field.real, steady(line, real.length, 2 * detector));
            Arrays.fill(field.imaginary, steady(line, real.length, 2 * detector + 1));
            for (int arm = 0; arm < real.length; arm++) {
                double[] weights = mixing[line][arm];
                Vectors.addScaled(field.real, weights[2 * detector], real[arm]);
                Vectors.addScaled(field.imaginary, weights[2 * detector + 1], real[arm]);
                if (imaginary != null) {
                    Vectors.addScaled(field.real, -weights[2 * detector + 1], imaginary[arm]);
                    Vectors.addScaled(field.imaginary, weights[2 * detector], imaginary[arm]);
                }
            }
            addPower(watts[channel(line, detector)], field.real, field.imaginary, reduction.unitWatts[line][detector]);
        }
    }

    /** One number of the fields, summed over the arms that follow the inputs. */
    private double steady(int line, int inputs, int at) {
        double sum = 0;
        for (int arm = inputs; arm < arms; arm++) {
            sum += mixing[line][arm][at];
        }
        return sum;
    }

    /**
     * Where the field is linear, the watts are a quadratic in real inputs. This adds its coefficients to a row of the matrix
     * for each channel: those of each input, of each square, and of each product with an earlier input.
     */
    public void addCoefficients(double[] matrix, int width) {
        int inputs = reduction.layout.encoders().size();
        for (int line = 0; line < lines.size(); line++) {
            double[][] fields = mixing[line];
            for (int at = 0; at < 2 * detectors; at += 2) {
                double steadyReal = steady(line, inputs, at);
                double steadyImaginary = steady(line, inputs, at + 1);
                double unit = reduction.unitWatts[line][at / 2];
                int row = width * channel(line, at / 2);
                int pair = row + 2 * inputs;
                for (int arm = 0; arm < inputs; arm++) {
                    double real = unit * fields[arm][at];
                    double imaginary = unit * fields[arm][at + 1];
                    matrix[row + arm] += 2 * (real * steadyReal + imaginary * steadyImaginary);
                    matrix[row + inputs + arm] += real * fields[arm][at] + imaginary * fields[arm][at + 1];
                    for (int other = 0; other < arm; other++) {
                        matrix[pair++] += 2 * (real * fields[other][at] + imaginary * fields[other][at + 1]);
                    }
                }
            }
        }
    }

    private static void addPower(double[] watts, double[] real, double[] imaginary, double unit) {
        for (int row = 0; row < watts.length; row++) {
            watts[row] += unit * (real[row] * real[row] + imaginary[row] * imaginary[row]);
        }
    }

    private void addSolved(int line, double[][] real, double @Nullable [][] imaginary, double[][] watts) {
        int rows = watts[0].length;
        int lanes = lines.get(line).lanesFor(rows);
        for (int first = 0; first < rows; first += lanes) {
            ReducedRows block = lines.get(line).solve(real, imaginary, first, Math.min(lanes, rows - first));
            for (int detector = 0; detector < detectors; detector++) {
                Lanes field = block.field(detector);
                double[] channel = watts[channel(line, detector)];
                for (int lane = 0; lane < field.real.length; lane++) {
                    channel[first + lane] += reduction.unitWatts[line][detector] * field.power(lane);
                }
            }
        }
    }

    private int channel(int line, int detector) {
        return reduction.firstChannels[line] + detector;
    }

    /** The sum of each arm's own power at full scale, which leaves out the interference between arms. */
    public double ownWatts(int line, int detector) {
        double power = 0;
        for (double[] fields : mixing[line]) {
            power += fields[2 * detector] * fields[2 * detector] + fields[2 * detector + 1] * fields[2 * detector + 1];
        }
        return reduction.unitWatts[line][detector] * power;
    }

    /**
     * The field at each detector from each arm at full scale, as real, imaginary pairs {@code [line, detector, arm]}.
     * Like the transfer, it is for a field of 1 at the laser's port and leaves out the fibre coupling.
     */
    public double[] mixing() {
        double[] values = new double[2 * lines.size() * detectors * arms];
        int next = 0;
        for (int line = 0; line < lines.size(); line++) {
            for (int detector = 0; detector < detectors; detector++) {
                for (double[] fields : mixing[line]) {
                    values[next++] = fields[2 * detector];
                    values[next++] = fields[2 * detector + 1];
                }
            }
        }
        return values;
    }
}
