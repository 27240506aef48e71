package org.meshc.compiler.place;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.assign.Cycles;
import org.meshc.compiler.place.assign.Fabric;
import org.meshc.compiler.place.assign.PortParity;
import org.meshc.compiler.place.assign.Search;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.LightPath;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.text.Wording;

/** What counting can refuse before a search, and the words for why a netlist does not fit. */
final class Refusals {
    /** A route that misses its length by more than this many cells gets a warning. */
    private static final double CELLS_OFF = 2;

    private static final String MORE_ROOM = "use a larger chip, or name and set less of this one";

    /** How far a resonance may magnify the rounding of a phase. */
    private static final double ROUNDINGS = 1_000;

    private final Site site;
    private final Lattice lattice;
    private final Fabric fabric;
    private final List<Subcircuit> subcircuits;

    Refusals(Site site, Fabric fabric, List<Subcircuit> subcircuits) {
        this.site = site;
        this.lattice = site.floorplan.lattice();
        this.fabric = fabric;
        this.subcircuits = subcircuits;
    }

    private CompileError cannotFit(Span span, String reason, String help) {
        return new CompileError(PlacementCode.DOES_NOT_FIT, span, "this cannot fit: " + reason, help);
    }

    private Span span() {
        return subcircuits.get(subcircuits.size() - 1).span();
    }

    void requirePorts() {
        long needed = subcircuits.stream()
                .flatMap(each -> each.nodes(Schematic.OpenPort.class))
                .count();
        if (needed > fabric.sparePorts()) {
            throw cannotFit(
                    span(),
                    "the ports run out. It needs " + needed + ", and the chip has " + fabric.sparePorts() + " to spare",
                    MORE_ROOM);
        }
    }

    void requireAtMost(MixerGraph graph, int mixers) {
        if (graph.mixers().size() > mixers) {
            throw new CompileError(
                    PlacementCode.DOES_NOT_FIT,
                    span(),
                    "the placer takes at most " + Wording.count(mixers, "coupler") + ", not "
                            + graph.mixers().size(),
                    "set some of the cells by hand, or use a Clements mesh for a large unitary");
        }
    }

    void requireCells(MixerGraph graph) {
        int forks = IntStream.range(0, graph.ends())
                .map(end -> Math.max(0, graph.jointsAt(end).length - 1))
                .sum();
        if (graph.mixers().size() + forks > fabric.openCells()) {
            throw cannotFit(
                    span(),
                    "the cells run out. Its couplers alone need "
                            + (graph.mixers().size() + forks) + ", and the chip has " + fabric.openCells()
                            + " to spare",
                    MORE_ROOM);
        }
    }

    /** The rings of {@code ring} stages, whose sizes are counts of cells. */
    void requireRings(MixerGraph graph) {
        for (Extent ring : graph.extents()) {
            if (ring.measure() == Extent.Measure.CELLS
                    && fabric.ringCapacity() == 0
                    && lattice.cell().length() > 0) {
                throw noRoomForRings(ring.span(), 1);
            }
            if (ring.measure() == Extent.Measure.CELLS
                    && ring.target() > 0
                    && fabric.countsCells()
                    && !fabric.mayHaveRing(ring.target())) {
                throw new CompileError(
                        PlacementCode.NO_RING,
                        ring.span(),
                        "this chip has no ring of " + cells(ring.target()),
                        nearest(
                                Cycles.nearestRings(fabric, ring.target()),
                                ring.target(),
                                fabric.ringCapacity(),
                                size -> "cells = " + number(size)));
            }
        }
    }

    private static CompileError noRoomForRings(Span span, int rings) {
        return new CompileError(
                PlacementCode.NO_RING,
                span,
                "no room was found for " + Wording.count(rings, "ring") + " beside this route",
                rings > 1
                        ? "use fewer rings, or a larger chip"
                        : "use a chip with closed tracks to spare, such as a hexagonal one");
    }

