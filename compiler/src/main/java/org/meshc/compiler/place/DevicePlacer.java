package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.place.elm.AnnealingCache;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.SearchHints;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Settings;

/** Places all the states of a device on one set of ports. A plain circuit is a device with one state. */
public final class DevicePlacer {
    /**
     * What came of it.
     *
     * @param placements one for each state, or none at all
     * @param diagnostics each state's
     */
    public record PlacedDevice(List<Placement> placements, List<List<Diagnostic>> diagnostics) {}

    /** The share of the usual steps with which a set of ports is judged. */
    private static final SearchHints TRIAL = new SearchHints(0.02, Optional.empty());

    /** Of this many states, the ports that each would have alone are where the search starts. */
    private static final int STARTS = 4;

    private final List<DeviceState> states;
    private final List<String> names;
    private final AnnealingCache searches;
    private final Set<Integer> namedPorts;
    private final Set<List<Object>> sharedNetlists;
    private final Set<String> openPorts = new LinkedHashSet<>();

    private DevicePlacer(List<CircuitDesign> designs, List<String> names, AnnealingCache searches) {
        this.names = names;
        this.searches = searches;
        states = designs.stream().map(DeviceState::new).toList();
        namedPorts =
                states.stream().flatMap(state -> state.namedPorts().boxed()).collect(Collectors.toSet());
        sharedNetlists = new HashSet<>(states.get(0).netlists());
        states.forEach(state -> sharedNetlists.retainAll(state.netlists()));
        states.forEach(state -> openPorts.addAll(state.openPorts.keySet()));
    }

    /** Takes states on one chip, and what messages call them. */
    public static PlacedDevice place(List<CircuitDesign> states, List<String> names, AnnealingCache searches) {
        return states.size() == 1
                ? gathered(List.of(new DeviceState(states.get(0)).place(Map.of(), OtherStates.none(), searches)))
                : new DevicePlacer(states, names, searches).place();
    }

    private static PlacedDevice gathered(List<DeviceState.Outcome> outcomes) {
        List<Placement> placements = outcomes.stream()
                .flatMap(outcome -> outcome.placement().stream())
                .toList();
        return new PlacedDevice(
                placements.size() < outcomes.size() ? List.of() : placements,
                outcomes.stream().map(DeviceState.Outcome::diagnostics).toList());
    }

    private PlacedDevice place() {
        List<DeviceState.Outcome> alone = placeAll(Map.of());
        if (fitsAll(alone) && !agree(alone)) {
            Map<String, Integer> ports = choosePorts(alone);
            List<DeviceState.Outcome> together = placeAll(ports);
            return fitsAll(together) ? held(together, Placement::withoutProof) : refusal(together, false);
        }
        return fitsAll(alone) ? held(alone, UnaryOperator.identity()) : refusal(alone, true);
    }

    private static boolean fitsAll(List<DeviceState.Outcome> outcomes) {
        return outcomes.stream().allMatch(outcome -> outcome.placement().isPresent());
    }

    /** Whether the states chose the same ports on their own. */
    private boolean agree(List<DeviceState.Outcome> alone) {
        return IntStream.range(0, states.size())
                        .mapToObj(state -> states.get(state)
                                .portsIn(
                                        alone.get(state).placement().orElseThrow(),
                                        states.get(state).openPorts.keySet()))
                        .distinct()
                        .count()
                == 1;
    }

    private Map<String, Integer> choosePorts(List<DeviceState.Outcome> alone) {
        Chip chip = states.get(0).design.pinned().layout().chip();
        List<Integer> usable = Floorplan.of(chip).sparePorts().stream()
                .filter(port -> !namedPorts.contains(port))
                .toList();
        if (usable.size() < openPorts.size()) {
            String message = "this cannot be placed: not enough ports. Its states need " + openPorts.size()
                    + ", but the chip has " + usable.size() + " available";
            throw PlacementCode.DOES_NOT_FIT.error(states.get(0).design.span(), message, CapacityChecks.MORE_ROOM);
        }
        List<Map<String, Integer>> starts = IntStream.range(0, states.size())
                .boxed()
                .sorted(Comparator.comparingDouble(state -> -alone.get(state).lossDb()))
                .limit(STARTS)
                .map(state -> completed(
                        states.get(state)
                                .portsIn(alone.get(state).placement().orElseThrow(), states.get(state).joinedPorts),
                        usable))
                .toList();
        double floorDb =
                alone.stream().mapToDouble(DeviceState.Outcome::lossDb).max().orElseThrow();
        return new PortSearch(
                        states, usable, floorDb, (state, ports, embeddings) -> place(state, ports, embeddings, TRIAL))
                .from(starts);
    }

