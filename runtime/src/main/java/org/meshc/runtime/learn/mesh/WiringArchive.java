package org.meshc.runtime.learn.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Mirror;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Port;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.sparams.SampledElement;
import org.meshc.runtime.circuit.sparams.SampledPart;
import org.meshc.runtime.modelfile.archive.Archive;

/** A wiring in a saved model, with the data of its parts from files. Dispersion and part models are saved only where some part has them. */
final class WiringArchive {
    private WiringArchive() {}

    static void save(Wiring wiring, Archive archive) {
        List<Part> parts = wiring.parts();
        List<PartModel> models = parts.stream().map(Part::model).distinct().toList();
        Map<PartModel, Integer> numbers = numbered(models);
        archive.putNames("kinds", parts.stream().map(Part::kind).toList())
                .putTexts("names", parts.stream().map(Part::name).toList())
                .putDoubles("loss_db", parts, part -> part.guide().lossDb())
                .putDoubles("length", parts, part -> part.guide().length())
                .putDoubles("neff", parts, part -> part.guide().index().neff())
                .putDoubles("ng", parts, part -> part.guide().index().ng())
                .putDoubles("coupling", parts, Part::coupling)
                .putInts("mates", mates(wiring));
        if (parts.stream()
                .map(part -> part.guide().index())
                .anyMatch(index -> index.wavelength() != Guide.REFERENCE_WAVELENGTH || index.dispersion() != 0)) {
            archive.putDoubles("index_at", parts, part -> part.guide().index().wavelength())
                    .putDoubles(
                            "dispersion", parts, part -> part.guide().index().dispersion());
        }
        if (!parts.stream().allMatch(part -> plain(part.kind(), part.coupling()).equals(Optional.of(part.model())))) {
            archive.putInts(
                    "model",
                    parts.stream().map(Part::model).mapToInt(numbers::get).toArray());
            IntStream.range(0, models.size())
                    .forEach(number -> save(models.get(number), archive.child("models/" + number)));
        }
    }

    static Wiring load(Archive archive) {
        List<Part.Kind> kinds = archive.constants("kinds", Part.Kind.class);
        int count = kinds.size();
        List<String> names = archive.texts("names");
        archive.require(names.size() == count, "names");
        double[] loss = archive.within("loss_db", count, 0, Archive.MAX_MAGNITUDE);
        double[] length = archive.within("length", count, 0, Archive.MAX_MAGNITUDE);
        List<Index> indices = indices(archive, count);
        List<PartModel> models = models(archive, kinds);
        List<Part> parts = IntStream.range(0, count)
                .mapToObj(i -> new Part(names.get(i), new Guide(loss[i], length[i], indices.get(i)), models.get(i)))
                .toList();
        archive.require(
                parts.stream().mapToLong(part -> part.model().passages().size()).sum() < 1 << 26, "model");
        List<Terminal> slots = slots(parts);
        int[] mates = archive.ints("mates", slots.size());
        List<Terminal> ends = new ArrayList<>();
        for (int slot = 0; slot < mates.length; slot++) {
            int mate = mates[slot];
            archive.require(
                    mate == Wiring.OPEN || (mate >= 0 && mate < mates.length && mate != slot && mates[mate] == slot),
                    "mates");
            if (mate > slot) {
                ends.addAll(List.of(slots.get(slot), slots.get(mate)));
            }
        }
        try {
            return new Wiring(parts, ends);
        } catch (IllegalArgumentException unsound) {
            throw archive.damaged("mates");
        }
    }

    private static List<Index> indices(Archive archive, int count) {
        double[] neff = signed(archive, "neff", count);
        double[] ng = signed(archive, "ng", count);
        boolean stated = archive.has("index_at");
        double[] at = stated ? archive.within("index_at", count, 1e-12, 1e4) : new double[count];
        double[] dispersion = stated ? archive.within("dispersion", count, -1e6, 1e6) : new double[count];
        return IntStream.range(0, count)
                .mapToObj(i -> new Index(neff[i], ng[i], stated ? at[i] : Guide.REFERENCE_WAVELENGTH, dispersion[i]))
                .toList();
    }

    private static List<PartModel> models(Archive archive, List<Part.Kind> kinds) {
        double[] coupling = archive.within("coupling", kinds.size(), 0, 1);
        int[] numbers = archive.has("model") ? archive.ints("model", kinds.size()) : new int[0];
        Map<Integer, PartModel> loaded = new HashMap<>();
        return IntStream.range(0, kinds.size())
                .mapToObj(i -> numbers.length == 0
                        ? plain(kinds.get(i), coupling[i]).orElseThrow(() -> archive.damaged("kinds"))
                        : loaded.computeIfAbsent(
                                numbers[i], number -> load(kinds.get(i), archive.child("models/" + number))))
                .toList();
    }

    /** The model that a kind alone stands for. */
    private static Optional<PartModel> plain(Part.Kind kind, double coupling) {
        return switch (kind) {
            case CELL -> Optional.of(Cell.BALANCED);
            case SHIFTER -> Optional.of(new Shifter());
            case COUPLER -> Optional.of(Coupler.flat(coupling));
            case WAVEGUIDE -> Optional.of(new Waveguide());
            case PORT -> Optional.of(new Port());
            case MULTIPORT -> Optional.empty();
        };
    }

