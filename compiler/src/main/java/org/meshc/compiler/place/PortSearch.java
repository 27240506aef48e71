package org.meshc.compiler.place;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;

/**
 * Chooses one set of ports for all the states of a device, for the least loss in the worst. It is an iterated local search,
 * which judges each set by placing the states on it quickly. It counts its work, so its answer depends on the device alone.
 */
final class PortSearch {
    /** Places one state on these ports. */
    interface Trial {
        DeviceState.Outcome place(int state, Map<String, Integer> ports, Embeddings embeddings);
    }

    /** Ports, and the loss of each state on them. */
    private record Choice(Map<String, Integer> ports, double[] losses) {
        long misfits() {
            return Arrays.stream(losses).filter(Double::isInfinite).count();
        }

        double worst() {
            return Arrays.stream(losses).filter(Double::isFinite).max().orElse(0);
        }

        double total() {
            return Arrays.stream(losses).filter(Double::isFinite).sum();
        }

        /** The states, worst first. */
        int[] order() {
            return IntStream.range(0, losses.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(state -> -losses[state]))
                    .mapToInt(state -> state)
                    .toArray();
        }
    }

    /** Until all states fit, the worst of those that do says little, so their total alone counts. */
    private static final Comparator<Choice> BEST_FIRST = Comparator.comparingLong(Choice::misfits)
            .thenComparingLong(
                    choice -> choice.misfits() > 0 ? 0 : Math.round(choice.worst() / PortSearch.RESOLUTION_DB))
            .thenComparingDouble(Choice::total);

    private static final double RESOLUTION_DB = 1e-2;

    /** The work that it may do after it last lowered the worst loss, as the links of all the states that it has placed. */
    private static final long MAX_BUDGET = 12_000;

    /** The same for each pair of ports, so that a small device takes less. */
    private static final long BUDGET_PER_PAIR = 1_000;

    /** How many budgets it may spend while some state does not fit, once it has seen ports whose parity suits every state. */
    private static final int PATIENCE = 10;

    /** Neighbours that are judged together, on as many threads as there are. */
    private static final int BATCH = 8;

    /** How many ports on either side of its own a port may move to in one step. */
    private static final int REACH = 8;

    private final List<DeviceState> states;
    private final List<Integer> usable;
    private final double floorDb;
    private final Trial trial;
    private final SplittableRandom random = new Seed(0).stream();
    private final Set<Map<String, Integer>> seen = new HashSet<>();
    private final LongAdder work = new LongAdder();

    private final AtomicBoolean hasRightParity = new AtomicBoolean();
    private long improvedAt;

    /** Takes the chip's ports that it may choose, in order, and the worst loss of any state on ports of its own. */
    PortSearch(List<DeviceState> states, List<Integer> usable, double floorDb, Trial trial) {
        this.floorDb = floorDb;
        this.states = states;
        this.usable = usable;
        this.trial = trial;
    }

    /** Goes from each of these in turn, best first, and then from the best so far with some of its ports moved. */
    Map<String, Integer> from(List<Map<String, Integer>> starts) {
        Deque<Choice> waiting =
                judge(starts, null).stream().sorted(BEST_FIRST).collect(Collectors.toCollection(ArrayDeque::new));
        Choice best = waiting.element();
        for (int idle = 0; hasBudget(best) && idle < BATCH; ) {
            List<Choice> next =
                    waiting.isEmpty() ? judge(List.of(perturbed(best.ports)), null) : List.of(waiting.remove());
            idle = next.isEmpty() ? idle + 1 : 0;
            for (Choice start : next) {
                best = Collections.min(List.of(best, descend(start, best)), BEST_FIRST);
            }
        }
        return best.ports;
    }

    private boolean hasBudget(Choice best) {
        long budget =
                Math.min(MAX_BUDGET, BUDGET_PER_PAIR * Math.max(1, best.ports.size() * (best.ports.size() - 1) / 2));
        return best.misfits() > 0
                ? work.sum() < (hasRightParity.get() ? PATIENCE : 1) * budget
                : work.sum() - improvedAt < budget && best.worst() > floorDb + RESOLUTION_DB;
    }

