package org.meshc.engine.result;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.check.ImperfectionCheck;
import org.meshc.compiler.design.ChipOptions;
import org.meshc.compiler.place.Change;
import org.meshc.engine.option.Ports;
import org.meshc.engine.option.SignalRequest;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Resonances;
import org.meshc.runtime.circuit.analysis.UnresolvedBandException;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.sparams.SampledPart;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.CalibrationReader;
import org.meshc.runtime.lab.drive.Drive;
import org.meshc.runtime.lab.drive.Driver;
import org.meshc.runtime.lab.imperfect.Imperfections;
import org.meshc.runtime.lab.imperfect.SpectrumSpread;
import org.meshc.runtime.math.Seed;

/** The results of a circuit beyond its analysis: resonances, drive values and imperfect chips. */
public final class CircuitResult implements SetupResult {
    private final CompiledCircuit compiled;
    private final Optional<double[]> sweep;
    private final SignalResult signals;
    private final Memo memo;
    private final Optional<DeviceResult.State> state;
    private final Lazy<Resonances> resonances;
    private final Lazy<List<Change>> changes;
    private final Lazy<Optional<Driver>> driver;
    private final Lazy<Optional<Drive>> drive;
    private final Lazy<Optional<YieldReport>> yieldReport;
    private final Lazy<List<ResultField>> fields = new Lazy<>(() -> CircuitFields.of(this));

    /** With a sweep, resonances and files are for its wavelengths and not the laser's. */
    CircuitResult(
            CompiledCircuit compiled,
            Optional<double[]> sweep,
            SignalRequest request,
            Memo memo,
            Optional<DeviceResult.State> state) {
        signals = new SignalResult(compiled, request);
        this.state = state;
        this.memo = memo;
        this.compiled = compiled;
        this.sweep = sweep;
        Layout layout = compiled.circuit().layout();
        ChipOptions options = compiled.design().options();
        resonances = new Lazy<>(() -> Resonances.of(compiled.analysis(), sweep, Ports.paths(compiled, List.of())));
        changes = new Lazy<>(compiled::changes);
        driver = new Lazy<>(() -> options.calibration()
                .map(file -> new Driver(CalibrationReader.read(file.value(), layout.chip()), compiled.circuit())));
        drive = new Lazy<>(() -> driver.get().map(table -> Drive.of(compiled.circuit(), table)));
        yieldReport = new Lazy<>(() -> imperfections()
                .filter(errors -> ImperfectionCheck.allAct(errors, layout))
                .filter(errors -> compiled.specification().onOneChip().figures().stream()
                        .allMatch(figure -> figure(figure).isPresent()))
                .map(errors ->
                        memo.recall(YieldReport.class, compiled.circuit().settings(), List.of(), () -> judge(errors))));
    }

    private YieldReport judge(Imperfections errors) {
        try {
            return YieldReport.of(compiled, errors, repeat());
        } catch (UnresolvedBandException band) {
            throw compiled.unresolvedChip(band);
        }
    }

    public CompiledCircuit compiled() {
        return compiled;
    }

    public Circuit circuit() {
        return compiled.circuit();
    }

    /** Empty unless it is one of a device's states. */
    public Optional<DeviceResult.State> state() {
        return state;
    }

    /** The seed of the first repeat, which this circuit is. */
    public Seed repeat() {
        return compiled.origin().firstRepeat();
    }

    public Optional<double[]> sweep() {
        return sweep.map(double[]::clone);
    }

    /** The sweep's, or else the lasers'. */
    public double[] wavelengths() {
        return sweep().orElseGet(circuit().layout()::workingWavelengths);
    }

    /** Each line's depth is that along these paths, or along the usual ones if there are none. */
    public Resonances resonances(List<String> ports) {
        return ports.isEmpty()
                ? resonances.get()
                : Resonances.of(compiled.analysis(), sweep, Ports.paths(compiled, ports));
    }

    public SignalResult signals() {
        return signals;
    }

    /** What placing changed. */
    public List<Change> changes() {
        return changes.get();
    }

    /** Empty where the circuit lacks it, which a check has then reported. */
    public OptionalDouble figure(FigureOfMerit figure) {
        try {
            return figure.of(compiled.analysis());
        } catch (InputException | UnresolvedBandException reported) {
            return OptionalDouble.empty();
        }
    }

    /** Those that the requirements and the fit's goal name or are computed from, each once. */
    public List<FigureOfMerit> figures() {
        return compiled.specification().allFigures().stream()
                .filter(figure -> figure(figure).isPresent())
                .toList();
    }

    /** Each distinct part from a file, with the name of its first instance. */
    public Map<SampledPart, String> sampledParts() {
        Map<SampledPart, String> parts = new LinkedHashMap<>();
        for (Part part : circuit().wiring().parts()) {
            if (part.model() instanceof SampledPart sampled) {
                parts.putIfAbsent(sampled, part.name());
            }
        }
        return parts;
    }

    /** The table that the program names. */
    public Optional<Calibration> calibration() {
        return driver.get().map(Driver::calibration);
    }

    public Optional<Drive> drive() {
        return drive.get();
    }

    public boolean isImperfect() {
        return imperfections().isPresent();
    }

    Optional<Imperfections> imperfections() {
        return compiled.design().options().imperfections();
    }

    /** Whether its imperfect chips drift once they have been fitted again. */
    public boolean driftsAfterRefit() {
        return compiled.fit().isPresent()
                && imperfections().filter(Imperfections::drifts).isPresent();
    }

    /** Empty for a circuit that declares no imperfections. */
    public Optional<YieldReport> yieldReport() {
        return yieldReport.get();
    }

    /** Empty for a circuit that declares no imperfections. */
    public Optional<SpectrumSpread> spread() {
        return imperfections().map(errors -> new SpectrumSpread(circuit(), errors, repeat()));
    }

    /** This, unless the circuit has other phases. */
    CircuitResult with(Circuit trained) {
        return trained.settings().equals(circuit().settings())
                ? this
                : new CircuitResult(compiled.with(trained), sweep, signals.request, memo, state);
    }

    /** With its lasers at the wavelengths of the sweep, if there is one. */
    public Circuit swept() {
        Circuit circuit = circuit();
        return sweep.map(wavelengths -> new Circuit(circuit.layout().sweptOver(wavelengths), circuit.settings()))
                .orElse(circuit);
    }

    @Override
    public <T> T match(Function<CircuitResult, T> circuit, Function<BenchResult, T> bench) {
        return circuit.apply(this);
    }

    @Override
    public void describeDetails(ObjectNode json) {
        CircuitJson.describe(this, json);
        SpecificationJson.describe(this, json);
        signals.describe(json);
        drive().ifPresent(values -> json.set("drive", values.json()));
        yieldReport().ifPresent(chips -> json.set(YieldReport.KEY, chips.json()));
        state.ifPresent(known -> {
            json.putObject("state").put("name", known.name());
            known.device().fields().forEach(field -> field.writeTo(json));
        });
    }

    @Override
    public List<ResultField> fields() {
        return fields.get();
    }
}
