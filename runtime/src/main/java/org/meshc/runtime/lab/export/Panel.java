package org.meshc.runtime.lab.export;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.GreyPicture;

/** Paints phases or magnitudes as a modulator's frames. Modes are square blocks, as large as fit, in the middle of the panel. */
public final class Panel {
    private static final int BYTE_LEVELS = 256;

    private final Modulator modulator;
    private final Polarity polarity;
    private final int levels;
    private final int twoPi;
    private final double[] correction;

    /**
     * @param bits of the panel's grey levels
     * @param twoPi the grey levels that span 2π at the bench's wavelength
     * @param correction the grey levels that flatten the panel, with their full range to a turn
     */
    public Panel(Modulator modulator, Polarity polarity, int bits, int twoPi, Optional<Path> correction) {
        this.modulator = modulator;
        this.polarity = polarity;
        this.levels = 1 << bits;
        this.twoPi = twoPi;
        this.correction = correction
                .map(this::readCorrection)
                .orElseGet(() ->
                        new double[modulator.panel().width() * modulator.panel().height()]);
    }

    private double[] readCorrection(Path file) {
        GreyPicture picture = GreyPicture.read(file);
        if (picture.width() != modulator.panel().width()
                || picture.height() != modulator.panel().height()) {
            throw new InputException(
                    InputException.Kind.CANNOT_EXPORT,
                    "this correction has " + picture.size() + ", but the panel has "
                            + modulator.panel().width() + " × "
                            + modulator.panel().height(),
                    file);
        }
        if (!Arrays.stream(picture.levels())
                .allMatch(level -> level >= 0 && level < levels && level == Math.rint(level))) {
            throw new InputException(
                    InputException.Kind.CANNOT_EXPORT,
                    "a correction holds the panel's grey levels, from 0 to " + (levels - 1) + "; this one has others",
                    file);
        }
        if (levels > BYTE_LEVELS
                && Arrays.stream(picture.levels()).allMatch(level -> level < BYTE_LEVELS)
                && Arrays.stream(picture.levels()).anyMatch(level -> level > 0)) {
            throw new InputException(
                    InputException.Kind.CANNOT_EXPORT,
                    "no level of this correction is above 255, so 2π could be 256 levels or the panel's "
                            + levels + "; save it in the panel's levels, with " + levels / 2
                            + " added to each if its range is really that small",
                    file);
        }
        return picture.levels();
    }

    /** Where squares lie on the panel: their side in pixels, and the first column and row that they cover. */
    public record Area(int rows, int columns, int block, int left, int top) {}

    /** The squares are the size of the modulator's modes where they fit, so that a mask can have the modes' pitch. */
    public Area area(int rows, int columns) {
        Modulator.Panel panel = modulator.panel();
        int block = Math.min(modulator.block(), panel.block(rows, columns));
        if (block == 0) {
            throw new InputException(
                    InputException.Kind.CANNOT_EXPORT,
                    "a mask of " + rows + " × " + columns
                            + " is larger than the panel; give the first modulator a larger `panel`");
        }
        return new Area(
                rows, columns, block, (panel.width() - block * columns) / 2, (panel.height() - block * rows) / 2);
    }

    /** Writes a grey PNG whose levels are in proportion to each mode's magnitude. The border is dark. */
    public void writeMagnitudes(double[] magnitudes, Area area, Path file) {
        double[] grey = new double[correction.length];
        paint(grey, area, mode -> Math.rint(magnitudes[mode] * (levels - 1)));
        save(grey, file);
    }

    /** Writes a grey PNG from each mode's delay in [0, 2π). The border shows the correction alone. Levels of more than 8 bits
     * stand unscaled in the low bits of 16, as modulators' drivers take them.
     */
    public void write(double[] phases, Area area, Path file) {
        double[] grey = correction.clone();
        paint(grey, area, mode -> polarity.sign * phases[mode] * levels / Phases.FULL_TURN);
        Arrays.setAll(grey, pixel -> Math.floorMod((int) Math.rint(grey[pixel] * twoPi / levels), twoPi));
        save(grey, file);
    }

    /** Adds each mode's level to its square. */
    private void paint(double[] grey, Area area, IntToDoubleFunction level) {
        int width = modulator.panel().width();
        int block = area.block;
        for (int mode = 0; mode < area.rows * area.columns; mode++) {
            int corner = (area.top + mode / area.columns * block) * width + area.left + mode % area.columns * block;
            double added = level.applyAsDouble(mode);
            for (int pixel = 0; pixel < block * block; pixel++) {
                grey[corner + pixel / block * width + pixel % block] += added;
            }
        }
    }

    private void save(double[] grey, Path file) {
        new GreyPicture(modulator.panel().height(), modulator.panel().width(), grey)
                .write(file, Integer.numberOfTrailingZeros(levels));
    }
}
