package org.meshc.runtime.freespace.bench;

import org.jspecify.annotations.Nullable;
import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.freespace.fourier.Fft;

/**
 * Carries the modulator's field to one plane, for several frames side by side. Behind a lens that is a chirp and a
 * Fourier transform; without one, a convolution with the impulse response of the angular spectrum, on a grid so
 * much larger than the picture that no light wraps around. Safe to share.
 */
final class Propagator {
    /** The impulse response is summed over a grid this many times the picture, within these bounds. */
    private static final int FINER = 6;

    private static final int MIN_FINE_SIDE = 512;
    private static final int MAX_FINE_SIDE = 4096;

    /** The fields that one thread works in. Planes with the same oversampling can share them. */
    record Scratch(
            ComplexRows upright,
            ComplexRows turned,
            @Nullable ComplexRows returned) {}

    private record Polar(double magnitude, double phase) {}

    @FunctionalInterface
    private interface Pattern {
        Polar at(int row, int column);
    }

    private final int rows;
    private final int columns;
    private final int height;
    private final int width;
    private final int frames;
    private final Fft down;
    private final Fft across;
    private final ComplexRows mask;
    private final @Nullable ComplexRows transfer;

    Propagator(Bench bench, Plane plane, int frames) {
        this.frames = frames;
        rows = bench.modulator().rows();
        columns = bench.modulator().columns();
        boolean padded = bench.path() instanceof Bench.FreeSpace space && !space.periodic();
        height = rows * (plane.oversample() + (padded ? 1 : 0));
        width = columns * (plane.oversample() + (padded ? 1 : 0));
        down = new Fft(height);
        across = width == height ? down : new Fft(width);
        double[] light = bench.modulator().illumination();
        double amplitude = Math.sqrt(bench.share() / height / width);
        if (bench.path() instanceof Bench.Lens lens) {
            double chirp = -Math.PI * plane.defocus() / (bench.wavelength() * Math.pow(lens.focalLength(), 2));
            // The tilt moves the zero order to the middle of the picture.
            mask = tiled(
                    rows,
                    columns,
                    (y, x) -> new Polar(
                            amplitude * light[y * columns + x],
                            chirp * bench.modulator().radiusSquared(y, x)
                                    + ramp(y, height / 2, height)
                                    + ramp(x, width / 2, width)));
            transfer = null;
        } else {
            double distance = ((Bench.FreeSpace) bench.path()).distance() + plane.defocus();
            mask = tiled(rows, columns, (y, x) -> new Polar(amplitude * light[y * columns + x], 0));
            transfer = tiled(
                    width,
                    height,
                    padded ? truncated(bench, plane, distance) : planeWaves(bench, plane, distance, width, height));
        }
    }

    Scratch newScratch() {
        return new Scratch(
                down.newField(frames * columns),
                across.newField(frames * height),
                transfer == null ? null : down.newField(frames * width));
    }

    /** The samples from one frame to the next in a row of {@link #power}. A picture may use only the first. */
    int stride() {
        return height;
    }

    /** The power of each sample as {@code [x][frame · stride + y]}, in rows that belong to the scratch. */
    float[][] power(ComplexRows modulated, Scratch scratch) {
        ComplexRows field = scratch.turned();
        scratch.upright().setProduct(modulated, mask);
        scratch.upright().clear(rows, height);
        down.forward(scratch.upright());
        field.setTransposes(scratch.upright(), height, columns);
        field.clear(columns, width);
        across.forward(field);
        if (transfer != null && scratch.returned() != null) {
            field.setProduct(field, transfer);
            across.inverse(field);
            scratch.returned().setTransposes(field, width, height);
            down.inverse(scratch.returned());
            field.setTransposes(scratch.returned(), height, width);
        }
        for (int x = 0; x < width; x++) {
            square(field.real()[x], field.imaginary()[x]);
        }
        return field.real();
    }

    private static void square(float[] real, float[] imaginary) {
        for (int i = 0; i < real.length; i++) {
            real[i] = real[i] * real[i] + imaginary[i] * imaginary[i];
        }
    }

