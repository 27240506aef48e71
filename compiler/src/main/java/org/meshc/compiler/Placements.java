package org.meshc.compiler;

import java.util.ArrayList;
import java.util.List;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.place.DevicePlacer;
import org.meshc.compiler.place.Placement;
import org.meshc.compiler.place.elm.AnnealingCache;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Location;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Circuit;

/** Places each device once, whichever point or program it comes from. Safe for several threads. */
public final class Placements {
    private static final int CAPACITY = 256;

    /** All that the placement of a state depends on. Where a stage stands in the text is no part of it. */
    private record StateKey(
            Circuit pinned, List<Schematic.Node> nodes, List<Schematic.Link> links, List<UnitaryTarget> unitaries) {}

    private record Key(List<StateKey> states, List<String> names) {}

    /** The spans are those of the nodes and links of the states that were placed, at which their diagnostics point. */
    private record StoredPlacement(DevicePlacer.PlacedDevice device, List<Span> spans) {
        /** Whether its diagnostics can be moved to the same stages of equal states with these spans. */
        boolean serves(List<Span> others) {
            return spans.equals(others)
                    || device.diagnostics().stream()
                            .flatMap(List::stream)
                            .allMatch(found -> found.notes().isEmpty()
                                    && spans.contains(found.location().span()));
        }

        Diagnostic moved(Diagnostic found, List<Span> others) {
            return spans.equals(others)
                    ? found
                    : new Diagnostic(
                            found.code(),
                            found.message(),
                            Location.of(
                                    others.get(spans.indexOf(found.location().span()))),
                            found.help(),
                            List.of());
        }
    }

    private final LruCache<Key, StoredPlacement> outcomes = new LruCache<>(CAPACITY);
    private final AnnealingCache searches = new AnnealingCache();

    /** A placement for each state, or none at all. Each state has a name for messages, and a log. */
    List<Placement> place(List<CircuitDesign> states, List<String> names, Memo stored, List<Log> logs) {
        Key problem = new Key(
                states.stream()
                        .map(state -> new StateKey(
                                state.pinned(),
                                state.schematic().nodes(),
                                state.schematic().links(),
                                state.unitaries()))
                        .toList(),
                states.size() > 1 ? names : List.of());
        List<Span> spans = states.stream()
                .flatMap(state -> state.schematic().spans().stream())
                .toList();
        // A design with nothing to place is not worth storing.
        StoredPlacement outcome = outcomes.find(problem)
                .filter(known -> known.serves(spans))
                .orElseGet(() -> recall(problem, states, spans, spans.isEmpty() ? Memo.NONE : stored));
        outcomes.put(problem, outcome);
        for (int state = 0; state < states.size(); state++) {
            outcome.device.diagnostics().get(state).stream()
                    .map(found -> outcome.moved(found, spans))
                    .forEach(logs.get(state)::report);
        }
        return outcome.device.placements();
    }

    /** A stored placement takes these states' chip, and points at their text. */
    private StoredPlacement recall(Key problem, List<CircuitDesign> states, List<Span> spans, Memo stored) {
        List<Object> given = new ArrayList<>(List.of(spans));
        states.forEach(state -> given.add(state.pinned().wiring()));
        spans.forEach(span -> given.addAll(List.of(span, Location.of(span))));
        return stored.recall(
                StoredPlacement.class,
                problem,
                given,
                () -> new StoredPlacement(DevicePlacer.place(states, problem.names, searches), spans));
    }
}