    static void save(PartModel model, Archive archive) {
        if (model instanceof Cell cell) {
            save(cell.first(), archive.child("first"));
            save(cell.second(), archive.child("second"));
        } else if (model instanceof Coupler coupler) {
            archive.putDoubles("coupling", coupler.coupling())
                    .putDoubles("slope", coupler.slope())
                    .putDoubles("at", coupler.wavelength());
        } else if (model instanceof Mirror mirror) {
            archive.putDoubles("reflection", mirror.reflection()).putInts("step", mirror.isStep() ? 1 : 0);
        } else if (model instanceof ElectroOpticModulator modulator) {
            archive.putNames("format", List.of(modulator.format()))
                    .putDoubles("vpi", modulator.vpi())
                    .putDoubles("bias", modulator.bias());
        } else if (model instanceof SampledPart part) {
            archive.putInts("ports", part.terminals())
                    .putDoubles("hertz", part.hertz())
                    .putInts(
                            "elements",
                            part.passages().stream()
                                    .mapToInt(each -> each.to() * part.terminals() + each.from())
                                    .toArray())
                    .putDoubles(
                            "magnitudes",
                            part.elements().stream()
                                    .flatMapToDouble(each -> Arrays.stream(each.magnitudes()))
                                    .toArray())
                    .putDoubles(
                            "phases",
                            part.elements().stream()
                                    .flatMapToDouble(each -> Arrays.stream(each.phases()))
                                    .toArray());
        } else if (!(model instanceof Shifter || model instanceof Waveguide || model instanceof Port)) {
            throw new IllegalArgumentException(
                    "a saved model has no form for a " + model.getClass().getSimpleName());
        }
    }

    private static PartModel load(Part.Kind kind, Archive archive) {
        return switch (kind) {
            case CELL -> new Cell(coupler(archive.child("first")), coupler(archive.child("second")));
            case COUPLER -> coupler(archive);
            case MULTIPORT ->
                archive.has("reflection")
                        ? new Mirror(archive.number("reflection", -1, 1), archive.integer("step") != 0)
                        : archive.has("vpi") ? modulator(archive) : sampled(archive);
            default -> plain(kind, 0).orElseThrow();
        };
    }

    static ElectroOpticModulator modulator(Archive archive) {
        return new ElectroOpticModulator(
                archive.constant("format", ElectroOpticModulator.Format.class),
                archive.number("vpi", 1e-6, 1e6),
                archive.number("bias", -1e6, 1e6));
    }

    private static Coupler coupler(Archive archive) {
        return new Coupler(0.5, archive.number("slope", -1e9, 1e9), archive.number("at", 1e-12, 1e4))
                .with(archive.number("coupling", 0, 1));
    }

    private static SampledPart sampled(Archive archive) {
        int ports = archive.integer("ports", 1, SampledPart.MAX_PORTS);
        double[] hertz = archive.within("hertz", archive.doubles("hertz").length, 0, Archive.MAX_MAGNITUDE);
        archive.require(
                hertz.length > 0 && IntStream.range(1, hertz.length).allMatch(at -> hertz[at] > hertz[at - 1]),
                "hertz");
        int[] places = archive.indices("elements", ports * ports);
        archive.require(
                Arrays.stream(places).distinct().count() == places.length
                        && (long) places.length * hertz.length < 1 << 30,
                "elements");
        double[] magnitudes = archive.within("magnitudes", places.length * hertz.length, 0, Archive.MAX_MAGNITUDE);
        double[] phases = signed(archive, "phases", magnitudes.length);
        return SampledPart.restored(
                ports,
                hertz,
                IntStream.range(0, places.length)
                        .mapToObj(index -> new SampledElement(
                                new PartModel.Passage(places[index] % ports, places[index] / ports),
                                Arrays.copyOfRange(magnitudes, index * hertz.length, (index + 1) * hertz.length),
                                Arrays.copyOfRange(phases, index * hertz.length, (index + 1) * hertz.length),
                                0))
                        .toList());
    }

    private static double[] signed(Archive archive, String name, int count) {
        return archive.within(name, count, -Archive.MAX_MAGNITUDE, Archive.MAX_MAGNITUDE);
    }

    /** Each end of a part has a slot for each of its sides, and at least two. */
    private static List<Terminal> slots(List<Part> parts) {
        List<Terminal> slots = new ArrayList<>();
        for (int part = 0; part < parts.size(); part++) {
            for (int side = 0; side < Math.max(2, parts.get(part).model().inputs()); side++) {
                slots.add(Terminal.in(part, side));
            }
            for (int side = 0; side < Math.max(2, parts.get(part).model().outputs()); side++) {
                slots.add(Terminal.out(part, side));
            }
        }
        return slots;
    }

    /** For each slot, the one that it is joined to. */
    private static int[] mates(Wiring wiring) {
        Map<Terminal, Integer> slots = numbered(slots(wiring.parts()));
        int[] ends = wiring.linkEnds().stream().mapToInt(slots::get).toArray();
        int[] mates = new int[slots.size()];
        Arrays.fill(mates, Wiring.OPEN);
        IntStream.range(0, ends.length).forEach(end -> mates[ends[end]] = ends[end ^ 1]);
        return mates;
    }

    private static <T> Map<T, Integer> numbered(List<T> items) {
        return IntStream.range(0, items.size()).boxed().collect(Collectors.toMap(items::get, index -> index));
    }
}
