package org.meshc.engine.result;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Locale;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.check.FittedValue;
import org.meshc.compiler.design.StatedRequirement;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.sparams.SampleQuality;
import org.meshc.runtime.circuit.sparams.SampledPart;

/** What a circuit was asked for and what it reaches, and how far its parts from files can be trusted. */
final class SpecificationJson {
    private SpecificationJson() {}

    static void describe(CircuitResult result, ObjectNode json) {
        CompiledCircuit compiled = result.compiled();
        for (StatedRequirement required : compiled.design().requirements()) {
            ObjectNode entry =
                    json.withArrayProperty("requirements").addObject().put("require", required.text());
            if (required.value() instanceof Requirement.Bound bound) {
                result.figure(bound.figure()).ifPresent(value -> {
                    entry.put("figure", bound.figure().key()).put("value", value);
                    entry.put("limit", bound.limit()).put("met", bound.holdsAt(value));
                });
            } else {
                entry.put("met", compiled.meets(required));
            }
        }
        compiled.fit().ifPresent(fit -> fit(fit, result, json.putObject("fit")));
        result.sampledParts()
                .forEach((part, name) ->
                        part(part, json.withArrayProperty("parts").addObject().put("name", name)));
    }

    private static void fit(FitResult fit, CircuitResult result, ObjectNode json) {
        fit.specification().goal().ifPresent(goal -> {
            json.put(goal.maximise() ? "maximize" : "minimize", goal.figure().key());
            json.put("goal", result.figure(goal.figure()).orElse(Double.NaN));
        });
        json.put("evaluations", fit.evaluations());
        if (result.isImperfect()) {
            json.put("drift_after_refit", result.driftsAfterRefit());
        }
        Arrays.stream(fit.fitted().standing()).forEach(json.putArray("result")::add);
        ObjectNode values = json.putObject("values");
        for (FittedValue value : result.compiled().fittedValues()) {
            ObjectNode entry = values.putObject(value.name()).put("value", value.value());
            value.error().ifPresent(error -> entry.put("error", error));
        }
        fit.uncertainty().ifPresent(uncertainty -> json.put("error_inflation", uncertainty.inflation()));
        ArrayNode starts = json.putArray("starts");
        for (FitResult.StartResult start : fit.starts()) {
            ObjectNode entry = starts.addObject().put("goal", start.goal());
            entry.put("shortfall", start.shortfall()).put("finished", start.finished());
        }
        result.compiled().fittedCouplings().forEach(json.putObject("couplings")::put);
    }

    private static void part(SampledPart part, ObjectNode json) {
        SampleQuality quality = part.quality();
        json.put("ports", part.terminals()).put("samples", part.hertz().length);
        json.putArray("range_m").add(part.range().shortest()).add(part.range().longest());
        json.put("gain", quality.gain())
                .put("gain_wavelength_m", quality.gainWavelength())
                .put("asymmetry", quality.asymmetry())
                .put("convention", part.sign().convention().key())
                .put("convention_basis", part.sign().basis().name().toLowerCase(Locale.ROOT));
        ArrayNode coarse = json.putArray("coarse_m");
        quality.coarse().ifPresent(range -> coarse.add(range.shortest()).add(range.longest()));
    }
}
