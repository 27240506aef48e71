package org.meshc.engine.output;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.BenchState;
import org.meshc.runtime.freespace.bench.Imager;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.element.PhaseMask;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.bench.BenchOptics;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;

/** Writes what a bench's cameras record for the rows of {@code --input}. */
public final class PictureFiles {
    private static final int BLOCK_VALUES = 1 << 20;

    private PictureFiles() {}

    /** One file for all planes, or one for each if they differ in size. */
    public static List<String> names(Bench bench) {
        return sameSize(bench)
                ? List.of("readings.npy")
                : IntStream.range(0, bench.planes().size())
                        .mapToObj(plane -> "readings_" + plane + ".npy")
                        .toList();
    }

    private static boolean sameSize(Bench bench) {
        return bench.planes().stream()
                        .map(plane -> List.of(bench.height(plane), bench.width(plane)))
                        .distinct()
                        .count()
                == 1;
    }

    public static void write(Bench bench, Path input, Seed repeat, Path folder) {
        write(bench, read(input, bench.modulator()), repeat, Destination.folder(folder));
    }

    public static void write(Bench bench, Features phases, Seed repeat, Destination destination) {
        int rows = phases.rows();
        BenchOptics optics = BenchOptics.of(bench, 1, repeat)
                .ranged(phases, IntStream.range(0, rows).toArray());
        Imager imager = new Imager(optics.state());
        RowNoise noise =
                bench.equals(bench.noiseless()) ? RowNoise.byPosition(repeat) : RowNoise.ofBatch(repeat, phases);
        Function<int[], double[][][]> recorder = some -> imager.pictures(optics.cameras(), phases, noise, some);
        List<Plane> planes = bench.planes();
        int block = Math.max(1, BLOCK_VALUES / bench.pixels());
        if (sameSize(bench)) {
            int[] shape = {rows, planes.size(), bench.height(planes.get(0)), bench.width(planes.get(0))};
            destination.write(names(bench).get(0), content(shape, recorder, block, plane -> true));
            return;
        }
        IntStream.range(0, planes.size()).forEach(index -> {
            int[] shape = {rows, bench.height(planes.get(index)), bench.width(planes.get(index))};
            destination.write(names(bench).get(index), content(shape, recorder, block, plane -> plane == index));
        });
    }

    private static OutputFile.Content<OutputStream> content(
            int[] shape, Function<int[], double[][][]> recorder, int block, IntPredicate wanted) {
        return bytes -> {
            NpyWriter array = new NpyWriter(bytes, NpyWriter.Type.FLOAT64, shape);
            Parallel.stream(
                    (shape[0] + block - 1) / block,
                    () -> recorder,
                    (shared, index) ->
                            shared.apply(IntStream.range(index * block, Math.min(shape[0], (index + 1) * block))
                                    .toArray()),
                    rows -> {
                        for (double[][] pictures : rows) {
                            for (int plane : IntStream.range(0, pictures.length)
                                    .filter(wanted)
                                    .toArray()) {
                                array.append(pictures[plane]);
                            }
                        }
                    });
        };
    }

    private static Features read(Path file, Modulator modulator) {
        int modes = modulator.modes();
        if (!InputFile.hasEnding(file, List.of(".npy"))) {
            InputRows rows = InputRows.read(file, modes);
            rows.require((real, imaginary) -> imaginary == 0, "is complex, but a modulator takes " + takes(modulator));
            rows.require(
                    (real, imaginary) -> !modulator.setsMagnitudes() || isMagnitude(real),
                    "is not a magnitude from 0 to 1; scale the inputs first");
            return Features.computed(
                    rows.count(), modes, (row, into) -> Arrays.setAll(into, mode -> rows.real()[mode][row]));
        }
        return phases(NpyReader.read(file), file, modulator);
    }

    /** The rows of an array. The file is what messages name. */
    public static Features phases(NpyArray array, Path file, Modulator modulator) {
        int modes = modulator.modes();
        int count = array.real().length / modes;
        List<List<Integer>> shapes = List.of(
                List.of(count, modulator.rows(), modulator.columns()),
                List.of(count, modes),
                List.of(modulator.rows(), modulator.columns()),
                List.of(modes));
        if (count == 0 || !shapes.contains(array.shape())) {
            throw fault(
                    file,
                    "its shape is " + array.describeShape() + ", but this modulator takes (rows, " + modulator.rows()
                            + ", " + modulator.columns() + ") or (rows, " + modes + ")");
        }
        if (array.imaginary() != null && Arrays.stream(array.imaginary()).anyMatch(part -> part != 0)) {
            throw fault(file, "it holds complex numbers, but a modulator takes " + takes(modulator));
        }
        double[] values = array.real();
        for (int index = 0; index < values.length; index++) {
            if (!Double.isFinite(values[index])) {
                throw fault(
                        file,
                        "the value of mode " + index % modes + " in row " + index / modes
                                + " (counted from 0) is not a finite number");
            }
        }
        if (modulator.setsMagnitudes() && !Arrays.stream(array.real()).allMatch(PictureFiles::isMagnitude)) {
            throw fault(file, "this modulator takes " + takes(modulator) + "; scale the inputs first");
        }
        return Features.stored(count, modes, array.real());
    }

    private static InputException fault(Path file, String message) {
        return new InputException(InputException.Kind.BAD_DATA, message, file);
    }

    private static boolean isMagnitude(double value) {
        return value >= -1e-6 && value <= 1 + 1e-6;
    }

    private static String takes(Modulator modulator) {
        return modulator.setsMagnitudes() ? "magnitudes from 0 to 1" : "phases in radians";
    }

    /** Lists a file of phases for each mask of the chain, numbered from 0. The state is asked for only when they are written. */
    public static void listMasks(Bench bench, Supplier<BenchState> state, FileSet files) {
        NavigableMap<Integer, PhaseMask> masks = PhaseMask.among(bench.chain());
        masks.forEach((index, mask) -> files.add(
                "mask_" + masks.headMap(index).size() + ".npy",
                file -> NpyWriter.write(
                        file, NpyWriter.Type.FLOAT64, state.get().phases(index), mask.rows(), mask.columns())));
    }
}
