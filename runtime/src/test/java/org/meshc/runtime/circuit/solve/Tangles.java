package org.meshc.runtime.circuit.solve;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.model.WiringBuilder;

/** Random circuits: parts of every kind, with all their terminals paired at random, so that loops abound. */
public final class Tangles {
    public static final int PORTS = 6;

    private Tangles() {}

    /** Two lines enter at port 0 and ports 1 to 3 have detectors. The first cells are encoders, then one reference. */
    public static Circuit random(long seed, boolean lossy, int encoders, PartModel... further) {
        Random random = new Random(seed);
        return tangle(
                random,
                encoders + 1 + random.nextInt(8),
                encoders,
                () -> new Guide(lossy ? random.nextDouble() : 0, 1e-4 * random.nextDouble(), Index.of(2.35, 4.18)),
                further);
    }

    /** All parts have one length, and each loses between half of this and all of it. */
    public static Circuit ofEqualDelays(long seed, int cells, double lossDb, PartModel... further) {
        Random random = new Random(seed);
        return tangle(
                random,
                cells,
                0,
                () -> new Guide(lossDb * random.nextDouble(0.5, 1), 1e-4, Index.of(2.35, 4.18)),
                further);
    }

    private static Circuit tangle(
            Random random, int cells, int encoders, Supplier<Guide> guides, PartModel... further) {
        WiringBuilder builder = new WiringBuilder();
        List<Terminal> terminals = new ArrayList<>();
        for (int index = 0; index < cells + 4; index++) {
            int kind = index < cells ? -1 : random.nextInt(3);
            Guide guide = guides.get();
            PartModel model = kind < 0
                    ? Cell.BALANCED
                    : kind == 0 ? new Shifter() : kind == 1 ? Coupler.flat(random.nextDouble()) : new Waveguide();
            add(builder, terminals, new Part("part" + index, guide, model));
        }
        for (PartModel model : further) {
            add(builder, terminals, new Part("further", guides.get(), model));
        }
        for (int port = 0; port < PORTS; port++) {
            terminals.add(Terminal.in(builder.add(Part.port("port" + port)), 0));
        }
        Collections.shuffle(terminals, random);
        for (int index = 0; index + 1 < terminals.size(); index += 2) {
            builder.link(terminals.get(index), terminals.get(index + 1));
        }
        Wiring wiring = builder.build();
        return new Circuit(layout(wiring, encoders), settings(wiring, random, encoders + 1));
    }

    private static void add(WiringBuilder builder, List<Terminal> terminals, Part part) {
        int index = builder.add(part);
        for (int side = 0; side < part.model().outputs(); side++) {
            if (side < part.model().inputs()) {
                terminals.add(Terminal.in(index, side));
            }
            terminals.add(Terminal.out(index, side));
        }
    }

    private static Layout layout(Wiring wiring, int encoders) {
        return new Layout(
                new Chip("tangle", wiring, Set.of(), Set.of(), 3, Map.of()),
                IntStream.range(0, wiring.cells())
                        .mapToObj(
                                cell -> cell < encoders ? Role.ENCODER : cell == encoders ? Role.REFERENCE : Role.FIXED)
                        .toList(),
                IntStream.range(0, encoders).boxed().toList(),
                Map.of(),
                List.of(encoders),
                List.of(new Laser(0, 1550e-9, 1e-3, 0), new Laser(0, 1551e-9, 2e-3, 0)),
                IntStream.rangeClosed(1, 3)
                        .mapToObj(port -> new Detector(port, 1e-7, true, 0, port == 3, 0, Detector.USUAL_EFFICIENCY))
                        .toList());
    }

    private static Settings settings(Wiring wiring, Random random, int arms) {
        Settings settings = Settings.atRest(wiring);
        for (int part = arms; part < wiring.tunableParts(); part++) {
            Phases any = new Phases(7 * random.nextDouble(), 7 * random.nextDouble());
            settings.set(part, List.of(any, any, Phases.BAR, Phases.CROSS).get(random.nextInt(4)));
        }
        return settings;
    }
}
