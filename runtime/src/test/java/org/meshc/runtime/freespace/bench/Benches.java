package org.meshc.runtime.freespace.bench;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.Lens;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.bench.BenchOptics;
import org.meshc.runtime.math.Seed;

/** Benches and inputs for tests. */
public final class Benches {
    static final double WAVELENGTH = 532e-9;
    static final double POWER = 0.1;
    static final double PITCH = 100e-6;
    static final Lens LENS = new Lens(0.15);
    public static final Seed SEED = Seed.ofRepeat(0, 0);

    private Benches() {}

    /** A modulator with no embedding. */
    static Modulator modulator(int rows, int columns, OptionalInt bits, OptionalDouble waist) {
        return new Modulator(
                rows,
                columns,
                PITCH,
                bits,
                0,
                waist,
                new Modulator.Panel(1280, 1024),
                0,
                Modulator.USUAL_FRAME_RATE,
                Modulator.Modulates.PHASE,
                Modulator.Shape.POINT,
                1);
    }

    static Bench bench(int rows, int columns, Element path, Plane... planes) {
        return new Bench(
                WAVELENGTH,
                POWER,
                modulator(rows, columns, OptionalInt.empty(), OptionalDouble.empty()),
                List.of(path),
                List.of(planes));
    }

    /** A square 8-bit modulator with an embedding, and two 12-bit cameras. */
    public static Bench quantised(int side) {
        Modulator modulator = new Modulator(
                side,
                side,
                PITCH,
                OptionalInt.of(8),
                Math.PI,
                OptionalDouble.empty(),
                new Modulator.Panel(1280, 1024),
                0,
                Modulator.USUAL_FRAME_RATE,
                Modulator.Modulates.PHASE,
                Modulator.Shape.POINT,
                1);
        return new Bench(WAVELENGTH, POWER, modulator, List.of(LENS), List.of(camera(0, 12), camera(0.6 / side, 12)));
    }

    static Plane camera(double defocus, int bits) {
        return new Plane(
                defocus,
                OptionalInt.of(bits),
                1,
                1,
                Plane.USUAL_SATURATION,
                OptionalDouble.empty(),
                0,
                0,
                OptionalInt.empty());
    }

    static Features randomPhases(int rows, int width) {
        return Features.computed(rows, width, (row, into) -> {
            for (int mode = 0; mode < width; mode++) {
                into[mode] = Math.PI * SEED.split(row).uniform(mode);
            }
        });
    }

    /** The watts {@code [plane][pixel]} for one row. */
    static double[][] pictures(Bench bench, Features inputs, int row) {
        return pictures(BenchOptics.of(bench, 1, SEED), inputs, row)[0];
    }

    static double[][][] pictures(BenchOptics optics, Features inputs, int... rows) {
        return new Imager(optics.state()).pictures(optics.cameras(), inputs, RowNoise.byPosition(SEED), rows);
    }

    /** A camera that reads each sample exactly. */
    static Plane ideal(double defocus, int oversample) {
        return new Plane(
                defocus,
                OptionalInt.empty(),
                oversample,
                1,
                Plane.USUAL_SATURATION,
                OptionalDouble.empty(),
                0,
                0,
                OptionalInt.empty());
    }
}
