package org.meshc.runtime.modelfile;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.FreeSpace;
import org.meshc.runtime.freespace.element.Lens;
import org.meshc.runtime.learn.bench.BenchOptics;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.modelfile.archive.Archive;

/** Brings the archive of an earlier format up to the current one, as it loads. Only the propagation kernels of formats 1 and 2 remain in use after that, as kinds of {@link FreeSpace}. */
final class Migrations {
    private Migrations() {}

    static void upgrade(Archive model, int version) {
        Archive optics = model.child("optics");
        boolean bench = model.text("optics").equals(BenchOptics.KIND);
        if (version < 2) {
            model.putTexts("targets", List.of()).putInts("posteriors", 0);
            if (bench) {
                benchToFormat2(optics);
            } else if (model.text("optics").equals(MeshOptics.KIND)) {
                meshToFormat2(optics);
            }
        }
        if (version < 3 && bench) {
            benchToFormat3(optics);
        }
        if (version < 4 && bench) {
            benchToFormat4(optics);
        }
    }

    /** Format 1 has one frame of amplitude encoders, no intensity noise and no bandwidth. */
    private static void meshToFormat2(Archive mesh) {
        int encoders = mesh.ints("encoders").length;
        int detectors = mesh.ints("detectors/port").length;
        mesh.putDoubles("spans", new double[encoders])
                .putInts("named_features", Collections.nCopies(encoders, Modulation.NEXT_FEATURE))
                .putDoubles("lasers/rin", new double[mesh.ints("lasers/port").length])
                .putDoubles("detectors/bandwidth", new double[detectors])
                .putDoubles(
                        "detectors/efficiency",
                        Collections.nCopies(detectors, Detector.USUAL_EFFICIENCY),
                        Double::doubleValue);
        mesh.child("frames")
                .putInts("count", 1)
                .putInts("width", encoders)
                .putInts("features", IntStream.range(0, encoders).toArray())
                .putDoubles("gains", new double[encoders])
                .putDoubles("theta1")
                .putDoubles("theta2");
    }

    /** Format 1 has no gains and no full well, and its free space is periodic. */
    private static void benchToFormat2(Archive bench) {
        bench.putDoubles("gains").putDoubles("modulator/span", 0).putInts("periodic", 1);
        IntStream.range(0, bench.doubles("full_scales").length)
                .forEach(plane -> bench.putDoubles("plane" + plane + "/full_well", 0));
    }

    /** Format 2 has no frame rate, and a lens or a distance in place of a list of elements. */
    private static void benchToFormat3(Archive bench) {
        boolean lens = bench.has("focal_length");
        Element element = lens
                ? new Lens(bench.number("focal_length"))
                : new FreeSpace(
                        bench.number("distance"),
                        bench.integer("periodic") != 0 ? FreeSpace.PERIODIC : FreeSpace.UNFADED);
        bench.putDoubles("modulator/frame_rate", Modulator.USUAL_FRAME_RATE)
                .putText("elements", element.kind())
                .putDoubles("element0", element.values());
    }

    /** Format 3 has one modulator, of point modes that set phases, one other element, and whole pictures. */
    private static void benchToFormat4(Archive bench) {
        bench.putDoubles(
                        "state0",
                        DoubleStream.concat(
                                        Arrays.stream(bench.doubles("embedding")),
                                        Arrays.stream(bench.doubles("gains")))
                                .toArray())
                .putDoubles("state1");
        bench.child("modulator")
                .putNames("modulates", List.of(Modulator.Modulates.PHASE))
                .putNames("shape", List.of(Modulator.Shape.POINT))
                .putDoubles("scale", 1);
        IntStream.range(0, bench.doubles("full_scales").length)
                .forEach(plane -> bench.putInts("plane" + plane + "/size", 0));
    }
}
