package org.meshc.compiler.place.graph;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.ZMatrixRMaj;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Role;

/** Small graphs for tests. Lengths are in cells. */
public final class Graphs {
    public static final double WAVELENGTH = 1550e-9;

    private static final Span SPAN = new Span(Source.of(Path.of("test.mesh"), ""), 0, 0);

    private Graphs() {}

    /** A lossless matrix with unequal phases on its elements, so that a transpose shows. */
    public static Mixer mixer(double coupling, double phase) {
        double bar = Math.sqrt(1 - coupling);
        double cross = Math.sqrt(coupling);
        double cosine = Math.cos(phase);
        double sine = Math.sin(phase);
        ZMatrixRMaj matrix =
                new ZMatrixRMaj(2, 2, true, bar, 0, cross * cosine, cross * sine, cross, 0, -bar * cosine, -bar * sine);
        return new Mixer("m", SPAN, matrix, Role.SPLITTER, false);
    }

    public static Joint joint(int from, int to, double length, double phase) {
        return branch(from, to, length, phase, 1);
    }

    public static Joint branch(int from, int to, double length, double phase, double share) {
        Joint.Label label = new Joint.Label("", SPAN, Role.ROUTE, List.of(), Joint.Written.NOTHING);
        return new Joint(from, to, Joint.Keep.LENGTH_AND_PHASE, length, phase, WAVELENGTH, share, label);
    }

    /** With this many outlets on any ports, each a bus of its own. Light comes in by the first. */
    public static MixerGraph graph(List<Mixer> mixers, int outlets, Joint... joints) {
        Stream<Outlet> all = IntStream.range(0, outlets).mapToObj(bus -> new Outlet(Outlet.ANY_PORT, bus, 1, bus == 0));
        return new MixerGraph(mixers, all.toList(), List.of(joints), List.of());
    }

    /** A Mach-Zehnder interferometer with one input and two outputs. Its arms are joints 1 and 2. */
    public static MixerGraph interferometer(double upper, double lower) {
        return graph(
                List.of(mixer(0.3, 0.4), mixer(0.6, 1.1)),
                3,
                joint(8, 0, 1, 0),
                joint(2, 4, upper, 0.7),
                joint(3, 5, lower, 2),
                joint(6, 9, 0, 0),
                joint(7, 10, 5, 0));
    }
}