    Cycles.Rounded rounded(MixerGraph graph) {
        Cycles.Result result = Cycles.round(graph, fabric);
        if (result instanceof Cycles.Missing missing) {
            throw new CompileError(
                    PlacementCode.NO_SUCH_LENGTH,
                    graph.joint(missing.joint()).label().span(),
                    (missing.isRing()
                                    ? "this chip has no ring of "
                                    : "this chip has no two ways whose lengths differ by ")
                            + cells(missing.length()) + " (" + extent(missing.length()) + ")",
                    nearest(
                            missing.nearest(),
                            missing.length(),
                            missing.capacity(),
                            size -> cells(size) + " (" + extent(size) + ")"));
        }
        if (result instanceof Cycles.TooLong tooLong) {
            throw cannotFit(
                    span(),
                    "the waveguides run out. Its rings and imbalances take " + cells(tooLong.length())
                            + ", and the chip has room for " + number(tooLong.capacity()),
                    MORE_ROOM);
        }
        return (Cycles.Rounded) result;
    }

    private static String nearest(List<Double> offered, double wanted, double capacity, DoubleFunction<String> words) {
        if (offered.isEmpty()) {
            return "use a chip with closed tracks to spare, such as a hexagonal one";
        }
        if (wanted > capacity) {
            return "all the waveguides that it could use come to " + cells(capacity) + "; use a larger chip";
        }
        return (offered.size() > 1 ? "the nearest that exist are " : "the nearest that exists is ")
                + offered.stream().map(words::apply).collect(Collectors.joining(" and "));
    }

    private String extent(double cells) {
        return String.format(
                Locale.ROOT,
                "%s mm, %s ps",
                number(1e3 * cells * fabric.cell().length()),
                number(1e12 * cells * fabric.cell().delay()));
    }

    static String cells(double count) {
        return number(count) + (number(count).equals("1") ? " cell" : " cells");
    }

    private static String number(double value) {
        BigDecimal rounded = new BigDecimal(Math.min(value, Double.MAX_VALUE), new MathContext(4)).stripTrailingZeros();
        return value < 1e9 ? rounded.toPlainString() : rounded.toString();
    }

    /** A warning for a route that is far from its length. A ring of another size is an error. */
    Optional<Diagnostic> judge(Extent extent, Embedding embedding) {
        double made = embedding.size(extent, lattice);
        long cells = extent.joints().stream()
                .flatMapToInt(embedding::parts)
                .filter(part -> part < lattice.cells())
                .count();
        if (extent.measure() == Extent.Measure.CELLS && extent.target() != 0 && extent.target() != made) {
            throw new CompileError(
                    PlacementCode.NO_RING,
                    extent.span(),
                    "no ring of " + cells(extent.target()) + " was found beside this route",
                    "the nearest that fits is cells = " + cells);
        }
        if (extent.measure() == Extent.Measure.CELLS
                || Math.abs(made - extent.target()) <= (CELLS_OFF + 1e-9) * made / (double) Math.max(1, cells)) {
            return Optional.empty();
        }
        boolean delay = extent.measure() == Extent.Measure.DELAY;
        String format = delay ? "%.1f ps" : "%.3f mm";
        double scale = delay ? 1e12 : 1e3;
        String message = String.format(
                Locale.ROOT,
                "the nearest route found to " + format + " has " + format,
                scale * extent.target(),
                scale * made);
        return Optional.of(PlacementCode.ROUTE_LENGTH_MISSED
                .at(extent.span(), message + ", in " + Wording.count(cells, "cell"))
                .withHelp(made > extent.target() ? "choose ports that are closer together" : "use a larger chip"));
    }

    /** Takes the test of a placement's phases, by which to search for other ports. */
    void requireParity(Lowering.Lowered lowered, MixerGraph graph, Predicate<Embedding> canTrim) {
        PortParity.find(graph, fabric).ifPresent(conflict -> {
            requireReachable(lowered, graph);
            Span span = spanOfOutlet(lowered, graph, conflict.odd().get(0).sink());
            throw new ParityRefusal(lattice, fabric, graph, conflict).explain(span, canTrim);
        });
    }

    private void requireReachable(Lowering.Lowered lowered, MixerGraph graph) {
        for (LightPath path : LightPath.all(graph)) {
            Span span = spanOfOutlet(lowered, graph, path.source());
            RouteChains.unreachable(site, span, port(graph, path.source()), port(graph, path.sink()))
                    .ifPresent(error -> {
                        throw error;
                    });
        }
    }

