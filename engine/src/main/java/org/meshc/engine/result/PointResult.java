package org.meshc.engine.result;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.meshc.compiler.Attempt;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.StudyPoint;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Truth;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.circuit.analysis.SettlingTime;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.Throughput;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.learn.report.ResultsJson;

/** One circuit or bench at one point of a study. */
public final class PointResult {
    private final Compilation compilation;
    private final SetupResult setup;
    private final Optional<Results> results;
    private final Optional<ImperfectChips> chips;
    private final Lazy<Optional<Throughput>> throughput;
    private final Lazy<List<ResultField>> trainingFields;

    PointResult(Compilation compilation, SetupResult setup, Optional<Results> results, Optional<ImperfectChips> chips) {
        this.compilation = compilation;
        this.setup = setup;
        this.results = results;
        this.chips = chips;
        throughput = new Lazy<>(() -> results.map(Results::first).map(this::throughput));
        trainingFields = new Lazy<>(() -> results.map(trained ->
                        TrainingFields.of(trained, chips, throughput().orElseThrow()))
                .orElse(List.of()));
    }

    PointResult(Compilation compilation, SetupResult setup) {
        this(compilation, setup, Optional.empty(), Optional.empty());
    }

    public Compilation compilation() {
        return compilation;
    }

    /** With the phases of the saved model once it is trained, so that a phase map and the model beside it agree. */
    public SetupResult setup() {
        return setup;
    }

    /** Empty until its experiment has run. */
    public Optional<Results> results() {
        return results;
    }

    /** Empty also if the chip declares no imperfections, or if the readings came from a real one. */
    public Optional<ImperfectChips> chips() {
        return chips;
    }

    public StudyPoint point() {
        return compilation.point();
    }

    public Optional<CircuitResult> circuit() {
        return setup.match(Optional::of, bench -> Optional.empty());
    }

    public Optional<BenchResult> bench() {
        return setup.match(circuit -> Optional.empty(), Optional::of);
    }

    public Optional<Calibration> calibration() {
        return circuit().flatMap(CircuitResult::calibration);
    }

    public boolean isImperfect() {
        return setup.match(CircuitResult::isImperfect, BenchResult::isImperfect);
    }

    /** Empty until it is trained. */
    public Optional<Throughput> throughput() {
        return throughput.get();
    }

    private Throughput throughput(Trial trial) {
        Optics optics = trial.model().optics();
        Throughput inFrames = setup.match(
                circuit -> Throughput.of(
                        optics.frames(),
                        trial.problem().inputs(),
                        circuit.compiled().design().options().heating(),
                        SettlingTime.of(circuit.compiled().analysis(), circuit.resonances(List.of())),
                        calibration()),
                bench -> Throughput.of(bench.bench(), optics.cameras()));
        return optics.streaming().map(stream -> inFrames.at(stream.rate())).orElse(inFrames);
    }

    /** The quantities of its training, which are none until it is trained. */
    public List<ResultField> trainingFields() {
        return trainingFields.get();
    }

    /** The quantities of its training, and then the others of its circuit or bench. */
    public List<ResultField> fields() {
        Map<String, ResultField> byColumn = new LinkedHashMap<>();
        trainingFields().forEach(field -> byColumn.put(field.column(), field));
        setup.fields().forEach(field -> byColumn.put(field.column(), field));
        return List.copyOf(byColumn.values());
    }

    /** Its entry under {@code results}, once it is trained. */
    public ObjectNode resultsJson() {
        ObjectNode entry = label(compilation, Json.object())
                .put("seed", compilation.seed())
                .setAll(ResultsJson.of(results.orElseThrow()));
        throughput()
                .orElseThrow()
                .exposures()
                .forEach(entry.putObject("throughput").putArray("exposures_s")::add);
        results.orElseThrow()
                .first()
                .model()
                .optics()
                .streaming()
                .ifPresent(stream -> entry.set("memory", Json.numbers(stream.memory())));
        chips.ifPresent(study -> entry.set(YieldReport.KEY, study.json()));
        trainingFields().forEach(field -> field.writeTo(entry));
        return entry;
    }

    /** Adds a point's name and the study's values. Plain numbers and booleans keep their type; the rest is text. */
    public static ObjectNode label(Attempt attempt, ObjectNode json) {
        ObjectNode params = json.put("name", attempt.name()).putObject("params");
        for (String name : attempt.point().varied()) {
            Value value = attempt.point().value(name);
            if (value instanceof Quantity number && number.dimension().isPlain()) {
                boolean whole = number.value() == (long) number.value();
                params.set(name, whole ? params.numberNode((long) number.value()) : params.numberNode(number.value()));
            } else if (value instanceof Truth) {
                params.put(name, value == Truth.TRUE);
            } else {
                params.put(name, attempt.point().text(name));
            }
        }
        attempt.misfit()
                .ifPresent(refusal -> json.putObject("does_not_fit")
                        .put("code", refusal.code().id())
                        .put("message", refusal.message()));
        return json;
    }
}
