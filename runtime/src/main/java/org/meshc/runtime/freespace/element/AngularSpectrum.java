package org.meshc.runtime.freespace.element;

import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.FourierTransform;
import org.meshc.runtime.freespace.field.Mask;
import org.meshc.runtime.freespace.field.RowPool;
import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.freespace.fourier.Fft;

/**
 * The transfer function {@code [x, y]} of a distance, for the modulator's grid. It includes the shift that puts the modulator
 * in the middle of the oversampled picture, and the normalisation of one Fourier transform.
 */
record AngularSpectrum(double wavelength, Modulator modulator, int oversample, double distance) {
    /** The impulse response is summed over a grid this many times the picture, within these bounds. */
    private static final int FINER = 6;

    private static final int MIN_FINE_SIDE = 512;
    private static final int MAX_FINE_SIDE = 4096;

    /** The factor on each plane wave of a grid. Light wraps around its edges. */
    Mask.Pattern periodic(int width, int height) {
        double unit = wavelength / modulator.pitch();
        double radians = 2 * Math.PI * distance / wavelength;
        double magnitude = 1 / Math.sqrt((double) height * width);
        int spare = oversample - 1;
        return (x, y) -> {
            double sineSquared = Math.pow(unit * frequency(x, width), 2) + Math.pow(unit * frequency(y, height), 2);
            double shift = -FourierTransform.ramp(x, spare * modulator.columns() / 2, width)
                    - FourierTransform.ramp(y, spare * modulator.rows() / 2, height);
            if (sineSquared > 1) {
                return new Mask.Polar(magnitude * Math.exp(-radians * Math.sqrt(sineSquared - 1)), shift - radians);
            }
            // cos θ − 1, in a form that keeps its digits at small angles.
            return new Mask.Polar(magnitude, shift - radians * sineSquared / (1 + Math.sqrt(1 - sineSquared)));
        };
    }

    /**
     * That of the impulse response, cut to the offsets that lead from a mode to the picture. Point modes have tails that fall
     * only as 1 / offset, so padding alone would not contain them.
     */
    Mask.Pattern truncated(int width, int height) {
        int fineWidth = fineSide(width);
        int fineHeight = fineSide(height);
        Fft fineAcross = new Fft(fineWidth);
        ComplexRows spectrum = fineAcross.newField(fineHeight);
        periodic(fineWidth, fineHeight).fill(spectrum, fineWidth, fineHeight);
        fineAcross.inverse(spectrum);

        Fft fineDown = new Fft(fineHeight);
        ComplexRows response = fineDown.newField(width);
        ComplexRows across = cut(spectrum, fineWidth, width, modulator.columns());
        response.setTransposes(across, /* height= */ width, /* width= */ fineHeight);
        fineDown.inverse(response);

        FieldBatch kept = new FieldBatch(
                cut(response, fineHeight, height, modulator.rows()), height, width, false, new RowPool());
        ComplexRows transfer =
                FourierTransform.of(height, width).forward(kept).output().samples();
        double scale = 1 / Math.sqrt((double) fineWidth * fineHeight * width * height);
        return (x, y) -> new Mask.Polar(
                scale * Math.hypot(transfer.real()[x][y], transfer.imaginary()[x][y]),
                Math.atan2(transfer.imaginary()[x][y], transfer.real()[x][y]));
    }

    private static int fineSide(int side) {
        int wanted = Math.max(side, Math.min(MAX_FINE_SIDE, Math.max(MIN_FINE_SIDE, FINER * side)));
        return Math.min(Fft.MAX_SIZE, 2 * Integer.highestOneBit(wanted - 1));
    }

    /** Shares the rows of a periodic field for offsets from {@code −before} up to {@code size − before}. */
    private static ComplexRows cut(ComplexRows fine, int fineSize, int size, int before) {
        ComplexRows field = new ComplexRows(size, 0);
        for (int offset = -before; offset < size - before; offset++) {
            field.real()[Math.floorMod(offset, size)] = fine.real()[Math.floorMod(offset, fineSize)];
            field.imaginary()[Math.floorMod(offset, size)] = fine.imaginary()[Math.floorMod(offset, fineSize)];
        }
        return field;
    }

    /** Cycles a sample, from −½ to ½. */
    private static double frequency(int index, int size) {
        return (double) (2 * index < size ? index : index - size) / size;
    }
}
