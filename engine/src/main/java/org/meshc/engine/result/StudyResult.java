package org.meshc.engine.result;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.meshc.compiler.Attempt;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.Device;
import org.meshc.compiler.StudyPoint;
import org.meshc.engine.option.SignalRequest;
import org.meshc.runtime.cache.Memo;

/**
 * A program at every point that was asked for.
 *
 * @param attempts all the points, in order, with those that failed
 * @param points those that could be placed, even if a check then failed
 */
public record StudyResult(List<Attempt> attempts, List<PointResult> points) {
    public static StudyResult of(List<Attempt> attempts, Optional<double[]> sweep) {
        return of(attempts, sweep, SignalRequest.NONE, point -> Memo.NONE);
    }

    /** Each point keeps what is slow to work out in its own memo. */
    public static StudyResult of(
            List<Attempt> attempts,
            Optional<double[]> sweep,
            SignalRequest signals,
            Function<Compilation, Memo> memos) {
        List<Compilation> compiled = attempts.stream()
                .flatMap(attempt -> attempt.compiled().stream())
                .toList();
        IdentityHashMap<StudyPoint, Memo> ofStates = new IdentityHashMap<>();
        compiled.stream()
                .filter(point -> point.device().isPresent())
                .forEach(point -> ofStates.put(point.point(), memos.apply(point)));
        IdentityHashMap<Device, DeviceResult> devices = new IdentityHashMap<>();
        List<PointResult> points = new ArrayList<>();
        for (Compilation point : compiled) {
            Optional<CircuitResult> state = point.device()
                    .map(device -> devices.computeIfAbsent(
                                    device,
                                    unseen -> new DeviceResult(
                                            device, sweep, signals, each -> ofStates.getOrDefault(each, Memo.NONE)))
                            .states()
                            .get(device.points().indexOf(point.point()))
                            .result());
            points.add(new PointResult(
                    point,
                    point.setup()
                            .match(
                                    circuit -> state.orElseGet(() -> new CircuitResult(
                                            circuit, sweep, signals, memos.apply(point), Optional.empty())),
                                    bench -> new BenchResult(bench.bench(), point))));
        }
        return new StudyResult(points.isEmpty() ? List.of() : List.copyOf(attempts), List.copyOf(points));
    }

    /** Each device that has a state among its points. */
    public List<DeviceResult> devices() {
        return points.stream()
                .flatMap(point -> point.circuit().flatMap(CircuitResult::state).stream())
                .map(DeviceResult.State::device)
                .distinct()
                .toList();
    }

    /** Whether there is one circuit or bench and no study, so that results need no names. */
    public boolean isSingle() {
        return attempts.size() <= 1 && varied().isEmpty();
    }

    /** Whether there are several circuits, benches or experiments. */
    public boolean hasSeveralNames() {
        return attempts.stream().map(Attempt::name).distinct().count() > 1;
    }

    /** Every name that some point's study varies, in order. */
    public List<String> varied() {
        return attempts.stream()
                .flatMap(attempt -> attempt.point().varied().stream())
                .distinct()
                .toList();
    }

    public List<PointResult> trained() {
        return points.stream().filter(point -> point.results().isPresent()).toList();
    }

    /** The names of the circuits, benches or experiments that have a point. */
    public List<String> names() {
        return points.stream()
                .map(PointResult::compilation)
                .map(Compilation::name)
                .distinct()
                .toList();
    }

    /** The part of the study with one of those names. */
    public StudyResult named(String name) {
        Predicate<Attempt> named = attempt -> attempt.name().equals(name);
        return new StudyResult(
                attempts.stream().filter(named).toList(),
                points.stream().filter(point -> named.test(point.compilation())).toList());
    }

    /** The same study, with only the points that were trained and those that failed. */
    public StudyResult trainedOnly() {
        return new StudyResult(attempts, trained());
    }

    /**
     * A header, and a row for each of its points and each that failed. A row starts with the varied parameters.
     *
     * @param named whether the name of the circuit or bench comes before those
     * @param cells a point's cells, by the names of their columns
     * @param missing stands for a cell that a point does not have
     */
    public List<List<String>> table(boolean named, Function<PointResult, Map<String, String>> cells, String missing) {
        Map<List<String>, Map<String, String>> byPoint = new LinkedHashMap<>();
        points.forEach(point -> byPoint.put(point.compilation().key(), cells.apply(point)));
        List<String> varied = varied();
        List<String> columns = byPoint.values().stream()
                .flatMap(row -> row.keySet().stream())
                .distinct()
                .toList();
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.of(named ? List.of("name") : List.<String>of(), varied, columns)
                .flatMap(List::stream)
                .toList());
        for (Attempt attempt : attempts) {
            Map<String, String> own = attempt.compiled().isEmpty() ? Map.of() : byPoint.get(attempt.key());
            if (own != null) {
                StudyPoint point = attempt.point();
                List<String> row = new ArrayList<>(named ? List.of(attempt.name()) : List.of());
                varied.forEach(name -> row.add(point.varied().contains(name) ? point.text(name) : ""));
                columns.forEach(column -> row.add(own.getOrDefault(column, missing)));
                rows.add(row);
            }
        }
        return rows;
    }
}