    /** Adds the ports that only other states use, where those states would put them, and then spare ones. */
    private Map<String, Integer> completed(Map<String, Integer> ports, List<Integer> usable) {
        for (int index = 0; index < states.size(); index++) {
            DeviceState state = states.get(index);
            if (!ports.keySet().containsAll(state.joinedPorts)) {
                place(index, ports, new Embeddings(), TRIAL)
                        .placement()
                        .ifPresent(placement -> ports.putAll(state.portsIn(placement, state.joinedPorts)));
            }
        }
        Iterator<Integer> spare = usable.stream()
                .filter(port -> !ports.containsValue(port))
                .toList()
                .iterator();
        openPorts.forEach(name -> ports.computeIfAbsent(name, unused -> spare.next()));
        return ports;
    }

    /** In their order, each as near to the one before as its routes allow. */
    private List<DeviceState.Outcome> placeAll(Map<String, Integer> ports) {
        List<DeviceState.Outcome> outcomes = new ArrayList<>();
        Embeddings embeddings = new Embeddings();
        Optional<Settings> previous = Optional.empty();
        for (int state = 0; state < states.size(); state++) {
            DeviceState.Outcome outcome = place(state, ports, embeddings, new SearchHints(1, previous));
            outcomes.add(outcome);
            if (outcome.placement().isEmpty()) {
                break;
            }
            previous = Optional.of(HeldCells.after(previous, outcome.placement().get()));
        }
        return outcomes;
    }

    /** The netlists that all states share go first, and so keep their cells, unless the rest then finds no room. */
    private DeviceState.Outcome place(int index, Map<String, Integer> ports, Embeddings embeddings, SearchHints hints) {
        Set<Integer> reserved = new HashSet<>(namedPorts);
        reserved.addAll(ports.values());
        DeviceState state = states.get(index);
        DeviceState.Outcome kept =
                state.place(ports, new OtherStates(reserved, sharedNetlists, embeddings, hints), searches);
        return kept.placement().isPresent() || sharedNetlists.isEmpty() || hints.isTrial()
                ? kept
                : state.place(ports, new OtherStates(reserved, Set.of(), embeddings, hints), searches);
    }

    private static PlacedDevice held(List<DeviceState.Outcome> outcomes, UnaryOperator<Placement> finish) {
        PlacedDevice placed = gathered(outcomes);
        return new PlacedDevice(
                HeldCells.of(placed.placements).stream().map(finish).toList(), placed.diagnostics);
    }

    /** The last outcome is that of the state which failed. Every state gets its error, since none is placed without it. */
    private PlacedDevice refusal(List<DeviceState.Outcome> outcomes, boolean choseOwnPorts) {
        int state = outcomes.size() - 1;
        DeviceState.Outcome alone = states.get(state).place(Map.of(), OtherStates.none(), searches);
        boolean fitsAlone = alone.placement().isPresent();
        Diagnostic cause = (fitsAlone ? outcomes.get(state) : alone)
                .diagnostics().stream().filter(Diagnostic::isError).findFirst().orElseThrow();
        String subject = "the state " + names.get(state);
        String ports = choseOwnPorts
                ? "with the ports that the other states name: "
                : "on the best ports that were found for all " + states.size() + " states: ";
        Diagnostic error = fitsAlone
                ? new Diagnostic(
                        PlacementCode.STATES_CONFLICT,
                        subject + " can be placed alone, but not " + ports + cause.message(),
                        cause.location(),
                        cause.code() == PlacementCode.WRONG_PARITY
                                ? "on a hexagonal lattice, a delay between fixed ports changes only by an even number of cells"
                                : "leave out some states, use a larger chip, or name ports that work for all states",
                        List.of())
                : new Diagnostic(
                        cause.code(),
                        subject + " cannot be placed even alone: " + cause.message(),
                        cause.location(),
                        cause.help(),
                        cause.notes());
        return new PlacedDevice(List.of(), Collections.nCopies(states.size(), List.of(error)));
    }
}
