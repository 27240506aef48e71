package org.meshc.compiler.netlist;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.design.ChipOptions;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.design.StatedRequirement;
import org.meshc.compiler.netlist.Face.End;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.FitCode;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Limits;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Unknown;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Formula;

/** What the statements of one chip or circuit have declared and joined so far. */
public final class Netlist {
    /** What is being described. */
    public enum Purpose {
        CHIP,
        PURPOSE_BUILT,
        ON_CHIP
    }

    /** A stage or a part to be placed, with its faces. */
    record Node<T>(T what, String name, Span span, List<Face> inputs, List<Face> outputs) {}

    /** A numbered port, by its inner face. */
    record Port(String name, Span span, Face inner) {}

    /** What a call of a chip gives. */
    public record BuiltChip(Chip chip, ChipOptions options, boolean lacksIndexWavelength) {}

    /** A laser or a detector. */
    record Instrument(End.Instrument what, String name, Span span, Face face) {}

    final ChipOptions options;
    final ChipBuilder hardware = new ChipBuilder();
    final Pins pins = new Pins();
    public final UnknownTable unknowns = new UnknownTable();
    final List<Face> terminals = new ArrayList<>();
    final List<Port> ports = new ArrayList<>();
    final List<Instrument> lasers = new ArrayList<>();
    final List<Instrument> detectors = new ArrayList<>();
    final List<Node<Stage>> stages = new ArrayList<>();

    /** The inputs of the modulators of a circuit on a chip. */
    final List<Located<Face>> modulators = new ArrayList<>();

    /** The parts of a circuit on a chip, which are still to be placed. Their indices follow those of the chip's own. */
    final List<Node<Part>> written = new ArrayList<>();

    /** For each of those, its guide before any length was rounded to whole cells. */
    final List<Guide> unrounded = new ArrayList<>();

    /** The terminals of the chip's cells that the program has named. */
    final Map<Terminal, Face> cellFaces = new HashMap<>();

    final List<UnitaryTarget> unitaries = new ArrayList<>();

    /** Whether it is one of a device's states, which need not all use every declared port. */
    public boolean isState;

    private final Purpose purpose;
    final List<StatedRequirement> requirements = new ArrayList<>();
    private @Nullable Chip chip;
    private Optional<Guide> latticeCell = Optional.empty();
    private long faces;
    private boolean hasBareIndex;

    public Netlist(Purpose purpose, ChipOptions options) {
        this.purpose = purpose;
        this.options = options;
        this.hasBareIndex = options.hasBareIndex();
    }

    /** Whether the chip or a part gives an effective index, and nothing says at which wavelength it holds. */
    boolean lacksIndexWavelength() {
        return hasBareIndex && !options.statesIndexAt();
    }

    /** Puts the circuit on a chip, and gives what the program knows as {@code chip}. */
    public Instance mount(BuiltChip built, Span span) {
        chip = built.chip();
        hasBareIndex |= built.lacksIndexWavelength();
        Wiring wiring = built.chip().wiring();
        Guide cell = Lattice.cellOf(wiring);
        latticeCell = Optional.of(cell);
        List<Face> inner =
                wiring.portNames().stream().map(name -> addPort(name, span)).toList();
        IntFunction<Value> shifter = index -> new Instance("a shifter of the chip", Map.of(), wiring.cells() + index);
        Map<String, Value> members = Map.of(
                "port", ListValue.of(inner),
                "cell", ListValue.computed(wiring.cells(), this::chipCell),
                "cell_length", Unit.MICROMETRE.times(1e6 * cell.length()),
                "cell_delay", Unit.PICOSECOND.times(1e12 * cell.delay()),
                "shifter", ListValue.computed(wiring.shifters(), shifter));
        return new Instance("the chip", members);
    }

    private Instance chipCell(int cell) {
        ListValue inputs = ListValue.computed(2, side -> cellFace(Terminal.in(cell, side)));
        ListValue outputs = ListValue.computed(2, side -> cellFace(Terminal.out(cell, side)));
        return new Instance("a cell of the chip", Map.of(Instance.IN, inputs, Instance.OUT, outputs), cell);
    }

    Face cellFace(Terminal terminal) {
        return cellFaces.computeIfAbsent(terminal, key -> new Face(new End.OfPart(key)));
    }

