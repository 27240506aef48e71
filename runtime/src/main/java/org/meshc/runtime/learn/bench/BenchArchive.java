package org.meshc.runtime.learn.bench;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.BenchErrors;
import org.meshc.runtime.freespace.bench.BenchState;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.bench.Sampling;
import org.meshc.runtime.freespace.element.Aperture;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.FreeSpace;
import org.meshc.runtime.freespace.element.Lens;
import org.meshc.runtime.freespace.element.PhaseMask;
import org.meshc.runtime.freespace.element.SamplingFault;
import org.meshc.runtime.freespace.element.Scatterer;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.modelfile.archive.Archive;

/** A bench in a saved model. Zero stands for a setting that is absent. Elements are numbered from the one behind the first modulator. */
public final class BenchArchive {
    private BenchArchive() {}

    static void save(BenchOptics optics, Archive archive) {
        Bench bench = optics.bench();
        List<Element> chain = bench.chain();
        archive.putDoubles("wavelength", bench.wavelength())
                .putDoubles("power", bench.power())
                .putInts("pixels", Arrays.copyOf(optics.pixels(), optics.channels()))
                .putDoubles("full_scales", optics.fullScales())
                .putTexts("elements", chain.stream().skip(1).map(Element::kind).toList());
        for (int index = 0; index < chain.size(); index++) {
            archive.putDoubles("state" + index, optics.state().values().get(index));
            if (index > 0) {
                archive.putDoubles("element" + (index - 1), chain.get(index).values());
            }
        }
        Modulator.among(chain)
                .forEach((index, modulator) -> archive.child(index == 0 ? "modulator" : "modulator" + (index - 1))
                        .putInts("rows", modulator.rows())
                        .putInts("columns", modulator.columns())
                        .putDoubles("pitch", modulator.pitch())
                        .putInts("bits", modulator.bits().orElse(0))
                        .putDoubles("embedding", modulator.embedding())
                        .putDoubles("span", modulator.span())
                        .putDoubles("frame_rate", modulator.frameRate())
                        .putDoubles("waist", modulator.waist().orElse(0))
                        .putInts(
                                "panel",
                                modulator.panel().width(),
                                modulator.panel().height())
                        .putNames("modulates", List.of(modulator.modulates()))
                        .putNames("shape", List.of(modulator.shape()))
                        .putDoubles("scale", modulator.scale()));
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
                    .putDoubles("full_well", plane.fullWell())
                    .putInts("size", plane.size().orElse(0));
        }
    }

    public static BenchOptics load(Archive archive) {
        double[] fullScales = archive.doubles("full_scales");
        archive.require(
                fullScales.length > 0
                        && Arrays.stream(fullScales).allMatch(watts -> watts > 0 && watts < Archive.MAX_MAGNITUDE),
                "full_scales");
        List<Plane> planes = IntStream.range(0, fullScales.length)
                .mapToObj(index -> plane(archive.child("plane" + index)))
                .toList();
        List<String> kinds = archive.texts("elements");
        boolean migrated = kinds.stream().anyMatch(FreeSpace::isMigrated);
        archive.require(kinds.size() < Bench.MAX_ELEMENTS && (kinds.size() == 1 || !migrated), "elements");
        Modulator modulator = modulator(archive.child("modulator"));
        Bench bench = new Bench(
                positive(archive, "wavelength"),
                positive(archive, "power"),
                modulator,
                IntStream.range(0, kinds.size())
                        .mapToObj(index -> element(kinds.get(index), archive, index))
                        .toList(),
                planes);
        archive.require(bench.isWithinLimits(), "modulator");
        Stream<SamplingFault> faults = Stream.concat(
                bench.sampling().screens().stream().map(Sampling::check).flatMap(List::stream),
                planes.stream().flatMap(plane -> bench.sampling().check(plane, 0).stream()));
        archive.require(
                faults.allMatch(fault -> fault.cause() == SamplingFault.Cause.ORDERS_LOST)
                        && Modulator.among(bench.chain()).values().stream()
                                .allMatch(each -> each.modes() == modulator.modes())
                        && (!migrated
                                || planes.stream()
                                        .allMatch(plane -> plane.size().isEmpty())),
                "elements");
        int[] pixels = archive.indices("pixels", bench.pixels());
        archive.require(pixels.length > 0, "pixels");
        List<double[]> values = IntStream.range(0, bench.chain().size())
                .mapToObj(index -> archive.within(
                        "state" + index,
                        bench.chain().get(index).draw(new Seed(0)).length,
                        -Archive.MAX_MAGNITUDE,
                        Archive.MAX_MAGNITUDE))
                .toList();
        return new BenchOptics(new BenchState(bench, values, BenchErrors.NONE), pixels.length, pixels, fullScales);
    }

    private static Element element(String kind, Archive archive, int index) {
        String key = "element" + index;
        return switch (kind) {
            case Modulator.KIND -> modulator(archive.child("modulator" + index));
            case Lens.KIND -> new Lens(archive.number(key, Lens.MIN_FOCAL_LENGTH, Lens.MAX_FOCAL_LENGTH));
            case FreeSpace.KIND, FreeSpace.PERIODIC, FreeSpace.UNFADED ->
                new FreeSpace(archive.number(key, 0, Archive.MAX_MAGNITUDE), kind);
            case Aperture.KIND -> new Aperture(positive(archive, key));
            case Scatterer.KIND -> {
                int[] sides = sides(archive, key, 2);
                yield new Scatterer(sides[0], sides[1]);
            }
            case PhaseMask.KIND -> {
                int[] values = sides(archive, key, 3);
                archive.require(values[2] <= Modulator.MAX_BITS, key);
                yield PhaseMask.of(
                        values[0],
                        values[1],
                        values[2] == 0 ? OptionalInt.empty() : OptionalInt.of(values[2]),
                        PhaseMask.Source.FREE);
            }
            default -> throw archive.damaged("elements");
        };
    }

    /** Whole numbers, of which the first two are rows and columns. */
    private static int[] sides(Archive archive, String key, int count) {
        int[] values = archive.indices(key, Bench.MAX_SAMPLES_A_SIDE + 1);
        archive.require(values.length == count && values[0] > 0 && values[1] > 0, key);
        return values;
    }

    private static Modulator modulator(Archive archive) {
        int[] panel = archive.ints("panel", 2);
        archive.require(
                panel[0] >= count(archive, "columns")
                        && panel[1] >= count(archive, "rows")
                        && Math.max(panel[0], panel[1]) <= Modulator.Panel.MAX_SIDE,
                "panel");
        return new Modulator(
                count(archive, "rows"),
                count(archive, "columns"),
                positive(archive, "pitch"),
                whole(archive, "bits", Modulator.MAX_BITS),
                archive.number("embedding"),
                optional(archive, "waist"),
                new Modulator.Panel(panel[0], panel[1]),
                optional(archive, "span").orElse(0),
                positive(archive, "frame_rate"),
                archive.constant("modulates", Modulator.Modulates.class),
                archive.constant("shape", Modulator.Shape.class),
                positive(archive, "scale"));
    }

    private static Plane plane(Archive archive) {
        return new Plane(
                archive.number("defocus"),
                whole(archive, "bits", Plane.MAX_BITS),
                count(archive, "oversample"),
                count(archive, "bin"),
                archive.number("saturation", 0, 1),
                optional(archive, "exposure"),
                archive.number("read_noise", 0, Archive.MAX_MAGNITUDE),
                optional(archive, "full_well").orElse(0),
                whole(archive, "size", Bench.MAX_SAMPLES_A_SIDE));
    }

    private static int count(Archive archive, String name) {
        return archive.integer(name, 1, Bench.MAX_SAMPLES_A_SIDE);
    }

    private static double positive(Archive archive, String name) {
        return archive.number(name, 1 / Archive.MAX_MAGNITUDE, Archive.MAX_MAGNITUDE);
    }

    private static OptionalInt whole(Archive archive, String name, int max) {
        int value = archive.integer(name, 0, max);
        return value == 0 ? OptionalInt.empty() : OptionalInt.of(value);
    }

    private static OptionalDouble optional(Archive archive, String name) {
        return archive.number(name) == 0 ? OptionalDouble.empty() : OptionalDouble.of(positive(archive, name));
    }
}
