package org.meshc.runtime.learn.bench;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Display;
import org.meshc.runtime.freespace.bench.Element;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.element.ElementKind;
import org.meshc.runtime.modelfile.archive.Archive;

/** A bench in a saved model. Zero stands for a setting that is absent. */
public final class BenchArchive {
    private BenchArchive() {}

    static void save(BenchOptics optics, Archive archive) {
        Bench bench = optics.bench();
        Modulator modulator = bench.modulator();
        archive.putDoubles("wavelength", bench.wavelength())
                .putDoubles("power", bench.power())
                .putInts("pixels", Arrays.copyOf(optics.pixels(), optics.channels()))
                .putDoubles(Display.EMBEDDING, optics.shown().embedding())
                .putDoubles(Display.GAINS, optics.shown().gains())
                .putDoubles("full_scales", optics.fullScales())
                .putTexts(
                        "elements", bench.elements().stream().map(Element::kind).toList());
        for (int index = 0; index < bench.elements().size(); index++) {
            archive.putDoubles("element" + index, bench.elements().get(index).values());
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
        archive.require(kinds.size() == 1, "elements");
        Modulator modulator = modulator(archive.child("modulator"));
        Bench bench = new Bench(
                positive(archive, "wavelength"),
                positive(archive, "power"),
                modulator,
                List.of(element(kinds.get(0), archive, "element0")),
                planes);
        archive.require(bench.isWithinLimits(), "modulator");
        int[] pixels = archive.indices("pixels", bench.pixels());
        archive.require(pixels.length > 0, "pixels");
        Display display = new Display(
                modulator,
                archive.doubles(Display.EMBEDDING, modulator.modes()),
                archive.within(
                        Display.GAINS,
                        modulator.span() > 0 ? modulator.modes() : 0,
                        -Archive.MAX_MAGNITUDE,
                        Archive.MAX_MAGNITUDE));
        return new BenchOptics(bench, display, pixels.length, pixels, fullScales);
    }

    private static Element element(String name, Archive archive, String key) {
        ElementKind kind = ElementKind.named(name).orElseThrow(() -> archive.damaged("elements"));
        double[] values = archive.within(key, kind.arguments().size(), -Archive.MAX_MAGNITUDE, Archive.MAX_MAGNITUDE);
        for (int index = 0; index < values.length; index++) {
            archive.require(kind.arguments().get(index).allows(values[index]), key);
        }
        return kind.factory().apply(values);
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
                bits(archive, Modulator.MAX_BITS),
                archive.number("embedding"),
                optional(archive, "waist"),
                new Modulator.Panel(panel[0], panel[1]),
                optional(archive, "span").orElse(0),
                positive(archive, "frame_rate"));
    }

    private static Plane plane(Archive archive) {
        return new Plane(
                archive.number("defocus"),
                bits(archive, Plane.MAX_BITS),
                count(archive, "oversample"),
                count(archive, "bin"),
                archive.number("saturation", 0, 1),
                optional(archive, "exposure"),
                archive.number("read_noise", 0, Archive.MAX_MAGNITUDE),
                optional(archive, "full_well").orElse(0));
    }

    private static int count(Archive archive, String name) {
        return archive.integer(name, 1, Bench.MAX_SAMPLES_A_SIDE);
    }

    private static double positive(Archive archive, String name) {
        return archive.number(name, 1 / Archive.MAX_MAGNITUDE, Archive.MAX_MAGNITUDE);
    }

    private static OptionalInt bits(Archive archive, int max) {
        int bits = archive.integer("bits", 0, max);
        return bits == 0 ? OptionalInt.empty() : OptionalInt.of(bits);
    }

    private static OptionalDouble optional(Archive archive, String name) {
        return archive.number(name) == 0 ? OptionalDouble.empty() : OptionalDouble.of(positive(archive, name));
    }
}
