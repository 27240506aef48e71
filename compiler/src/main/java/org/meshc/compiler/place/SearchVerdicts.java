package org.meshc.compiler.place;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.assign.PlacementSearch;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.text.Wording;

/** The errors and warnings for what a search has made of some subcircuits. They point at the last of them. */
record SearchVerdicts(Floorplan floorplan, List<Subcircuit> subcircuits, CapacityChecks checks) {
    /** A route that misses its length by more than this many cells gets a warning. */
    private static final double MAX_CELLS_OFF = 2;

    /** How far a resonance may magnify the rounding of a phase. */
    private static final double MAX_MAGNIFICATION = 1_000;

    private Span span() {
        return subcircuits.get(subcircuits.size() - 1).span();
    }

    /** Warns of a route that is far from its length. A ring of another size is an error. */
    void checkExtent(Extent extent, Embedding embedding, Log log) {
        double made = embedding.size(extent, floorplan.lattice());
        IntStream parts = extent.joints().stream().flatMapToInt(embedding::parts);
        long cells = parts.filter(part -> part < floorplan.lattice().cells()).count();
        if (extent.isRing() && extent.target() != 0 && extent.target() != made) {
            String message = "no ring of " + CapacityChecks.cells(extent.target()) + " was found beside this route";
            throw PlacementCode.NO_RING.error(extent.span(), message, "the nearest possible size is cells = " + cells);
        }
        if (!extent.isRing()
                && Math.abs(made - extent.target()) > (MAX_CELLS_OFF + 1e-9) * made / (double) Math.max(1, cells)) {
            DoubleFunction<String> text = extent.measure() == Extent.Measure.DELAY
                    ? seconds -> String.format(Locale.ROOT, "%.1f ps", 1e12 * seconds)
                    : metres -> String.format(Locale.ROOT, "%.3f mm", 1e3 * metres);
            String message = "the nearest route found to " + text.apply(extent.target()) + " has " + text.apply(made)
                    + ", in " + Wording.count(cells, "cell");
            String help = made > extent.target() ? "choose ports that are closer together" : "use a larger chip";
            log.report(PlacementCode.ROUTE_LENGTH_MISSED.at(extent.span(), message, help));
        }
    }

    /** Why a search found nothing, from the attempt that got furthest. */
    CompileError failure(PlacementSearch.SearchResult result) {
        Embedding furthest = result.furthest();
        MixerGraph graph = furthest.graph();
        long routed =
                Arrays.stream(furthest.walks()).filter(walk -> walk.length > 0).count();
        boolean isCertain = result.isExhaustive();
        String verdict = isCertain ? "this cannot be placed: " : "the search stopped: ";
        List<Located<Stage>> stages =
                subcircuits.get(0).asChain().map(Chain::stages).orElse(List.of());
        if (subcircuits.size() == 1
                && stages.size() == 1
                && stages.get(0).value() instanceof Stage.Splitter splitter
                && routed < graph.joints.size()) {
            String reason = "the best attempt splits the light only " + Wording.count(routed, "way") + ", not "
                    + splitter.outputs();
            String help = "use fewer outputs, other ports or a larger chip";
            return PlacementCode.NO_ROUTE.error(span(), verdict + reason, help);
        }
        long placed = IntStream.range(0, graph.mixers.size())
                .filter(mixer -> furthest.cell(mixer) >= 0)
                .count();
        String mixers =
                graph.mixers.isEmpty() ? "" : placed + " of " + Wording.count(graph.mixers.size(), "coupler") + " and ";
        String reason = routed == graph.joints.size()
                ? "not enough heaters. In every placement tried, a cycle or a free shifter had no cell to set its phase"
                : (isCertain ? "not enough room" : "it reached its step limit") + ". The best attempt placed " + mixers
                        + routed + " of " + Wording.count(graph.joints.size(), "connection");
        PlacementCode code = isCertain ? PlacementCode.DOES_NOT_FIT : PlacementCode.SEARCH_GAVE_UP;
        String help = (isCertain ? "" : "a placement may still exist; ") + CapacityChecks.MORE_ROOM;
        Diagnostic error = code.at(span(), verdict + reason, help);
        Span stuck = result.stuckAt() < 0
                ? span()
                : graph.joint(result.stuckAt()).label().span();
        boolean isElsewhere = !stuck.equals(span()) && !stuck.source().isLibrary();
        return new CompileError(isElsewhere ? error.withNote(stuck, "no path was found for this connection") : error);
    }

    /** Why a placement's response has this error. Unless a leak or rounding explains it, it is a bug in the placer. */
    RuntimeException mismatch(Embedding embedding, double error) {
        MixerGraph graph = embedding.graph();
        if (graph.allJoints().anyMatch(joint -> embedding.leakDb(joint, floorplan) > 0)) {
            String message =
                    "this path crosses a cell that is set to split, and the light split off there recombines with it";
            String help = "connect it to that cell's terminals, as in chip.cell[0].in[0], or use other ports";
            return PlacementCode.NO_ROUTE.error(span(), message, help);
        }
        Stream<Guide> guides = graph.allJoints().flatMap(embedding::parts).mapToObj(floorplan.lattice()::guide);
        double phase = guides.mapToDouble(guide -> guide.phase(graph.joint(0).wavelength()))
                .sum();
        String reason = "its paths are so many wavelengths long that their phases are lost in rounding error";
        return error < MAX_MAGNIFICATION * Math.ulp(phase)
                ? checks.cannotFit(reason, "check the unit of the chip's lengths")
                : new IllegalStateException("the placed circuit differs from the written one by " + error);
    }
}