    /**
     * The transfer function {@code [x, y]} of the impulse response, cut to the offsets that lead from a mode to the
     * picture. Point modes have tails that fall only as 1 / offset, so padding alone would not contain them.
     */
    private Pattern truncated(Bench bench, Plane plane, double distance) {
        int fineWidth = fineSide(width);
        int fineHeight = fineSide(height);
        Pattern waves = planeWaves(bench, plane, distance, fineWidth, fineHeight);
        Fft fineAcross = new Fft(fineWidth);
        ComplexRows spectrum = fineAcross.newField(fineHeight);
        fill(spectrum, fineWidth, fineHeight, waves);
        fineAcross.inverse(spectrum);
        Fft fineDown = new Fft(fineHeight);
        ComplexRows response = fineDown.newField(width);
        response.setTransposes(cut(spectrum, fineWidth, across, width, columns), width, fineHeight);
        fineDown.inverse(response);
        ComplexRows kept = cut(response, fineHeight, down, height, rows);
        down.forward(kept);
        ComplexRows transfer = across.newField(height);
        transfer.setTransposes(kept, height, width);
        across.forward(transfer);
        double scale = 1 / Math.sqrt((double) fineWidth * fineHeight * width * height);
        return (x, y) -> new Polar(
                scale * Math.hypot(transfer.real()[x][y], transfer.imaginary()[x][y]),
                Math.atan2(transfer.imaginary()[x][y], transfer.real()[x][y]));
    }

    private static int fineSide(int side) {
        int wanted = Math.max(side, Math.min(MAX_FINE_SIDE, Math.max(MIN_FINE_SIDE, FINER * side)));
        return Math.min(Fft.LARGEST_SIZE, 2 * Integer.highestOneBit(wanted - 1));
    }

    /** Takes over the rows of a periodic field for offsets from {@code −before} up to {@code size − before}. */
    private static ComplexRows cut(ComplexRows fine, int fineSize, Fft transform, int size, int before) {
        ComplexRows field = transform.newField(fine.real()[0].length);
        for (int offset = -before; offset < size - before; offset++) {
            field.real()[Math.floorMod(offset, size)] = fine.real()[Math.floorMod(offset, fineSize)];
            field.imaginary()[Math.floorMod(offset, size)] = fine.imaginary()[Math.floorMod(offset, fineSize)];
        }
        return field;
    }

    /** What a distance does to each plane wave of a grid, with the shift that puts the modulator in mid-picture. */
    private Pattern planeWaves(Bench bench, Plane plane, double distance, int gridWidth, int gridHeight) {
        double unit = bench.wavelength() / bench.modulator().pitch();
        double radians = 2 * Math.PI * distance / bench.wavelength();
        double magnitude = 1 / Math.sqrt((double) gridHeight * gridWidth);
        int spare = plane.oversample() - 1;
        return (x, y) -> {
            double sineSquared =
                    Math.pow(unit * frequency(x, gridWidth), 2) + Math.pow(unit * frequency(y, gridHeight), 2);
            double shift = -ramp(x, spare * columns / 2, gridWidth) - ramp(y, spare * rows / 2, gridHeight);
            if (sineSquared > 1) {
                return new Polar(magnitude * Math.exp(-radians * Math.sqrt(sineSquared - 1)), shift - radians);
            }
            // cos θ − 1, in a form that keeps its digits at small angles.
            return new Polar(magnitude, shift - radians * sineSquared / (1 + Math.sqrt(1 - sineSquared)));
        };
    }

    /** Cycles a sample, from −½ to ½. */
    private static double frequency(int index, int size) {
        return (double) (2 * index < size ? index : index - size) / size;
    }

    private static double ramp(int index, int shift, int size) {
        return 2 * Math.PI * ((long) index * shift % size) / size;
    }

    private static void fill(ComplexRows field, int height, int width, Pattern values) {
        for (int row = 0; row < height; row++) {
            for (int column = 0; column < width; column++) {
                Polar polar = values.at(row, column);
                field.real()[row][column] = (float) (polar.magnitude() * Math.cos(polar.phase()));
                field.imaginary()[row][column] = (float) (polar.magnitude() * Math.sin(polar.phase()));
            }
        }
    }

    private ComplexRows tiled(int tileRows, int tileColumns, Pattern values) {
        ComplexRows field = new ComplexRows(tileRows, frames * tileColumns);
        fill(field, tileRows, tileColumns, values);
        for (int row = 0; row < tileRows; row++) {
            for (int frame = 1; frame < frames; frame++) {
                System.arraycopy(field.real()[row], 0, field.real()[row], frame * tileColumns, tileColumns);
                System.arraycopy(field.imaginary()[row], 0, field.imaginary()[row], frame * tileColumns, tileColumns);
            }
        }
        return field;
    }
}