    private static Span spanOfOutlet(Lowering.Lowered lowered, MixerGraph graph, int end) {
        return lowered.owners().get(end - graph.firstOutlet()).span();
    }

    /** Why a search found nothing, from the attempt that got furthest. */
    CompileError explain(Lowering.Lowered lowered, Search.Outcome outcome) {
        Embedding furthest = outcome.furthest();
        MixerGraph graph = furthest.graph();
        requireReachable(lowered, graph);
        List<Integer> unrouted = IntStream.range(0, graph.joints().size())
                .filter(joint -> furthest.walks()[joint].length == 0)
                .boxed()
                .toList();
        Optional<Stage> alone = subcircuits.size() == 1
                ? subcircuits
                        .get(0)
                        .asChain()
                        .map(Chain::stages)
                        .filter(stages -> stages.size() == 1)
                        .map(stages -> stages.get(0).value())
                : Optional.empty();
        int ways = graph.joints().size() - unrouted.size();
        String verdict = outcome.isExhaustive() ? "this cannot fit: " : "the search gave up: ";
        if (alone.orElse(null) instanceof Stage.Splitter splitter && !unrouted.isEmpty()) {
            return new CompileError(
                    PlacementCode.NO_ROUTE,
                    span(),
                    verdict + "the best attempt splits the light only " + Wording.count(ways, "way") + ", not "
                            + splitter.outputs(),
                    "use fewer outputs, other ports or a larger chip");
        }
        long placed = IntStream.range(0, graph.mixers().size())
                .filter(mixer -> furthest.cell(mixer) >= 0)
                .count();
        String reason = unrouted.isEmpty()
                ? "the heaters run out. Wherever it was laid, some cycle or free shifter had no cell to set its phase with"
                : (outcome.isExhaustive() ? "the room runs out" : "it reached its limit of steps")
                        + ". The best attempt laid "
                        + (graph.mixers().isEmpty()
                                ? ""
                                : placed + " of " + Wording.count(graph.mixers().size(), "coupler") + " and ")
                        + ways + " of " + Wording.count(graph.joints().size(), "joint");
        Diagnostic refusal = (outcome.isExhaustive() ? PlacementCode.DOES_NOT_FIT : PlacementCode.SEARCH_GAVE_UP)
                .at(span(), verdict + reason)
                .withHelp(outcome.isExhaustive() ? MORE_ROOM : "a tight fit may exist; " + MORE_ROOM);
        return new CompileError(outcome.stuckAt().stream()
                .mapToObj(joint -> graph.joint(joint).label().span())
                .filter(span -> !span.equals(span()) && !span.source().isLibrary())
                .findFirst()
                .map(span -> refusal.withNote(span, "it found no way for this"))
                .orElse(refusal));
    }

    private OptionalInt port(MixerGraph graph, int end) {
        int slot = graph.outlet(end).slot();
        return slot >= 0 && lattice.portAt(slot) >= 0 ? OptionalInt.of(lattice.portAt(slot)) : OptionalInt.empty();
    }

    /** For a placement whose response is wrong, where the rounding of its parts' phases is enough to explain that. */
    void requireResolvedPhases(Embedding embedding, double wavelength, double error) {
        double phase = IntStream.range(0, embedding.walks().length)
                .flatMap(embedding::parts)
                .mapToDouble(part -> lattice.part(part).guide().phase(wavelength))
                .sum();
        if (error < ROUNDINGS * Math.ulp(phase)) {
            throw cannotFit(
                    span(),
                    "its paths are so many wavelengths long that their phases are lost in rounding",
                    "check the unit of the chip's lengths");
        }
    }

    /** For a placement whose response is wrong. That is no fault of the search if light leaks from it and comes back. */
    void requireNoLeak(Embedding embedding) {
        if (IntStream.range(0, embedding.walks().length)
                .anyMatch(joint -> embedding.leakDb(joint, site.floorplan) > 0)) {
            throw new CompileError(
                    PlacementCode.NO_ROUTE,
                    span(),
                    "this passes a cell that is set to split, and the light that it loses there meets it again",
                    "join it to that cell's terminals, as in chip.cell[0].in[0], or use other ports");
        }
    }
}
