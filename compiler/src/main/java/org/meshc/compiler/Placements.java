package org.meshc.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.place.Placement;
import org.meshc.compiler.place.Placer;
import org.meshc.compiler.place.elm.AnnealingCache;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Location;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Circuit;

/** Places each design once, whichever point or program it comes from. Safe for several threads. */
public final class Placements {
    private static final int CAPACITY = 256;

    /** All that a placement depends on. Where a stage stands in the text is no part of it. */
    private record Key(
            Circuit pinned, List<Schematic.Node> nodes, List<Schematic.Link> links, List<UnitaryTarget> unitaries) {}

    /** The spans are those of the nodes and links of the design that was placed, at which its diagnostics point. */
    private record StoredPlacement(Optional<Placement> placement, List<Diagnostic> diagnostics, List<Span> spans) {
        /** The diagnostics at the same stages of an equal design, unless one points elsewhere. */
        Optional<List<Diagnostic>> diagnosticsAt(List<Span> others) {
            List<Diagnostic> moved = new ArrayList<>();
            for (Diagnostic found : diagnostics) {
                int stage = spans.indexOf(found.location().span());
                if (stage < 0 || !found.notes().isEmpty()) {
                    return spans.equals(others) ? Optional.of(diagnostics) : Optional.empty();
                }
                moved.add(new Diagnostic(
                        found.code(), found.message(), Location.of(others.get(stage)), found.help(), List.of()));
            }
            return Optional.of(moved);
        }
    }

    private final LruCache<Key, StoredPlacement> outcomes = new LruCache<>(CAPACITY);
    private final AnnealingCache searches = new AnnealingCache();

    Optional<Placement> place(CircuitDesign design, Memo stored, Log log) {
        Schematic schematic = design.schematic();
        Key problem = new Key(design.pinned(), schematic.nodes(), schematic.links(), design.unitaries());
        List<Span> spans = schematic.spans();
        // A design with nothing to place is not worth storing.
        StoredPlacement outcome = outcomes.find(problem)
                .filter(known -> known.diagnosticsAt(spans).isPresent())
                .orElseGet(() -> recall(problem, design, spans.isEmpty() ? Memo.NONE : stored));
        outcomes.put(problem, outcome);
        outcome.diagnosticsAt(spans).orElseThrow().forEach(log::report);
        return outcome.placement();
    }

    /** A stored placement takes this design's chip, and points at this design's text. */
    private StoredPlacement recall(Key problem, CircuitDesign design, Memo stored) {
        List<Span> spans = design.schematic().spans();
        List<Object> given = new ArrayList<>(List.of(design.pinned().wiring(), spans));
        spans.forEach(span -> given.addAll(List.of(span, Location.of(span))));
        return stored.recall(StoredPlacement.class, problem, given, () -> {
            Log own = new Log();
            return new StoredPlacement(Placer.place(design, searches, own), own.diagnostics(), spans);
        });
    }
}
