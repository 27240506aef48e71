package org.meshc.runtime.freespace.bench;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.meshc.runtime.modelfile.archive.Archive;

/** A bench in a saved model. Zero stands for a setting that is absent. */
final class BenchArchive {
    /** Beyond any physical value in SI units, and within what single precision holds. */
    private static final double LARGEST = 1e30;

    private BenchArchive() {}

    static void save(BenchOptics optics, Archive archive) {
        Bench bench = optics.bench();
        Modulator modulator = bench.modulator();
        archive.putDoubles("wavelength", bench.wavelength())
                .putDoubles("power", bench.power())
                .putInts("pixels", Arrays.copyOf(optics.pixels(), optics.channels()))
                .putDoubles("embedding", optics.embedding())
                .putDoubles("gains", optics.gains())
                .putDoubles("full_scales", optics.fullScales());
        if (bench.path() instanceof Bench.Lens lens) {
            archive.putDoubles("focal_length", lens.focalLength());
        } else if (bench.path() instanceof Bench.FreeSpace space) {
            archive.putDoubles("distance", space.distance()).putInts("periodic", space.periodic() ? 1 : 0);
        }
        archive.child("modulator")
                .putInts("rows", modulator.rows())
                .putInts("columns", modulator.columns())
                .putDoubles("pitch", modulator.pitch())
                .putInts("bits", modulator.bits().orElse(0))
                .putDoubles("embedding", modulator.embedding())
                .putDoubles("span", modulator.span())
                .putDoubles("frame_rate", modulator.frameRate())
                .putDoubles("waist", modulator.waist().orElse(0))
                .putInts("panel", modulator.panel().width(), modulator.panel().height());
        for (int index = 0; index < bench.planes().size(); index++) {
            Plane plane = bench.planes().get(index);
            archive.child("plane" + index)
                    .putDoubles("defocus", plane.defocus())
                    .putInts("bits", plane.bits().orElse(0))
                    .putInts("oversample", plane.oversample())
                    .putInts("bin", plane.bin())
                    .putDoubles("saturation", plane.saturation())
                    .putDoubles("exposure", plane.exposure().orElse(0))
                    .putDoubles("read_noise", plane.readNoise())
                    .putDoubles("full_well", plane.fullWell());
        }
    }

    /** Format 1 has no full well and no gains, and its free space is periodic. Formats 1 and 2 have no frame rate. */
    static BenchOptics load(Archive archive) {
        double[] fullScales = archive.doubles("full_scales");
        archive.require(
                fullScales.length > 0 && Arrays.stream(fullScales).allMatch(watts -> watts > 0 && watts < LARGEST),
                "full_scales");
        List<Plane> planes = IntStream.range(0, fullScales.length)
                .mapToObj(index -> plane(archive.child("plane" + index)))
                .toList();
        Bench.Path path = archive.has("focal_length")
                ? new Bench.Lens(positive(archive, "focal_length"))
                : new Bench.FreeSpace(
                        archive.within("distance", 1, 0, LARGEST)[0],
                        !archive.has("periodic") || archive.integer("periodic") != 0);
        Modulator modulator = modulator(archive.child("modulator"));
        Bench bench = new Bench(positive(archive, "wavelength"), positive(archive, "power"), modulator, path, planes);
        archive.require(bench.isWithinLimits(), "modulator");
        int[] pixels = archive.indices("pixels", bench.pixels());
        archive.require(pixels.length > 0, "pixels");
        return new BenchOptics(
                bench,
                pixels.length,
                pixels,
                archive.doubles("embedding", modulator.modes()),
                modulator.span() > 0 ? archive.within("gains", modulator.modes(), -LARGEST, LARGEST) : new double[0],
                fullScales);
    }

    private static Modulator modulator(Archive archive) {
        int[] panel = archive.ints("panel", 2);
        archive.require(
                panel[0] >= count(archive, "columns")
                        && panel[1] >= count(archive, "rows")
                        && Math.max(panel[0], panel[1]) <= Modulator.Panel.LARGEST_SIDE,
                "panel");
        return new Modulator(
                count(archive, "rows"),
                count(archive, "columns"),
                positive(archive, "pitch"),
                bits(archive, Modulator.MAX_BITS),
                archive.number("embedding"),
                optional(archive, "waist"),
                new Modulator.Panel(panel[0], panel[1]),
                archive.has("span") ? optional(archive, "span").orElse(0) : 0,
                archive.has("frame_rate") ? positive(archive, "frame_rate") : Modulator.USUAL_FRAME_RATE);
    }

    private static Plane plane(Archive archive) {
        return new Plane(
                archive.number("defocus"),
                bits(archive, Plane.MAX_BITS),
                count(archive, "oversample"),
                count(archive, "bin"),
                archive.within("saturation", 1, 0, 1)[0],
                optional(archive, "exposure"),
                archive.within("read_noise", 1, 0, LARGEST)[0],
                archive.has("full_well") ? optional(archive, "full_well").orElse(0) : 0);
    }

    private static int count(Archive archive, String name) {
        int count = archive.integer(name);
        archive.require(count > 0 && count <= Bench.MAX_SAMPLES_A_SIDE, name);
        return count;
    }

    private static double positive(Archive archive, String name) {
        return archive.within(name, 1, 1 / LARGEST, LARGEST)[0];
    }

    private static OptionalInt bits(Archive archive, int most) {
        int bits = archive.integer("bits");
        archive.require(bits >= 0 && bits <= most, "bits");
        return bits == 0 ? OptionalInt.empty() : OptionalInt.of(bits);
    }

    private static OptionalDouble optional(Archive archive, String name) {
        return archive.number(name) == 0 ? OptionalDouble.empty() : OptionalDouble.of(positive(archive, name));
    }
}