    /** Declares a port of the chip or circuit itself, and gives its inner face. On a chip, the placer chooses where it is. */
    public Face addPort(String name, Span span) {
        count(2, span);
        Face inner = Face.pair(new End.OfPort(ports.size(), false), new End.OfPort(ports.size(), true));
        ports.add(new Port(name, span, inner));
        return inner;
    }

    /** Declares a port of a component, and gives its inner face. */
    public Face addComponentPort(Span span) {
        count(2, span);
        return Face.pair(new End.Through(), new End.Through());
    }

    public Instance add(Blueprint blueprint, String name, Span span) {
        if (blueprint instanceof Blueprint.OfPart part) {
            return addPart(part, name, span);
        }
        if (purpose == Purpose.CHIP) {
            throw notOnAChip(blueprint, span);
        }
        if (blueprint instanceof Blueprint.OfStage stage) {
            return addStage(stage, name, span);
        }
        if (blueprint instanceof Blueprint.OfLaser laser) {
            End.Instrument end = new End.Instrument(laser.lines(), List.of());
            List<Face> output = bus(1, span, unused -> end);
            lasers.add(new Instrument(end, name, span, output.get(0)));
            return new Instance(laser.describe(), Map.of(Instance.OUT, ListValue.of(output)));
        }
        Blueprint.OfDetectors bank = (Blueprint.OfDetectors) blueprint;
        End.Instrument end = new End.Instrument(List.of(), List.of(bank.each()));
        List<Face> inputs = bus(bank.count(), span, unused -> end);
        for (int index = 0; index < inputs.size(); index++) {
            String own = inputs.size() == 1 ? name : name + "[" + index + "]";
            detectors.add(new Instrument(end, own, span, inputs.get(index)));
        }
        return new Instance(bank.describe(), Map.of(Instance.IN, ListValue.of(inputs)));
    }

    private Instance addPart(Blueprint.OfPart blueprint, String name, Span span) {
        Blueprint.Context context = new Blueprint.Context(options, latticeCell, chip != null);
        Part made = blueprint.standing(name, context);
        if (purpose != Purpose.PURPOSE_BUILT && made.model() instanceof ElectroOpticModulator modulator) {
            return addInFibre(blueprint, new End.InFibre(modulator), span);
        }
        if (purpose == Purpose.ON_CHIP && made.kind() == Part.Kind.MULTIPORT) {
            String message = blueprint.describe()
                    + " cannot be placed on a chip, whose cells can only couple, delay and shift light";
            String help =
                    "write it with couplers, shifters and waveguides, or leave out `on CHIP` to have the circuit purpose-built";
            throw new CompileError(LanguageCode.MISPLACED, span, message, help);
        }
        hasBareIndex |= blueprint.hasBareIndex();
        if (purpose == Purpose.CHIP && made.kind() == Part.Kind.COUPLER) {
            throw notOnAChip(blueprint, span);
        }
        int part = chip != null ? chip.wiring().parts().size() + written.size() : hardware.add(made, span);
        blueprint.drawn().ifPresent(segment -> hardware.sketch.put(part, segment));

        List<Face> inputs = bus(made.model().inputs(), span, side -> new End.OfPart(Terminal.in(part, side)));
        List<Face> outputs = bus(made.model().outputs(), span, side -> new End.OfPart(Terminal.out(part, side)));
        if (chip != null) {
            written.add(new Node<>(made, name, span, inputs, outputs));
            unrounded.add(blueprint
                    .standing(name, new Blueprint.Context(options, latticeCell, false))
                    .guide());
        }
        free(part, blueprint.parameters().apply(context), span);
        blueprint.state().ifPresent(state -> pin(part, state, span));
        List<Face> all = Stream.concat(inputs.stream(), outputs.stream()).toList();
        terminals.addAll(all);
        Map<String, Value> members = new HashMap<>();
        blueprint
                .buses()
                .forEach((bus, indices) -> members.put(
                        bus, ListValue.of(indices.stream().map(all::get).toList())));
        Map<String, Value> ends = Map.of(Instance.IN, ListValue.of(inputs), Instance.OUT, ListValue.of(outputs));
        return new Instance(blueprint.describe(), members.isEmpty() ? ends : members, part);
    }

