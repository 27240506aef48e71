package org.meshc.engine.result;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.compiler.Device;
import org.meshc.compiler.StudyPoint;
import org.meshc.compiler.figure.HeaterPowerFigure;
import org.meshc.engine.option.SignalRequest;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.lab.imperfect.SwitchCrosstalk;
import org.meshc.runtime.lab.imperfect.Yield;

/** The results of all the states of a device, also of those that were not asked for. */
public final class DeviceResult {
    /** Where a point's JSON has the figures of the whole device. */
    public static final String KEY = "device";

    /** One of its states. */
    public record State(DeviceResult device, int index) {
        /** How many heaters change on the way from the state before. The first state follows the last. */
        public int heatersMoved() {
            Circuit before = device.states
                    .get(Math.floorMod(index - 1, device.states.size()))
                    .circuit();
            return new Heaters(before.wiring())
                    .moved(before.settings(), result().circuit().settings());
        }

        /** What its heaters draw, by the calibration table if there is one. */
        public double watts() {
            return result().figure(HeaterPowerFigure.HEATER_POWER).orElse(Double.NaN);
        }

        /** The worst over the imperfect chips, if the device is a switch and has any. */
        public OptionalDouble crosstalkDb() {
            return device.crosstalks.get().get(index);
        }

        public StudyPoint point() {
            return device.points.get(index);
        }

        /** Its name in tables and scripts, such as {@code shift=1,sense=3}. */
        public String name() {
            return point().states().stream()
                    .map(param -> param + "=" + point().text(param))
                    .collect(Collectors.joining(","));
        }

        public CircuitResult result() {
            return device.states.get(index);
        }
    }

    private final List<StudyPoint> points;
    private final List<CircuitResult> states;
    private final Lazy<SwitchCrosstalk> paths = new Lazy<>(this::paths);
    private final Lazy<List<OptionalDouble>> crosstalks =
            new Lazy<>(() -> states().stream().map(this::crosstalk).toList());
    private final Lazy<List<ResultField>> fields = new Lazy<>(() -> CircuitFields.of(this));

    DeviceResult(Device device, Optional<double[]> sweep, SignalRequest signals, Function<StudyPoint, Memo> memos) {
        points = device.points();
        states = IntStream.range(0, points.size())
                .mapToObj(index -> new CircuitResult(
                        device.states().get(index),
                        sweep,
                        signals,
                        memos.apply(points.get(index)),
                        Optional.of(new State(this, index))))
                .toList();
    }

    public List<State> states() {
        return IntStream.range(0, states.size())
                .mapToObj(index -> new State(this, index))
                .toList();
    }

    /** The point of the study at which it stands. */
    public StudyPoint point() {
        return points.get(0).device();
    }

    /** The quantities that all its states have together. */
    public List<ResultField> fields() {
        return fields.get();
    }

    public boolean isSwitch() {
        return paths.get().isSwitch();
    }

    /** The share of the imperfect chips that meet the requirements of every state, with the phases that this picks. */
    OptionalDouble shareMeetingAll(Function<YieldReport, Optional<Yield>> phases) {
        List<Yield> each = states.stream()
                .flatMap(state -> state.yieldReport().flatMap(phases).stream())
                .toList();
        return each.size() < states.size() ? OptionalDouble.empty() : Yield.shareMeetingAll(each);
    }

    private OptionalDouble crosstalk(State state) {
        CircuitResult result = state.result();
        return result.yieldReport().isEmpty()
                ? OptionalDouble.empty()
                : paths.get().worstDb(state.index, result.imperfections().orElseThrow(), result.repeat());
    }

    /** Between the ports that the program joins, or else between all. */
    private SwitchCrosstalk paths() {
        int[] used = states.stream()
                .map(CircuitResult::compiled)
                .filter(state -> state.design().chipText().isPresent())
                .flatMapToInt(state -> state.placement().usedPorts())
                .distinct()
                .toArray();
        List<Circuit> circuits = states.stream().map(CircuitResult::circuit).toList();
        return new SwitchCrosstalk(
                circuits,
                used.length > 0
                        ? used
                        : IntStream.range(0, circuits.get(0).wiring().ports()).toArray());
    }
}
