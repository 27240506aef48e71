package org.meshc.runtime.freespace.element;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.freespace.field.AxisTransform;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.Mask;
import org.meshc.runtime.freespace.field.Polar;
import org.meshc.runtime.freespace.field.RowPool;
import org.meshc.runtime.freespace.field.Separable;
import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.freespace.fourier.Fft;
import org.meshc.runtime.layer.Layer;

/**
 * A distance between two grids of one pitch, as a convolution whose kernel is summed over plane waves with no paraxial approximation. Light that misses the second grid is lost, and none wraps around.
 *
 * @param square whether the inputs are squares, whose plane waves are weighted by a sinc
 * @param allOrders whether their diffraction orders past the grid's Nyquist frequency count too, as they do on a camera
 */
record AngularSpectrum(double wavelength, double distance, boolean square, boolean allOrders) {
    /** The impulse response is summed over a grid this many times the picture, within these bounds. */
    private static final int FINER = 6;

    private static final int MIN_FINE_SIDE = 512;
    private static final int MAX_FINE_SIDE = 4096;

    /** The fine grid must span this many Fresnel zones. */
    private static final int ZONES = 16;

    /** The radians by which the steepest wave may differ from the product of a wave along y and one along x. */
    private static final double SEPARABLE_ERROR = 2e-3;

    /** The same for the orders of square modes, whose steepest waves are faint. */
    private static final double FAINT_SEPARABLE_ERROR = 0.05;

    /** The orders to each side that are summed along one axis, and along each of two. Wide angles leave few. */
    private static final int MAX_ORDERS = 256;

    private static final int MAX_ORDERS_OF_TWO = 3;

    /** One axis, on which input j lies at output {@code j + shift}. */
    record Line(int inputs, int outputs, double pitch, double shift) {}

    /** The plane waves that each frequency of a periodic grid stands for. Those far past {@code reach} samples to the side fade out, since they would wrap around. */
    private record Waves(Line line, int size, int orders, double reach, double end) {
        /** For the other axis of a kernel along one. */
        static final Waves NONE = new Waves(new Line(0, 1, 1, 0), 1, 0, 1, 2);

        static Waves all(Line line, int size) {
            return new Waves(line, size, 0, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        }

        /** Cycles a sample. */
        double frequency(int index, int order) {
            return (double) (2 * index < size ? index : index - size) / size + order;
        }

        double fade(double metres) {
            double samples = Math.abs(metres) / line.pitch;
            return samples <= reach
                    ? 1
                    : samples >= end ? 0 : 0.5 + 0.5 * Math.cos(Math.PI * (samples - reach) / (end - reach));
        }
    }

    /** The greatest distance whose kernel can be summed at this pitch. */
    static double maxDistance(double wavelength, double pitch) {
        return Math.pow(pitch * MAX_FINE_SIDE / ZONES, 2) / wavelength;
    }

    static double sinc(double cycles) {
        return cycles == 0 ? 1 : Math.sin(Math.PI * cycles) / (Math.PI * cycles);
    }

    /** If it is reversed, the outputs run from the last to the first. */
    Layer<FieldBatch, FieldBatch> layer(Line y, Line x, boolean reversed) {
        double sineY = steepest(y);
        double sineX = steepest(x);
        double error = Math.PI / 2 * Math.abs(distance) / wavelength * Math.pow(sineY * sineX, 2);
        if (error <= (square && allOrders ? FAINT_SEPARABLE_ERROR : SEPARABLE_ERROR)
                && (Math.hypot(sineY, sineX) < 0.3 || distance == 0)) {
            AxisTransform down = along(y).reversed(reversed);
            return new Separable(down, y.equals(x) ? down : along(x).reversed(reversed));
        }
        return convolution(waves(y, MAX_ORDERS_OF_TWO), waves(x, MAX_ORDERS_OF_TWO), reversed);
    }

    private Layer<FieldBatch, FieldBatch> convolution(Waves y, Waves x, boolean reversed) {
        int height = Fft.smoothFrom(y.line.inputs + y.line.outputs - 1);
        int width = Fft.smoothFrom(x.line.inputs + x.line.outputs - 1);
        return filter(y.line, x.line, height, width, truncated(y, x, height, width), reversed);
    }

