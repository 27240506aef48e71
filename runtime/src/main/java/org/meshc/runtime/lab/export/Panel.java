package org.meshc.runtime.lab.export;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.GreyPicture;

/** Paints phases as a modulator's frames. Modes are square blocks, as large as fit, in the middle of the panel. */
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
                    "no level of this correction passes 255, so it could have 256 levels to a turn or the panel's "
                            + levels + "; give it the panel's levels, with " + levels / 2
                            + " added to each if it is that flat",
                    file);
        }
        return picture.levels();
    }

    /** The panel's first column that shows a mode. */
    public int left() {
        return (modulator.panel().width() - modulator.block() * modulator.columns()) / 2;
    }

    /** The panel's first row that shows a mode. */
    public int top() {
        return (modulator.panel().height() - modulator.block() * modulator.rows()) / 2;
    }

    /**
     * Writes a grey PNG from each mode's delay in [0, 2π). The border shows the correction alone. Levels of more than 8 bits
     * stand unscaled in the low bits of 16, as modulators' drivers take them.
     */
    public void write(double[] phases, Path file) {
        int width = modulator.panel().width();
        int height = modulator.panel().height();
        int block = modulator.block();
        double[] grey = correction.clone();
        for (int mode = 0; mode < phases.length; mode++) {
            int corner =
                    (top() + mode / modulator.columns() * block) * width + left() + mode % modulator.columns() * block;
            for (int pixel = 0; pixel < block * block; pixel++) {
                grey[corner + pixel / block * width + pixel % block] +=
                        polarity.sign * phases[mode] * levels / Phases.FULL_TURN;
            }
        }
        Arrays.setAll(grey, pixel -> Math.floorMod((int) Math.rint(grey[pixel] * twoPi / levels), twoPi));
        new GreyPicture(height, width, grey).write(file, Integer.numberOfTrailingZeros(levels));
    }
}