    /** Takes the best of each batch of neighbours that holds a better one, until none does. */
    private Choice descend(Choice start, Choice best) {
        Choice current = start;
        List<Map<String, Integer>> untried = neighbours(current);
        while (!untried.isEmpty() && hasBudget(Collections.min(List.of(best, current), BEST_FIRST))) {
            List<Map<String, Integer>> batch = untried.subList(0, Math.min(BATCH, untried.size()));
            Choice found = Stream.concat(Stream.of(current), judge(batch, current).stream())
                    .min(BEST_FIRST)
                    .orElseThrow();
            batch.clear();
            if (!found.ports.equals(current.ports)) {
                current = found;
                if (found.misfits() == 0 && (best.misfits() > 0 || found.worst() < best.worst() - RESOLUTION_DB)) {
                    improvedAt = work.sum();
                }
                untried = neighbours(current);
            }
        }
        return current;
    }

    /** One port moved or two exchanged, in random order. The placer's own proposals for the worst state come first. */
    private List<Map<String, Integer>> neighbours(Choice choice) {
        List<Map<String, Integer>> moves = new ArrayList<>();
        choice.ports.forEach((name, port) -> IntStream.concat(
                        IntStream.rangeClosed(-REACH, REACH)
                                .map(step -> usable.get(Math.floorMod(usable.indexOf(port) + step, usable.size()))),
                        choice.ports.values().stream().mapToInt(other -> other))
                .forEach(target -> moves.add(moved(choice.ports, name, target))));
        Collections.shuffle(moves, new Random(random.nextLong()));
        return Stream.concat(proposals(choice).stream(), moves.stream())
                .filter(ports -> !seen.contains(ports))
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Where the placer puts two ports of the worst state, if all the others stay. */
    private List<Map<String, Integer>> proposals(Choice choice) {
        int worst = choice.order()[0];
        DeviceState state = states.get(worst);
        List<String> names = List.copyOf(state.joinedPorts);
        int[] picks =
                names.isEmpty() ? new int[0] : random.ints(2, 0, names.size()).toArray();
        return Parallel.map(picks.length, index -> {
                    Map<String, Integer> ports = new TreeMap<>(choice.ports);
                    IntStream.of(picks).skip(index).forEach(pick -> ports.remove(names.get(pick)));
                    return place(worst, ports, new Embeddings()).placement().map(placement -> {
                        ports.putAll(state.portsIn(placement, state.joinedPorts));
                        return ports;
                    });
                })
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private Map<String, Integer> perturbed(Map<String, Integer> ports) {
        List<String> names = List.copyOf(ports.keySet());
        if (random.nextBoolean()) {
            int shift = random.nextInt(usable.size());
            Map<String, Integer> turned = new TreeMap<>(ports);
            turned.replaceAll((name, port) -> usable.get((usable.indexOf(port) + shift) % usable.size()));
            return turned;
        }
        Map<String, Integer> result = ports;
        for (int move = 0; move < 2; move++) {
            result = moved(result, names.get(random.nextInt(names.size())), usable.get(random.nextInt(usable.size())));
        }
        return result;
    }

    /** Whatever has the target takes this one's place. */
    private static Map<String, Integer> moved(Map<String, Integer> ports, String name, int target) {
        Integer own = ports.get(name);
        Map<String, Integer> result = new TreeMap<>(ports);
        result.replaceAll((other, port) -> other.equals(name) ? Integer.valueOf(target) : port == target ? own : port);
        return result;
    }

    /** Those that are new, without those that are sure to be worse than a rival. */
    private List<Choice> judge(List<Map<String, Integer>> candidates, @Nullable Choice rival) {
        List<Map<String, Integer>> fresh = candidates.stream().filter(seen::add).toList();
        return Parallel.map(fresh.size(), index -> judge(fresh.get(index), rival)).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Choice> judge(Map<String, Integer> ports, @Nullable Choice rival) {
        Choice choice = new Choice(ports, new double[states.size()]);
        Embeddings embeddings = new Embeddings();
        boolean suitsParity = true;
        for (int state : (rival == null ? choice : rival).order()) {
            DeviceState.Outcome outcome = place(state, ports, embeddings);
            choice.losses[state] = outcome.lossDb();
            suitsParity &=
                    outcome.diagnostics().stream().noneMatch(found -> found.code() == PlacementCode.WRONG_PARITY);
            if (rival != null && BEST_FIRST.compare(choice, rival) > 0) {
                return Optional.empty();
            }
        }
        hasRightParity.compareAndSet(false, suitsParity);
        return Optional.of(choice);
    }

    private DeviceState.Outcome place(int state, Map<String, Integer> ports, Embeddings embeddings) {
        work.add(1 + states.get(state).design.schematic().links().size());
        return trial.place(state, ports, embeddings);
    }
}