    /** The same with no wave faded out. */
    Layer<FieldBatch, FieldBatch> unfaded(Line y, Line x) {
        return convolution(Waves.all(y, fineSize(y, FINER, 0)), Waves.all(x, fineSize(x, FINER, 0)), false);
    }

    /** The same on a grid around whose edges the light wraps. */
    Layer<FieldBatch, FieldBatch> periodic(Line y, Line x) {
        Waves down = Waves.all(y, y.outputs);
        Waves across = Waves.all(x, x.outputs);
        return filter(
                y,
                x,
                y.outputs,
                x.outputs,
                pattern(spectrum(down, across, new ComplexRows(x.outputs, y.outputs)), 1.0 / y.outputs / x.outputs),
                false);
    }

    private static Layer<FieldBatch, FieldBatch> filter(
            Line y, Line x, int height, int width, Mask.Pattern transfer, boolean reversed) {
        return new Separable(
                        AxisTransform.fourier(height, false, y.inputs, height),
                        AxisTransform.fourier(width, false, x.inputs, width))
                .then(new Mask(transfer))
                .then(new Separable(
                        AxisTransform.fourier(height, true, height, y.outputs).reversed(reversed),
                        AxisTransform.fourier(width, true, width, x.outputs).reversed(reversed)));
    }

    private AxisTransform along(Line line) {
        int half = Fft.smoothFrom(Math.max(line.inputs, line.outputs));
        Waves waves = waves(line, MAX_ORDERS);
        Mask.Pattern fine =
                pattern(spectrum(Waves.NONE, waves, new ComplexRows(waves.size, 1)), 0.5 / waves.size / half);
        IntFunction<Polar> response = directTransform(waves.size, 1, index -> fine.at(0, index));
        return AxisTransform.convolution(
                half,
                line.inputs,
                line.outputs,
                directTransform(
                        2 * half, -1, index -> response.apply(index < line.outputs ? index : index - 2 * half)));
    }

    /** The discrete Fourier transform with this sign, at any index, in O(size) each. An {@link Fft} of a single column would teach the JIT compiler that its loops are short, and the fields would then take twice as long. */
    private static IntFunction<Polar> directTransform(int size, int sign, IntFunction<Polar> inputs) {
        AxisTransform.Diagonal values = AxisTransform.Diagonal.of(size, inputs);
        AxisTransform.Diagonal roots =
                AxisTransform.Diagonal.of(size, index -> new Polar(1, sign * Phases.FULL_TURN * index / size));
        return output -> {
            double real = 0;
            double imaginary = 0;
            for (int index = 0; index < size; index++) {
                int root = Math.floorMod(index * output, size);
                real += values.real()[index] * roots.real()[root] - values.imaginary()[index] * roots.imaginary()[root];
                imaginary +=
                        values.real()[index] * roots.imaginary()[root] + values.imaginary()[index] * roots.real()[root];
            }
            return Polar.of(real, imaginary);
        };
    }

    /** The sine of the steepest wave that matters. */
    private double steepest(Line line) {
        return Math.min(
                (square && allOrders ? 0.75 : 0.5) * wavelength / line.pitch,
                waves(line, 0).end * line.pitch / Math.abs(distance));
    }

    private Waves waves(Line line, int maxOrders) {
        int side = line.inputs + line.outputs;
        double zone = Math.sqrt(wavelength * Math.abs(distance)) / line.pitch;
        // Only a spectrum that is cut at the Nyquist frequency has long tails.
        int size = fineSize(line, square && allOrders ? 2 : FINER, ZONES * zone);
        double margin = 32 + ZONES * zone / 4;
        double reach = Math.min(side / 2.0 + margin, size / 2.0);
        double end = Math.max(reach + 1, Math.min(reach + margin, size - side / 2.0));
        return new Waves(
                line, size, square && allOrders ? (int) Math.min(maxOrders, end / zone / zone + 0.5) : 0, reach, end);
    }