    private Instance addInFibre(Blueprint blueprint, End.InFibre end, Span span) {
        if (purpose == Purpose.CHIP) {
            throw notOnAChip(blueprint, span);
        }
        count(2, span);
        Face input = Face.pair(end, end);
        modulators.add(new Located<>(input, span));
        return new Instance(
                blueprint.describe(),
                Map.of(Instance.IN, ListValue.of(List.of(input)), Instance.OUT, ListValue.of(List.of(input.outer()))));
    }

    private Instance addStage(Blueprint.OfStage blueprint, String name, Span span) {
        Stage stage = blueprint.stage();
        if (purpose != Purpose.ON_CHIP && (stage instanceof Stage.Route || stage instanceof Stage.Ring)) {
            String message = "`" + blueprint.name() + "` needs a chip to be placed on";
            String help = "write `circuit … on CHIP`, or use waveguide and std.rings";
            throw new CompileError(LanguageCode.MISPLACED, span, message, help);
        }
        List<Face> inputs = new ArrayList<>();
        List<Face> outputs = bus(stage.outputs(), span, index -> new End.OfStage());
        stages.add(new Node<>(stage, name, span, inputs, outputs));
        Instance instance =
                new Instance(blueprint.describe(), new HashMap<>(Map.of(Instance.OUT, ListValue.of(outputs))));
        instance.widen = width -> {
            inputs.addAll(bus(width, span, index -> new End.OfStage()));
            return ListValue.of(inputs);
        };
        if (stage.inputs() != Stage.ANY_WIDTH) {
            instance.offer(stage.inputs());
        }
        return instance;
    }

    private List<Face> bus(int width, Span span, IntFunction<End> end) {
        count(width, span);
        Face[] bus = new Face[width];
        Arrays.setAll(bus, index -> new Face(end.apply(index)));
        return List.of(bus);
    }

    private void count(int more, Span span) {
        faces += more;
        Limits.check((double) faces, 8L * Limits.PARTS, "terminals", span);
    }

    private static CompileError notOnAChip(Blueprint blueprint, Span span) {
        String message =
                "a chip holds cells, shifters, waveguides, mirrors and parts from files, not " + blueprint.describe();
        return new CompileError(LanguageCode.MISPLACED, span, message, "put it in a circuit");
    }

    void pin(int part, CellState state, Span span) {
        if (purpose == Purpose.CHIP) {
            String message = "a chip's cells have no state of their own";
            throw new CompileError(LanguageCode.MISPLACED, span, message, "`set` them in a circuit on this chip");
        }
        pins.put(part, state.standing(), span);
        free(part, state.free(), span);
    }

    private void free(int index, Map<PartModel.Parameter, Formula<Unknown>> parameters, Span span) {
        if (parameters.values().stream().allMatch(Formula::isConstant)) {
            return;
        } else if (purpose == Purpose.CHIP) {
            String help = "give it a value, or write it as a circuit with no `on`";
            throw new CompileError(
                    FitCode.BAD_FIT, span, "a chip is fixed hardware, so its parts cannot be free", help);
        }
        if (chip != null && index >= chip.wiring().parts().size()) {
            unknowns.addPlaced(part(index), parameters, span);
        } else {
            unknowns.add(index, part(index).name(), parameters, span);
        }
    }

    public void require(Requirement requirement, Span span, String context) {
        if (purpose == Purpose.CHIP) {
            throw new CompileError(
                    LanguageCode.MISPLACED,
                    span,
                    "a chip has no light source, so it cannot have a requirement on a figure",
                    "put this in a circuit on the chip");
        }
        requirements.add(new StatedRequirement(requirement, span, context));
    }

    /** The lasers, and then the detectors. */
    List<Instrument> instruments() {
        return Stream.concat(lasers.stream(), detectors.stream()).toList();
    }

    Part part(int index) {
        List<Part> own = chip == null ? hardware.wiring.parts() : chip.wiring().parts();
        return index < own.size()
                ? own.get(index)
                : written.get(index - own.size()).what();
    }

    /** The chip that the circuit is on, if it is on one. */
    Optional<Chip> chip() {
        return Optional.ofNullable(chip);
    }

    /** Whether its parts are still to be placed, so that what is wrong with them may show only after the last statement. */
    public boolean isOnChip() {
        return purpose == Purpose.ON_CHIP;
    }
}