    /** Overwrites {@code [x][y]} with the factor on each frequency of a periodic grid. */
    private ComplexRows spectrum(Waves y, Waves x, ComplexRows into) {
        double radians = Phases.FULL_TURN * distance / wavelength;
        for (int orderY = -y.orders; orderY <= y.orders; orderY++) {
            int downOrder = orderY;
            double[] down = IntStream.range(0, y.size)
                    .mapToDouble(index -> y.frequency(index, downOrder))
                    .toArray();
            double[] weights =
                    Arrays.stream(down).map(cycles -> square ? sinc(cycles) : 1).toArray();
            for (int at = 0; at < x.size * (2 * x.orders + 1); at++) {
                int column = at % x.size;
                double across = x.frequency(column, at / x.size - x.orders);
                double sineX = wavelength * across / x.line.pitch;
                double weight = Math.abs(sineX) < 1 && x.fade(distance * sineX) == 0 ? 0 : square ? sinc(across) : 1;
                for (int row = 0; row < y.size && weight != 0; row++) {
                    double sineY = wavelength * down[row] / y.line.pitch;
                    double sineSquared = sineY * sineY + sineX * sineX;
                    double cosine = Math.sqrt(Math.abs(1 - sineSquared));
                    double path = distance / Math.max(cosine, Double.MIN_NORMAL);
                    double magnitude = weight
                            * weights[row]
                            * (sineSquared > 1
                                    ? Math.exp(-Math.abs(radians) * cosine)
                                    : y.fade(path * sineY) * x.fade(path * sineX));
                    if (magnitude != 0) {
                        // cos θ − 1, in a form that keeps its digits at small angles.
                        Polar wave = new Polar(
                                magnitude,
                                -radians * (sineSquared > 1 ? 1 : sineSquared / (1 + cosine))
                                        - Phases.FULL_TURN * (down[row] * y.line.shift + across * x.line.shift));
                        into.real()[column][row] += wave.real();
                        into.imaginary()[column][row] += wave.imaginary();
                    }
                }
            }
        }
        return into;
    }

    /** The spectrum of the impulse response, cut to the offsets that lead from an input to an output. Point modes have tails that fall only as 1 / offset, so padding alone would not contain them. */
    private Mask.Pattern truncated(Waves y, Waves x, int height, int width) {
        Fft fineAcross = new Fft(x.size);
        ComplexRows spectrum = spectrum(y, x, fineAcross.newField(y.size));
        fineAcross.inverse(spectrum);
        Fft fineDown = new Fft(y.size);
        ComplexRows response = fineDown.newField(width);
        response.setTransposes(cut(spectrum, x, width), 1, /* height= */ width, /* width= */ y.size);
        fineDown.inverse(response);
        FieldBatch kept = FieldBatch.of(1, height, width, new RowPool(), new double[0][]);
        ComplexRows offsets = cut(response, y, height);
        for (int row = 0; row < height; row++) {
            System.arraycopy(offsets.real()[row], 0, kept.samples().real()[row], 0, width);
            System.arraycopy(offsets.imaginary()[row], 0, kept.samples().imaginary()[row], 0, width);
        }
        Separable transform = new Separable(
                AxisTransform.fourier(height, false, height, height),
                AxisTransform.fourier(width, false, width, width));
        return pattern(transform.forward(kept).output().samples(), 1.0 / y.size / x.size / height / width);
    }

    private static Mask.Pattern pattern(ComplexRows transposed, double scale) {
        return (y, x) ->
                Polar.of(scale * transposed.real()[x][y], scale * transposed.imaginary()[x][y]);
    }

    /** Shares the rows of a periodic field for {@code size} offsets, the last of which leads to the last output. */
    private static ComplexRows cut(ComplexRows fine, Waves waves, int size) {
        ComplexRows field = new ComplexRows(size, 0);
        for (int offset = waves.line.outputs - size; offset < waves.line.outputs; offset++) {
            field.real()[Math.floorMod(offset, size)] = fine.real()[Math.floorMod(offset, waves.size)];
            field.imaginary()[Math.floorMod(offset, size)] = fine.imaginary()[Math.floorMod(offset, waves.size)];
        }
        return field;
    }

    private static int fineSize(Line line, int finer, double least) {
        int side = line.inputs + line.outputs;
        int wanted =
                (int) Math.max(side, Math.min(MAX_FINE_SIDE, Math.max(MIN_FINE_SIDE, Math.max(finer * side, least))));
        return Math.min(Fft.MAX_SIZE, 2 * Integer.highestOneBit(wanted - 1));
    }
}
